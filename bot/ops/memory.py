"""Tuning the collector, and giving memory back to the system. With glibc, that saves about 5 MB."""

import asyncio
import ctypes
import gc
import platform
import sys

from bot.pictures import caches

_CHECK_SECONDS = 60
_CHECKS_TO_REST = 5
# Settings of glibc's allocator, by their numbers in malloc.h. Left alone, it gives each thread a heap that
# cannot be trimmed, and raises both thresholds to the size of the largest picture that has been drawn.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_ALLOCATOR = {_M_TRIM_THRESHOLD: 4 << 20, _M_MMAP_THRESHOLD: 1 << 20, _M_ARENA_MAX: 1}


async def give_back_memory() -> None:
    """Until cancelled. The drawn parts go once nothing has been drawn for five minutes."""
    glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
    if glibc:
        for setting, value in _ALLOCATOR.items():
            glibc.mallopt(setting, value)
    uses, quiet_checks = caches.uses(), 0
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        quiet_checks = quiet_checks + 1 if caches.uses() == uses else 0
        if quiet_checks == _CHECKS_TO_REST:
            caches.empty()
        uses = caches.uses()
        # A dropped display refers to itself. Left alone, the collector looks for those once in many games.
        gc.collect()
        # glibc keeps freed memory for the process unless it is asked not to.
        if glibc:
            await asyncio.to_thread(glibc.malloc_trim, 0)


def tune_interpreter() -> None:
    """Call it once all the code is loaded."""
    # Code and commands last for ever, so the collector need not walk them again while players wait.
    gc.freeze()
    # A move makes thousands of short-lived objects. Looking less often, it finds few of them still alive.
    gc.set_threshold(20_000)
    # The database's thread asks for the GIL several times a statement. A busy loop would make it wait the
    # default 5 ms each time, and moves would queue for seconds behind one commit.
    sys.setswitchinterval(0.0002)
