"""Sharing one busy event loop between answers, which have a deadline, and drawings, which do not."""

import asyncio

# About a second of drawing. Past it a tap is only acknowledged, which costs its answer a second call.
CROWD = 300


class RedrawGate:
    """Lets one drawing start in each turn of the event loop.

    An idle loop turns at once. A busy one turns slowly, so taps are answered first, more changes merge, and
    players, who wait for their hands to be drawn, are slowed instead of failed.
    """

    def __init__(self) -> None:
        self._gate = asyncio.Lock()
        self._waiting = 0

    @property
    def crowded(self) -> bool:
        return self._waiting > CROWD

    async def wait(self) -> None:
        self._waiting += 1
        try:
            async with self._gate:
                await asyncio.sleep(0)
        finally:
            self._waiting -= 1
