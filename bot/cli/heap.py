"""Gives memory that is no longer used back to the system."""

import asyncio
import ctypes
import platform

TRIM_SECONDS = 10.0


async def keep_trimming() -> None:
    """Pictures of many sizes leave holes in glibc's heap, which it would otherwise keep for good."""
    trim = ctypes.CDLL(None).malloc_trim if platform.libc_ver()[0] == "glibc" else None
    while True:
        await asyncio.sleep(TRIM_SECONDS)
        if trim:
            await asyncio.to_thread(trim, 0)
