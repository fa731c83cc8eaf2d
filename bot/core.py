"""What every service and job works with: transactions, the time, the schedule and the workers."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from random import Random, SystemRandom
from typing import TypeVar, TypeVarTuple

from sqlalchemy import Connection

from bot.clock import Clock, system_clock
from bot.errors import Unavailable
from bot.settings import Settings
from bot.store import Database
from bot.store.jobs import Job, JobKind
from bot.store.schedule import Handler, Pacer, Scheduler
from bot.store.transaction import Hooked, Transaction
from bot.workers import Workers
from bot.workers.heavy import HeavyWork

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_answering_first = ContextVar("answering_first", default=False)


class Core:
    """`read`, `scan` and `write` each call `work(tx, *arguments)` as one whole transaction."""

    def __init__(
        self, settings: Settings, database: Database, clock: Clock = system_clock, rng: Random | None = None
    ) -> None:
        self.settings, self.database, self.clock = settings, database, clock
        self.rng = rng or SystemRandom()
        self._process = f"{settings.shard_ids or 'all'}"
        self.scheduler = Scheduler(database, clock, owner=self._process)
        self.pacer = Pacer(settings.requests_per_second)
        self.workers = Workers(settings.workers)
        self.heavy = HeavyWork()
        self.hooks: list[Hooked] = []

    async def read(self, work: Callable[[Transaction, *Arguments], T], *arguments: *Arguments) -> T:
        """For a few rows that an index finds."""
        return await self._transact(self.database.read, lambda tx: work(tx, *arguments))

    async def scan(self, work: Callable[[Transaction, *Arguments], T], *arguments: *Arguments) -> T:
        """For a read that grows with a history or with the database."""
        return await self._transact(self.database.scan, lambda tx: work(tx, *arguments))

    async def write(self, work: Callable[[Transaction, *Arguments], T], *arguments: *Arguments) -> T:
        return await self._transact(self.database.write, lambda tx: work(tx, *arguments))

    async def write_warm(
        self, warm_up: Callable[[Connection], object], work: Callable[[Transaction], T]
    ) -> T:
        """`warm_up` reads the rows that the work will need, for when the disk is slow."""
        return await self._transact(partial(self.database.write, warm_up=warm_up), work)

    def in_one_write(self, work: Callable[[Transaction, Job], float | None]) -> Handler:
        """The handler of a job that needs nothing but the database."""
        return lambda job: self.write(work, job)

    @contextmanager
    def answering_first(self) -> Iterator[None]:
        """Work that this task makes due is not hurried until the block ends, so as not to slow its answer."""
        token = _answering_first.set(True)
        try:
            yield
        finally:
            _answering_first.reset(token)
            self.scheduler.wake()

    async def _transact(
        self,
        run: Callable[[Callable[[Connection], tuple[T, bool]]], Awaitable[tuple[T, bool]]],
        work: Callable[[Transaction], T],
    ) -> T:
        damaged: set[int] = set()

        def transact(db: Connection) -> tuple[T, bool]:
            tx = Transaction(db, self.clock(), self.rng, self._process, damaged, self.hooks)
            return work(tx), tx.made_work_due

        try:
            result, made_work_due = await run(transact)
        finally:
            # A read can't write, and a refused write is undone, so this takes a transaction of its own.
            for match_id in damaged:
                with suppress(Unavailable):
                    await self.write(partial(Transaction.schedule, kind=JobKind.SET_ASIDE, subject=match_id))
        if made_work_due and not _answering_first.get():
            self.scheduler.wake()
        return result
