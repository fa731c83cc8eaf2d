"""Answer times at 100 uncached moves a second, and start-up, with a million open matches stored."""

import asyncio
import time
from collections.abc import AsyncIterator
from random import Random

from benchmarks.load.rig import OWN_SPEED, Figure, Rig, processor_seconds, set_up
from benchmarks.load.traffic import MOVES_A_SECOND, Waits, in_batches, play_steadily
from bot.clock import HOUR
from bot.matches.model import Match
from tests.support.loopback import seeding
from tests.support.loopback.process import BotProcess
from tests.support.loopback.table import Table, running
from tests.support.loopback.world import User

STORED = 1_000_000
IN_PLAY = 3000
"""Spread evenly through the store, and too many for the bot's caches of pictures, names and languages."""
THINKERS = 3
SECONDS = 60
TYPING = 0.2
_LAYOUT = {"guilds": 1001, "channels": 3, **OWN_SPEED}


async def _seed(rig: Rig, count: int) -> list[Match]:
    """Gives one match from each channel."""
    rng, began = Random(0), time.time() - HOUR
    patterns = [
        seeding.played(game, rng.randrange(2, longest), seed)
        for seed in range(200)
        for game, longest in (("lineoffour", 14), ("clanlines", 100))
    ]
    patterns = [pattern for pattern in patterns if pattern.result is None]
    samples, batch = [], []
    for number, channel in enumerate(rig.discord.channels[:IN_PLAY], start=1):
        size = count * number // IN_PLAY - count * (number - 1) // IN_PLAY
        batch += [
            seeding.placed(each, channel, began, notified=True) for each in rng.choices(patterns, k=size)
        ]
        samples.append(batch[-1])
        if len(batch) > 10_000 or number == IN_PLAY:
            await seeding.add(rig.database, *batch)
            batch = []
    return samples


async def _start_up(rig: Rig, match: Match) -> float:
    """From launch until a first board shows."""
    began = time.perf_counter()
    bots = await rig.start_bots()
    await rig.discord.command(User(match.waits_on), rig.discord.channels[0], f"{match.game} board")
    seconds = time.perf_counter() - began
    await asyncio.gather(*(bot.stop() for bot in bots))
    return seconds


async def _bytes_stored(rig: Rig, postgres: bool) -> int:
    if postgres:
        return await rig.ask_postgres("SELECT pg_database_size(current_database())")
    return (rig.folder / "factorline.db").stat().st_size


def _spent(bots: list[BotProcess]) -> tuple[float, float]:
    """The processor seconds of the bots, and of their workers, which come and go."""
    ended = sum(processor_seconds(bot.pid, ended_children=True) for bot in bots)
    living = sum(processor_seconds(pid) for bot in bots for pid in bot.workers)
    return sum(processor_seconds(bot.pid) for bot in bots), ended + living


async def _play(rig: Rig, samples: list[Match], seconds: int, rate: int) -> tuple[Waits, str]:
    """Also gives how busy the processes were."""
    bots, discord, tables = await rig.start_bots(), rig.discord, []
    for match, channel in zip(samples, discord.channels, strict=False):
        tables.append(Table(discord, channel, match.game, typing=TYPING))
        tables[-1].people = list(map(User, match.people))
    await in_batches(table.command(table.people[0], "board") for table in tables)
    # No opening book helps on a scrambled board.
    thinkers = [
        Table(discord, channel, "lineoffour", computer="perfect", board="scrambled", first="them")
        for channel in discord.channels[-THINKERS:]
    ]
    async with running(*(table.play() for table in thinkers)):
        before, began = _spent(bots), time.perf_counter()
        waits = await play_steadily(tables, asyncio.create_task(asyncio.sleep(seconds)), rate)
        after, took = _spent(bots), time.perf_counter() - began
    await asyncio.gather(*(bot.kill() for bot in bots))
    own, thinking = ((end - start) / took for start, end in zip(before, after, strict=True))
    return waits, f"the bot using {own:.0%} of a core and the computer {thinking:.0%}"


async def measure(
    postgres: bool = False,
    processes: int = 1,
    size: int = STORED,
    seconds: int = SECONDS,
    rate: int = MOVES_A_SECOND,
) -> AsyncIterator[Figure]:
    async with set_up(postgres=postgres, shards=processes, **_LAYOUT) as rig:
        yield await rig.describe()
        samples = await _seed(rig, count := max(IN_PLAY, size))
        if postgres:
            # A database that had grown to this size would have its statistics.
            await rig.ask_postgres("ANALYZE")
        yield Figure("From launch to a first board", f"{await _start_up(rig, samples[0]):.1f} s")
        stored = await _bytes_stored(rig, postgres)
        waits, load = await _play(rig, samples, seconds, rate)
    yield waits.figure(f"Answers with {count:,} open matches")
    yield Figure("  meanwhile", f"{stored / 1e6:,.0f} MB stored, {load}")
