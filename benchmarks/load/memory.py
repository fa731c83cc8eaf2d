"""Resident memory over 100,000 moves, and the workers' apart."""

import asyncio
from collections.abc import AsyncIterator

from benchmarks.load.rig import Figure, megabytes, set_up
from benchmarks.load.traffic import MATCHES_AT_ONCE, tables_at
from tests.support.loopback.table import Table

MOVES = 100_000
SAMPLES = 10
TYPING = 0.1
MOST_MEGABYTES = 150
FLAT_MEGABYTES = 2
"""Over the second half, since the bounded caches take most of the first to fill and settle."""
LEVELS = ("easy", "hard", "perfect")
"""One for each pool of workers."""


async def measure() -> AsyncIterator[Figure]:
    async with set_up(channels=MATCHES_AT_ONCE + 1) as rig:
        bot, (spare, *channels) = await rig.start_bot(), rig.discord.channels
        tables, sizes = tables_at(rig.discord, channels, TYPING), []
        for _ in range(SAMPLES):
            await asyncio.gather(*(table.play(MOVES // SAMPLES // len(tables)) for table in tables))
            sizes.append(megabytes(bot.pid))
        workers: dict[int, str] = {}
        # The pool for perfect play starts with the bot, so it is the first to be seen.
        for level in reversed(LEVELS):
            await Table(rig.discord, spare, "lineoffour", computer=level, board="scrambled").play(3)
            workers = dict.fromkeys(bot.workers, level) | workers
        peak = megabytes(bot.pid, "VmHWM")
        apart = ", ".join(f"{level} {megabytes(pid, 'VmHWM'):.0f} MB" for pid, level in workers.items())
    growth = sizes[-1] - sizes[SAMPLES // 2 - 1]
    yield Figure("Memory at its peak", f"{peak:.0f} MB", f"under {MOST_MEGABYTES} MB", peak < MOST_MEGABYTES)
    yield Figure(f"  after each {MOVES // SAMPLES:,} moves", " ".join(f"{size:.1f}" for size in sizes))
    yield Figure(
        "  growth in the second half",
        f"{growth:.1f} MB",
        f"under {FLAT_MEGABYTES} MB",
        growth < FLAT_MEGABYTES,
    )
    yield Figure("Workers at their peak", apart)
