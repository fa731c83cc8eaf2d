"""Requests to Discord: with the bot's token on the mix in `docs/scaling.md`, and in all for a plain move."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator

from benchmarks.load import mix
from benchmarks.load.rig import Figure, Rig, set_up
from benchmarks.load.traffic import MATCHES_AT_ONCE, tables_at
from tests.support.loopback.server import Kind

MOST_REQUESTS = 0.35
SHARES = {
    "first notices": 5,
    "reminders": 20,
    "typed moves": 5,
    "the computer's moves": 4,
    "digests": 40,
    "league games": 270,
    "paired games": 270,
}
"""One of each comes in so many moves."""
ROUNDS = 3


async def _on_the_mix(rig: Rig, headline: str) -> list[Figure]:
    target = f"at most {MOST_REQUESTS}"
    await rig.start_bot()
    try:
        spent, tally = await mix.play(rig)
    except TimeoutError:
        limited = sum(number for (_, status), number in rig.discord.counts.items() if status == 429)
        stuck = f"the bot's work stood still for a minute, after {limited} answers of 429"
        return [Figure(headline, stuck, target, met=False)]
    each = spent.total() / tally["moves"]
    found = f"{each:.3f} ({spent.total():,} for {tally['moves']:,} moves)"
    return [Figure(headline, found, target, each <= MOST_REQUESTS), *_details(spent, tally)]


def _details(spent: Counter[str], tally: Counter[str]) -> list[Figure]:
    moves = tally["moves"]
    routes = [
        Figure(f"    {route}".replace("/channels/{channel}", "…"), f"{number / moves:.3f}")
        for route, number in spent.most_common()
    ]
    # A bot that told nobody anything would need few requests.
    shares = [
        Figure(
            f"    {name}", str(tally[name]), f"about 1 in {share}", abs(tally[name] * share / moves - 1) < 0.1
        )
        for name, share in SHARES.items()
    ]
    return [*routes, *shares, Figure("    other pings", str(tally["other pings"]))]


async def _for_a_plain_move() -> AsyncIterator[Figure]:
    for way, typing, most in (("tap", 0, 1), ("command", 1, 2)):
        async with set_up(channels=MATCHES_AT_ONCE) as rig:
            await rig.start_bot()
            tables, counts = tables_at(rig.discord, rig.discord.channels, typing), rig.discord.counts
            await asyncio.gather(*(table.ready() for table in tables))
            before, responses = counts.total(), []
            for _ in range(ROUNDS):
                responses += await asyncio.gather(*(table.move() for table in tables))
            await asyncio.sleep(ROUNDS * mix.SETTLING_SECONDS)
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


async def measure() -> AsyncIterator[Figure]:
    async with set_up(**mix.LAYOUT) as invited, set_up(**mix.LAYOUT) as trusted:
        trusted.discord.let_manage_messages()
        # Nothing here is timed, and each bot mostly waits.
        first, second = await asyncio.gather(
            _on_the_mix(invited, "Bot-token requests a move, as invited"),
            _on_the_mix(trusted, "Bot-token requests a move, with Manage Messages"),
        )
    for figure in (*first, *second):
        yield figure
    async for figure in _for_a_plain_move():
        yield figure
