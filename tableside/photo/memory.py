"""Keeps glibc's allocator from holding on to the memory of pictures. Elsewhere it does nothing."""

import ctypes
import platform
import sys

_GLIBC = ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call it before threads start. Each would get a heap of its own, and keep its largest upload there."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def give_back_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
