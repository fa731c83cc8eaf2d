"""SQLite, on threads of its own.

A whole transaction is one hop to the writer's thread. A driver that hops for every statement would hold
the only write lock across many turns of a busy event loop.
"""

import asyncio
import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, NullPool, create_engine

from bot.errors import DatabaseProblem, Unavailable
from bot.store.schema import outdated_revision

log = logging.getLogger(__name__)
T = TypeVar("T")

# Together these stay under the three seconds in which an interaction must be answered.
QUEUE_SECONDS = 1.5
LOCK_SECONDS = 1.0


def sqlite_path(url: str) -> Path:
    return Path(url.partition(":///")[2]).expanduser().resolve()


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent copy as one file, even while a bot writes to the source."""
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)
        writer.execute("PRAGMA journal_mode=DELETE")


class SQLite:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.description = str(path)
        self._engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=NullPool, hide_parameters=True
        )
        self._writer = ThreadPoolExecutor(1, "sqlite-writer")
        self._readers = ThreadPoolExecutor(2, "sqlite-reader")
        self._connections: dict[int, Connection] = {}

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA synchronous=FULL")
        # Erased data must not linger in free pages.
        connection.execute("PRAGMA secure_delete=ON")
        return connection

    def prepare(self) -> None:
        """Refuses a newer file before anything is written to it, and copies an older one."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._engine.connect() as db:
            if revision := outdated_revision(db):
                copy = self.path.with_name(f"{self.path.name}.before-upgrade-from-{revision}")
                try:
                    copy_sqlite(self.path, copy)
                except sqlite3.Error as error:
                    raise DatabaseProblem(f"Can't copy the database to {copy}: {error}.") from error
                log.info("Copied the database to %s before upgrading it", copy)
            db.exec_driver_sql("PRAGMA journal_mode=WAL")

    async def run(self, work: Callable[[Connection], T], *, writes: bool) -> T:
        threads = self._writer if writes else self._readers
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(threads, self._transact, work, writes, time.monotonic())

    def _transact(self, work: Callable[[Connection], T], writes: bool, queued: float) -> T:
        if writes and time.monotonic() - queued > QUEUE_SECONDS:
            raise Unavailable
        thread = threading.get_ident()
        if thread not in self._connections:
            self._connections[thread] = self._engine.connect()
        db = self._connections[thread]
        try:
            with db.begin():
                db.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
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
