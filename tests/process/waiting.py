"""Waiting on a condition, with a limit that only a real hang reaches."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

PATIENCE_SECONDS = 90


async def until(
    condition: Callable[[], T], what: str | Callable[[], str], patience: float = PATIENCE_SECONDS
) -> T:
    """The condition's first true value."""
    limit = asyncio.get_running_loop().time() + patience
    while not (value := condition()):
        if asyncio.get_running_loop().time() > limit:
            raise AssertionError(f"gave up waiting for {what() if callable(what) else what}")
        await asyncio.sleep(0.02)
    return value
