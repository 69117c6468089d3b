"""Calling a function once, after a wait."""

import asyncio
from collections.abc import Callable

from discord.ext import tasks

SHORT_SECONDS = 1

Timer = asyncio.TimerHandle | asyncio.Task[None]


def call_later(seconds: float, callback: Callable[[], None]) -> Timer:
    """A long wait is a discord.py loop's, which a simulated Discord ends only when its own clock says so."""
    if seconds <= SHORT_SECONDS:
        return asyncio.get_running_loop().call_later(seconds, callback)

    @tasks.loop(seconds=seconds)
    async def wait() -> None:
        # A loop's first turn comes at once.
        if wait.current_loop:
            wait.cancel()
            callback()

    return wait.start()
