"""The resident memory of the bot's own process over many moves."""

import asyncio
from collections.abc import AsyncIterator

from benchmarks.load.rig import OWN_SPEED, Figure, megabytes, set_up
from benchmarks.load.traffic import MATCHES_AT_ONCE, tables_at

MOVES = 500_000
SAMPLES = 20
TYPING = 0.1
MOST_MEGABYTES = 150
FLAT_MEGABYTES = 3


async def measure(moves: int = MOVES) -> AsyncIterator[Figure]:
    each, sizes = max(1, moves // SAMPLES // MATCHES_AT_ONCE), []
    async with set_up(channels=MATCHES_AT_ONCE, **OWN_SPEED) as rig:
        bot, tables = await rig.start_bot(), tables_at(rig.discord, rig.discord.channels, TYPING)
        for sample in range(1, SAMPLES + 1):
            await asyncio.gather(*(table.play(each) for table in tables))
            sizes.append(megabytes(bot.pid))
            yield Figure(f"  after {sample * each * len(tables):,} moves", f"{sizes[-1]:.1f} MB")
        peak = megabytes(bot.pid, "VmHWM")
    growth = sizes[-1] - sizes[SAMPLES // 5 - 1]
    yield Figure("Memory at its peak", f"{peak:.0f} MB", f"under {MOST_MEGABYTES} MB", peak < MOST_MEGABYTES)
    yield Figure(
        "Growth after the first fifth",
        f"{growth:.1f} MB",
        f"under {FLAT_MEGABYTES} MB",
        growth < FLAT_MEGABYTES,
    )
