"""Many tables playing at once, and how long they waited."""

import asyncio
import gc
import time
from collections.abc import Awaitable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from statistics import median, quantiles

from benchmarks.load.rig import Figure
from bot.matches.game.registry import GAMES
from tests.support.loopback.server import Loopback, NoResponse
from tests.support.loopback.table import Table
from tests.support.loopback.world import Channel

MATCHES_AT_ONCE = 40
MOVES_A_SECOND = 100


def tables_at(discord: Loopback, channels: Sequence[Channel], typing: float = 0.0) -> list[Table]:
    """Half of them play each game."""
    return [Table(discord, channel, game, typing=typing) for channel, game in zip(channels, cycle(GAMES))]


@dataclass(frozen=True, slots=True)
class Waits:
    seconds: list[float]
    refused: int
    rate: float

    @property
    def p99(self) -> float:
        return quantiles(self.seconds, n=100)[-1]

    def figure(self, name: str) -> Figure:
        worst = max(self.seconds)
        return Figure(
            name,
            f"median {median(self.seconds) * 1000:.0f} ms, p99 {self.p99 * 1000:.0f} ms, "
            f"worst {worst * 1000:.0f} ms, {self.refused} refused or lost, "
            f"at {self.rate:.0f} moves a second",
            "p99 under 250 ms, none over 3 s",
            self.p99 < 0.25 and worst < 3 and not self.refused,
        )


async def in_batches(steps: Iterable[Awaitable[object]]) -> None:
    """Sets up many tables quickly, without so many at once that the bot would turn some away."""
    remaining = iter(steps)
    while batch := list(islice(remaining, MATCHES_AT_ONCE)):
        await asyncio.gather(*batch)


async def reply_seconds(table: Table) -> float:
    """Makes a move against the computer, and gives the time from the tap until its reply shows."""
    await table.ready()
    began = time.perf_counter()
    await table.play(1)
    await table.replied()
    return time.perf_counter() - began


def spread(seconds: Sequence[float]) -> str:
    return f"median {median(seconds):.2f} s, worst of {len(seconds)} {max(seconds):.2f} s"


@contextmanager
def _no_full_collections() -> Iterator[None]:
    """This process holds thousands of boards, and its own pauses would count against the bot."""
    young, middle, old = gc.get_threshold()
    gc.set_threshold(young, middle, 2**30)
    try:
        yield
    finally:
        gc.set_threshold(young, middle, old)


async def play_steadily(tables: Sequence[Table], until: asyncio.Future[object], rate: int) -> Waits:
    """Moves arrive at random, however slow the answers, each at the table that has rested longest."""
    resting: asyncio.Queue[Table] = asyncio.Queue()
    for table in tables:
        table.waits.clear()
        resting.put_nowait(table)
    accepted = []

    async def move(table: Table) -> None:
        try:
            accepted.append(await table.move() is not None)
        except (NoResponse, TimeoutError):
            accepted.append(False)
        resting.put_nowait(table)

    rng = Random(0)
    began = due = time.perf_counter()
    with _no_full_collections():
        async with asyncio.TaskGroup() as moves:
            while not until.done():
                due += rng.expovariate(rate)
                await asyncio.sleep(due - time.perf_counter())
                moves.create_task(move(await resting.get()))
    waits = [wait for table in tables for wait in table.waits]
    return Waits(waits, accepted.count(False), len(accepted) / (time.perf_counter() - began))
