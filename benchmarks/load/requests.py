"""Requests to Discord for a plain move on the public board."""

import asyncio
from collections.abc import AsyncIterator

from benchmarks.load.rig import Figure, set_up
from benchmarks.load.traffic import MATCHES_AT_ONCE, tables_at
from tests.support.loopback.server import Kind

ROUNDS = 3
SETTLING_SECONDS = 2.5
"""Long enough for whatever the bot sends after its answers."""


async def measure() -> AsyncIterator[Figure]:
    for way, typing, most in (("tap", 0, 1), ("command", 1, 2)):
        async with set_up(channels=MATCHES_AT_ONCE) as rig:
            await rig.start_bot()
            tables, counts = tables_at(rig.discord, rig.discord.channels, typing), rig.discord.counts
            await asyncio.gather(*(table.ready() for table in tables))
            before, responses = counts.total(), []
            for _ in range(ROUNDS):
                responses += await asyncio.gather(*(table.move() for table in tables))
            await asyncio.sleep(ROUNDS * SETTLING_SECONDS)
            each = (counts.total() - before) / len(responses)
        at_once = sum(
            bool(response and response.kind in (Kind.UPDATE, Kind.MESSAGE) and response.message.attachments)
            for response in responses
        )
        yield Figure(
            f"Requests for a move by {way}",
            f"{each:.2f}, the board in the first response for {at_once} of {len(responses)}",
            f"at most {most}, no deferral",
            each <= most and at_once == len(responses),
        )
