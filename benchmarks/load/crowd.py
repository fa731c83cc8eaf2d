"""Thirty people play the computer in one channel, and one more in another."""

import asyncio
from collections.abc import AsyncIterator
from random import Random

from benchmarks.load.rig import Figure, set_up
from benchmarks.load.traffic import reply_seconds, spread
from tests.support.loopback.table import Table

CROWD = 30
MOVES = 3
"""For each of them. All make the first at the same moment."""
THINKING_SECONDS = (1.2, 2.0)
"""Slow enough that one player alone stays inside a channel's limit."""
MOST_SECONDS = 3
MOST_DELAY = 1
"""The other channel shares the bot's processor with the crowd, but must not share its rate limit."""


async def measure() -> AsyncIterator[Figure]:
    rng = Random(0)

    async def play(table: Table, waits: list[float], moves: int) -> None:
        while len(waits) < moves:
            waits.append(await reply_seconds(table))
            await asyncio.sleep(rng.uniform(*THINKING_SECONDS))

    async with set_up(channels=2) as rig:
        await rig.start_bot()
        busy, calm = rig.discord.channels
        loner, *crowd = (
            Table(rig.discord, channel, "lineoffour", computer="easy", first="me", shared=True)
            for channel in [calm, *[busy] * CROWD]
        )
        for table in crowd:
            await table.ready()
        # The first reply also starts a worker.
        await play(loner, [], 1)
        alone, beside, crowded = [], [], [[] for _ in crowd]
        await play(loner, alone, MOVES)
        playing = asyncio.gather(*(play(*each, MOVES) for each in zip(crowd, crowded, strict=True)))
        while not playing.done():
            await play(loner, beside, len(beside) + 1)
        await playing
    replies = [wait for waits in crowded for wait in waits]
    yield Figure(
        f"The computer's replies to {CROWD} in one channel",
        spread(replies),
        f"all under {MOST_SECONDS} s",
        max(replies) < MOST_SECONDS,
    )
    yield Figure("In another channel, beforehand", spread(alone))
    yield Figure(
        "  and meanwhile",
        spread(beside),
        f"at most {MOST_DELAY} s slower",
        max(beside) <= max(alone) + MOST_DELAY,
    )
