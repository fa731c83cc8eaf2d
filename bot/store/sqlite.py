"""SQLite, on threads of its own.

A whole transaction is one hop to the writer's thread. A driver that hops for every statement would hold
the only write lock across many turns of a busy event loop. Writes that queue up while the disk is
busy share the next commit, each under its own savepoint.
"""

import asyncio
import logging
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, NullPool, create_engine

from bot.errors import Unavailable
from bot.store.files import copy_sqlite, looking_into
from bot.store.locks import turn_to_start
from bot.store.schema import latest_revision, migrate, stored_revision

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
    work: Callable[[Connection], Any]
    outcome: Future[Any]
    queued: float
    """By `perf_counter`, since the demo's simulator gives each thread a different `monotonic`."""

    def attempt(self, db: Connection) -> Callable[[], None]:
        """Does the work or none of it. Gives the call that reports which."""
        db.exec_driver_sql("SAVEPOINT write")
        try:
            return partial(self.outcome.set_result, self.work(db))
        except Exception as error:
            # After some errors, such as a full disk, SQLite has already undone the whole transaction.
            if not db.connection.in_transaction:
                raise
            db.exec_driver_sql("ROLLBACK TO write")
            return partial(self.outcome.set_exception, error)


class SQLite:
    advice = "Check DATABASE_URL, that the disk has room, and that this user may write there."

    def __init__(self, path: Path) -> None:
        self.path = path
        self.description = str(path)
        self._engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=NullPool, hide_parameters=True
        )
        self._writer = ThreadPoolExecutor(1, "sqlite-writer")
        self._readers = ThreadPoolExecutor(2, "sqlite-reader")
        self._waiting: deque[_Write] = deque()
        self._connections: dict[int, Connection] = {}

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA synchronous=FULL")
        # Erased data must not linger in free pages.
        connection.execute("PRAGMA secure_delete=ON")
        return connection

    async def prepare(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._writer, self._prepare)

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
            with self._engine.connect() as db:
                db.exec_driver_sql("PRAGMA journal_mode=WAL")
            if revision != latest_revision():
                self._transact(migrate, "BEGIN IMMEDIATE")

    async def run(self, work: Callable[[Connection], T], *, writes: bool) -> T:
        if not writes:
            return await asyncio.wrap_future(self._readers.submit(self._transact, work, "BEGIN"))
        outcome: Future[T] = Future()
        self._waiting.append(_Write(work, outcome, time.perf_counter()))
        self._writer.submit(self._commit_waiting)
        return await asyncio.wrap_future(outcome)

    def _commit_waiting(self) -> None:
        """Nobody hears an outcome, not even a refusal, before the commit that it rests on."""
        writes: list[_Write] = []
        while self._waiting and len(writes) < MOST_A_COMMIT:
            write = self._waiting.popleft()
            if not write.outcome.set_running_or_notify_cancel():
                continue
            if time.perf_counter() - write.queued > QUEUE_SECONDS:
                write.outcome.set_exception(Unavailable())
            else:
                writes.append(write)
        if not writes:
            return
        try:
            reports = self._transact(lambda db: [write.attempt(db) for write in writes], "BEGIN IMMEDIATE")
        except BaseException as error:
            reports = [partial(write.outcome.set_exception, error) for write in writes]
        for report in reports:
            report()

    def _transact(self, work: Callable[[Connection], T], begin: str) -> T:
        thread = threading.get_ident()
        if thread not in self._connections:
            self._connections[thread] = self._engine.connect()
        db = self._connections[thread]
        try:
            with db.begin():
                db.exec_driver_sql(begin)
                return work(db)
        except BaseException:
            # A commit that failed may have left the transaction open.
            db.connection.rollback()
            raise

    async def close(self) -> None:
        for threads in (self._writer, self._readers):
            await asyncio.to_thread(threads.shutdown)
        while self._connections:
            self._connections.popitem()[1].close()
