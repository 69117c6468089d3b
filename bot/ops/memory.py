"""Tuning the collector, and giving memory back to the system."""

import asyncio
import gc
import sys

from bot.pictures import caches
from bot.runtime import allocator

_CHECK_SECONDS = 60
_CHECKS_TO_REST = 5
_TRIM_SECONDS = 3


async def give_back_memory() -> None:
    """Until cancelled. The drawn parts go once nothing has been drawn for five minutes."""
    uses, quiet_checks = caches.uses(), 0
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        quiet_checks = quiet_checks + 1 if caches.uses() == uses else 0
        if quiet_checks == _CHECKS_TO_REST:
            caches.empty()
        uses = caches.uses()
        # A dropped display refers to itself. Left alone, the collector looks for those once in many games.
        gc.collect()


async def trim_heap() -> None:
    """Until cancelled. Drawing leaves megabytes of freed pages among those still in use."""
    while True:
        await asyncio.sleep(_TRIM_SECONDS)
        await asyncio.to_thread(allocator.trim)


def tune_interpreter() -> None:
    """Call it once all the code is loaded."""
    # Code and commands last for ever, so the collector need not walk them again while players wait.
    gc.collect()
    gc.freeze()
    allocator.trim()
    # A move makes thousands of short-lived objects. Looking less often, it finds few of them still alive.
    gc.set_threshold(20_000)
    # The database's thread asks for the GIL several times a statement. A busy loop would make it wait the
    # default 5 ms each time, and moves would queue for seconds behind one commit.
    sys.setswitchinterval(0.0002)
