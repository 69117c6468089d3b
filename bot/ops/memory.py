"""Giving memory back to the system."""

import asyncio
import ctypes
import gc
import platform

from bot.ui.pictures import caches

_CHECK_SECONDS = 60
_CHECKS_TO_REST = 5


async def give_back_memory() -> None:
    """Until cancelled. The drawn parts go once nothing has been drawn for five minutes."""
    uses, quiet_checks = caches.uses(), 0
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        quiet_checks = quiet_checks + 1 if caches.uses() == uses else 0
        if quiet_checks == _CHECKS_TO_REST:
            caches.empty()
            gc.collect()
        uses = caches.uses()
        # glibc keeps freed memory for the process unless it is asked not to.
        if platform.libc_ver()[0] == "glibc":
            await asyncio.to_thread(ctypes.CDLL(None).malloc_trim, 0)
