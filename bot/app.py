"""The application as the cogs see it: the database, the clock, the schedule and the workers."""

import math
from collections.abc import Callable, Collection
from random import Random, SystemRandom
from typing import TypeVar

from sqlalchemy import Connection

from bot.clock import Clock, system_clock
from bot.jobs.schedule import Pacer, Scheduler
from bot.jobs.showings import Showings
from bot.matches import changes, snapshot
from bot.matches.changes import Decision
from bot.matches.snapshot import Snapshot
from bot.matches.timing import LONG_PAUSE
from bot.settings import Settings
from bot.store import Database, matches, open_database, presence
from bot.store.jobs import Kind
from bot.store.transaction import Transaction
from bot.workers import Workers

T = TypeVar("T")

UNSHOWN_SECONDS = 15
"""A change made this shortly before an outage may never have reached its board."""
DEADLINES_REDRAWN = 1000
"""After a long outage, so many boards get their new deadline now, and the rest at their next notice."""


class App:
    def __init__(
        self, settings: Settings, database: Database, clock: Clock = system_clock, rng: Random | None = None
    ) -> None:
        self.settings, self.database, self.clock = settings, database, clock
        self.rng = rng or SystemRandom()
        self.scheduler = Scheduler(database, clock, owner=f"{settings.shard_ids or 'all'}")
        self.pacer = Pacer(settings.requests_per_second)
        self.showings = Showings()
        self.workers = Workers(settings.workers)

    @classmethod
    async def open(cls, settings: Settings, clock: Clock = system_clock, rng: Random | None = None) -> "App":
        return cls(settings, await open_database(settings.database_url), clock, rng)

    async def close(self) -> None:
        self.workers.close()
        await self.database.close()

    async def read(self, work: Callable[[Transaction], T]) -> T:
        return await self.database.read(lambda db: work(Transaction(db, self.clock(), self.rng)))

    async def scan(self, work: Callable[[Transaction], T]) -> T:
        return await self.database.scan(lambda db: work(Transaction(db, self.clock(), self.rng)))

    async def write(self, work: Callable[[Transaction], T]) -> T:
        def transact(db: Connection) -> tuple[T, bool]:
            tx = Transaction(db, self.clock(), self.rng)
            return work(tx), tx.made_work_due

        result, made_work_due = await self.database.write(transact)
        if made_work_due:
            self.scheduler.wake()
        return result

    async def look(self, match_id: int) -> Snapshot:
        return await self.read(lambda tx: snapshot.take(tx, changes.load(tx, match_id)))

    async def change(self, match_id: int, decide: Decision, *, redraw: bool = False) -> Snapshot:
        return await self.write(
            lambda tx: snapshot.take(tx, changes.change(tx, match_id, decide, redraw=redraw))
        )

    async def redraw(self, match_id: int) -> None:
        await self.write(lambda tx: tx.schedule(Kind.BOARD, match_id))

    async def beat(self, shards: Collection[int], shard_count: int, tolerance: float = math.inf) -> None:
        """Notes that these shards hear their players. A silence longer than `tolerance` was an outage."""

        def record(tx: Transaction) -> None:
            began = presence.record(tx.db, shards, shard_count, tx.now, tolerance)
            if began is None:
                return
            stale = matches.updated_since(tx.db, began - UNSHOWN_SECONDS)
            if tx.now - began >= LONG_PAUSE:
                stale += matches.latest_active(tx.db, DEADLINES_REDRAWN)
            mine = [match_id for match_id, guild in stale if presence.shard_of(guild, shard_count) in shards]
            for place, match_id in enumerate(dict.fromkeys(mine)):
                # Spread out, so that a board that someone is waiting for never queues behind them.
                tx.schedule(Kind.BOARD, match_id, tx.now + place // 20)

        await self.write(record)
