"""SQLite. Short queries run on the event loop, and whatever waits for the disk or a lock runs on a thread.

A query by key takes less time than handing it to a thread, which would also have to win the GIL back after
each statement. Writes that queue up while the disk is busy share the next commit, each under its own
savepoint.
"""

import asyncio
import logging
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import OperationalError

from bot.errors import Unavailable
from bot.store.files import copy_sqlite, looking_into
from bot.store.locks import turn_to_start
from bot.store.schema import latest_revision, migrate, stored_revision
from bot.store.sql import Work, on_sqlite

log = logging.getLogger(__name__)
T = TypeVar("T")

# Together these stay under the three seconds in which an interaction must be answered.
QUEUE_SECONDS = 1.5
LOCK_SECONDS = 1.0
MOST_A_COMMIT = 16
"""The first of these waits for all the others."""


def sqlite_path(url: str) -> Path | None:
    """None for a database on a server."""
    return Path(url.partition(":///")[2]).expanduser().resolve() if url.startswith("sqlite") else None


@dataclass(frozen=True, slots=True)
class _Write:
    work: Work[Any]
    outcome: asyncio.Future[Any]
    queued: float

    def attempt(self, db: Connection) -> Callable[[], None]:
        """Does the work or none of it. Gives the call that reports which."""
        on_sqlite(db, "SAVEPOINT write")
        try:
            return partial(self.outcome.set_result, self.work(db))
        except Exception as error:
            # After some errors, such as a full disk, SQLite has already undone the whole transaction.
            if not db.connection.in_transaction:
                raise
            on_sqlite(db, "ROLLBACK TO write")
            # A future refuses StopIteration, which would leave the whole commit's callers waiting.
            passed_on = RuntimeError(repr(error)) if isinstance(error, StopIteration) else error
            return partial(self.outcome.set_exception, passed_on)


def _read(db: Connection, work: Work[T]) -> T:
    on_sqlite(db, "BEGIN")
    try:
        return work(db)
    finally:
        db.connection.rollback()


def _begin_writing(db: Connection, patience: float) -> None:
    on_sqlite(db, f"PRAGMA busy_timeout = {patience * 1000:.0f}")
    on_sqlite(db, "BEGIN IMMEDIATE")


class SQLite:
    advice = "Check DATABASE_URL, that the disk has room, and that this user may write there."

    def __init__(self, path: Path) -> None:
        self.path = path
        self.description = str(path)
        self._engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=NullPool, hide_parameters=True
        )
        self._disk = ThreadPoolExecutor(1, "sqlite-disk")
        self._scanners = ThreadPoolExecutor(2, "sqlite-scanner")
        self._connections: dict[str, Connection] = {}
        self._waiting: deque[_Write] = deque()
        self._committing: asyncio.Task[None] | None = None

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA synchronous=FULL")
        # Erased data must not linger in free pages.
        connection.execute("PRAGMA secure_delete=ON")
        return connection

    def _connection_for(self, purpose: str) -> Connection:
        if purpose not in self._connections:
            self._connections[purpose] = self._engine.connect()
        return self._connections[purpose]

    async def _on_disk(self, work: Callable[..., object], *arguments: object) -> None:
        await asyncio.get_running_loop().run_in_executor(self._disk, work, *arguments)

    async def prepare(self) -> None:
        await self._on_disk(self._prepare)

    def _prepare(self) -> None:
        """Refuses a newer file before anything is written to it, and copies an older one."""
        with turn_to_start(self.path):
            revision = None
            if self.path.exists():
                with looking_into(self.path) as db:
                    revision = stored_revision(db)
            if revision not in (None, latest_revision()):
                copy = self.path.with_name(f"{self.path.name}.before-upgrade-from-{revision}")
                copy_sqlite(self.path, copy)
                log.info("Copied the database to %s before upgrading it", copy)
            with self._engine.begin() as db:
                on_sqlite(db, "PRAGMA journal_mode=WAL")
                if revision != latest_revision():
                    _begin_writing(db, LOCK_SECONDS)
                    migrate(db)

    async def read(self, work: Work[T]) -> T:
        return _read(self._connection_for("reads"), work)

    async def scan(self, work: Work[T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(
            self._scanners, lambda: _read(self._connection_for(threading.current_thread().name), work)
        )

    async def write(self, work: Work[T]) -> T:
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(work, outcome, time.perf_counter()))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_waiting())
        return await outcome

    async def _commit_waiting(self) -> None:
        """Nobody hears an outcome, not even a refusal, before the commit that it rests on."""
        while writes := self._next_writes():
            try:
                reports = await self._commit(writes)
            except Exception as error:
                reports = [partial(write.outcome.set_exception, error) for write in writes]
            for write, report in zip(writes, reports, strict=True):
                if not write.outcome.cancelled():
                    report()

    def _next_writes(self) -> list[_Write]:
        writes: list[_Write] = []
        while self._waiting and len(writes) < MOST_A_COMMIT:
            write = self._waiting.popleft()
            if write.outcome.cancelled():
                continue
            if time.perf_counter() - write.queued > QUEUE_SECONDS:
                write.outcome.set_exception(Unavailable())
            else:
                writes.append(write)
        return writes

    async def _commit(self, writes: list[_Write]) -> list[Callable[[], None]]:
        db = self._connection_for("writes")
        try:
            _begin_writing(db, patience=0)
        except OperationalError:
            await self._on_disk(_begin_writing, db, LOCK_SECONDS)
        try:
            reports = [write.attempt(db) for write in writes]
            await self._on_disk(on_sqlite, db, "COMMIT")
        except Exception:
            db.connection.rollback()
            raise
        return reports

    async def close(self) -> None:
        if self._committing:
            await asyncio.wait([self._committing])
        for threads in (self._disk, self._scanners):
            await asyncio.to_thread(threads.shutdown)
        while self._connections:
            self._connections.popitem()[1].close()
