"""Tuning the collector, and giving memory back to the system."""

import asyncio
import gc
import sys
import time

from bot.pictures import caches
from bot.runtime import allocator

_CHECK_SECONDS = 60
_CHECKS_TO_REST = 5
_TRIM_SECONDS = 3
# Play stops for a collection, so a long one comes less often: for this share of the time, or once a minute.
_COLLECTING_SHARE = 0.003


async def empty_idle_caches() -> None:
    """Empty the picture caches after five idle minutes. Runs until cancelled."""
    uses, quiet_checks = caches.uses(), 0
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        quiet_checks = quiet_checks + 1 if caches.uses() == uses else 0
        if quiet_checks == _CHECKS_TO_REST:
            caches.empty()
        uses = caches.uses()


async def keep_heap_small() -> None:
    """Collect garbage, and return freed memory to the system. Runs until cancelled."""
    collect_at = 0.0
    while True:
        await asyncio.sleep(_TRIM_SECONDS)
        # A dropped display refers to itself, and the collector would otherwise find it only many games later.
        if time.monotonic() >= collect_at:
            began = time.thread_time()
            gc.collect()
            rest = min((time.thread_time() - began) / _COLLECTING_SHARE, _CHECK_SECONDS)
            collect_at = time.monotonic() + rest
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
