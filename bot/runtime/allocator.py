"""Making glibc give freed memory back to the system. With another C library, these do nothing."""

import ctypes
import platform

# Option numbers from malloc.h. By default glibc gives each thread a heap that cannot be trimmed, and raises
# both thresholds to the size of the largest picture or array that has been freed.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_SETTINGS = {_M_TRIM_THRESHOLD: 2 << 20, _M_MMAP_THRESHOLD: 1 << 20, _M_ARENA_MAX: 1}

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def tune() -> None:
    """Make glibc return freed memory promptly. Call it before any thread starts."""
    if _glibc:
        for setting, value in _SETTINGS.items():
            _glibc.mallopt(setting, value)


def trim() -> None:
    """Give back every free page. Unasked, glibc gives back only those at the end of its heap."""
    if _glibc:
        _glibc.malloc_trim(0)
