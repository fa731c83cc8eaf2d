"""The processor time of a move after hours of quiet, against one in a match that is being played right now.

By then the bot has forgotten the match, its picture and its players' names and languages.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from itertools import count, islice
from random import Random
from unittest.mock import Mock

from msgspec.structs import replace

from benchmarks.load.rig import OWN_SPEED, Figure, Rig, processor_seconds, set_up
from benchmarks.load.traffic import in_batches
from bot.clock import HOUR
from bot.matches import turns
from bot.matches.model import Match
from bot.store.transaction import Transaction
from tests.support.loopback import passing, seeding
from tests.support.loopback.table import Table
from tests.support.loopback.world import User

GAME = "clanlines"
TURNS, MOVES = 60, 10_000
TABLES, AT_ONCE = 240, 10
"""Of each length."""
MOVES_TO_WARM = 4
MOST_RATIO = 1.2
_AFTERMATH_SECONDS = 0.03


def _played_on(match: Match, rng: Random) -> Iterator[Match]:
    """Random moves, but none that would end it."""
    tx = Transaction(Mock(), 0.0, rng)
    while True:
        if (later := turns.play(tx, match, rng.choice(match.state.legal_moves()))).result is None:
            yield (match := later)


def _patterns() -> tuple[list[Match], list[Match]]:
    """No two have the same position, or one's picture would serve the other."""
    games = (_played_on(seeding.played(GAME, 0, seed), Random(seed)) for seed in count())
    short = [next(each for each in game if each.state.turn == TURNS) for game in islice(games, TABLES)]
    return short, list(islice(next(games), MOVES, MOVES + 11 * TABLES, 11))


async def _seated(rig: Rig, patterns: Sequence[Match]) -> list[Table]:
    tables, stored = [], []
    for pattern, channel in zip(patterns, rig.discord.channels, strict=True):
        # A table resigns once the version is high.
        stored.append(
            seeding.placed(replace(pattern, version=0), channel, rig.discord.clock(), notified=True)
        )
        tables.append(Table(rig.discord, channel, GAME))
        tables[-1].people = list(map(User, stored[-1].people))
    await seeding.add(rig.database, *stored)
    for seat in (0, 1):
        await in_batches(table.command(table.people[seat], "board") for table in tables)
    await in_batches(table.ready() for table in tables)
    return tables


async def _seconds_for_a_move_each(tables: Sequence[Table], pid: int) -> float:
    await asyncio.gather(*(table.ready() for table in tables))
    await asyncio.sleep(_AFTERMATH_SECONDS)
    before = processor_seconds(pid)
    await asyncio.gather(*(table.play(1) for table in tables))
    await asyncio.sleep(_AFTERMATH_SECONDS)
    return processor_seconds(pid) - before


async def measure() -> AsyncIterator[Figure]:
    short, long = _patterns()
    async with set_up(guilds=2 * TABLES, **OWN_SPEED) as rig:
        bot = await rig.start_bot()
        tables = await _seated(rig, [*short, *long])
        await passing.let_pass(rig.discord, rig.database, 2 * HOUR)
        lengths = {f"{TURNS} turns": tables[:TABLES], f"{MOVES:,} moves": tables[TABLES:]}
        cold, warm = dict.fromkeys(lengths, 0.0), dict.fromkeys(lengths, 0.0)
        # All four take turns, so that a change in the machine's speed touches each.
        for start in range(0, TABLES, AT_ONCE):
            for length, its_tables in lengths.items():
                few = its_tables[start : start + AT_ONCE]
                cold[length] += await _seconds_for_a_move_each(few, bot.pid) / TABLES
                await asyncio.gather(*(table.play(MOVES_TO_WARM) for table in few))
                warm[length] += await _seconds_for_a_move_each(few, bot.pid) / TABLES
    for length in lengths:
        ratio = cold[length] / warm[length]
        yield Figure(
            f"An uncached move after {length}",
            f"{cold[length] * 1000:.1f} ms against {warm[length] * 1000:.1f}, or {ratio:.2f} times",
            f"at most {MOST_RATIO}",
            ratio <= MOST_RATIO,
        )
