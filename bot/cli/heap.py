"""Gives memory that is no longer used back to the system."""

import asyncio
import ctypes
import platform

TRIM_SECONDS = 10.0
_M_ARENA_MAX = -8

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """glibc would give each thread its own, with its own holes, though Python's threads take turns anyway."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


async def keep_trimming() -> None:
    """Pictures of many sizes leave holes in glibc's heap, which it would otherwise keep for good."""
    while True:
        await asyncio.sleep(TRIM_SECONDS)
        if _glibc:
            await asyncio.to_thread(_glibc.malloc_trim, 0)
