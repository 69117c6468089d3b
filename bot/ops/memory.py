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
    """Until cancelled, collect garbage, and empty the picture caches after five idle minutes."""
    uses, quiet_checks = caches.uses(), 0
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        quiet_checks = quiet_checks + 1 if caches.uses() == uses else 0
        if quiet_checks == _CHECKS_TO_REST:
            caches.empty()
        uses = caches.uses()
        # A dropped display refers to itself, and the collector would otherwise find it only many games later.
        gc.collect()


async def trim_heap() -> None:
    """Return freed memory to the system, since drawing leaves megabytes of it. Runs until cancelled."""
    while True:
        await asyncio.sleep(_TRIM_SECONDS)
        await asyncio.to_thread(allocator.trim)


def tune_interpreter() -> None:
    """Tune the collector and the GIL for short waits. Call it once all the code is loaded."""
    # Code and commands last for ever, so the collector need not walk them again while players wait.
    gc.collect()
    gc.freeze()
    allocator.trim()
    # A move makes thousands of short-lived objects. Looking less often, it finds few of them still alive.
    gc.set_threshold(20_000)
    # The database's thread asks for the GIL several times a statement. A busy loop would make it wait the
    # default 5 ms each time, and moves would queue for seconds behind one commit.
    sys.setswitchinterval(0.0002)
