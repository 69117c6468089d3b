"""Calling a function once, after a wait."""

import asyncio
from collections.abc import Callable

from discord.ext import tasks

SHORT_SECONDS = 1

Timer = asyncio.TimerHandle | asyncio.Task[None]


def call_later(seconds: float, callback: Callable[[], None]) -> Timer:
    """Call `callback` after a wait. Long waits use a discord.py loop, which simulated time drives."""
    if seconds <= SHORT_SECONDS:
        return asyncio.get_running_loop().call_later(seconds, callback)

    @tasks.loop(seconds=seconds)
    async def wait() -> None:
        # A loop's first turn comes at once.
        if wait.current_loop:
            wait.cancel()
            callback()

    return wait.start()
