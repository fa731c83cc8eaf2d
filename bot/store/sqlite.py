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
from pathlib import Path
from typing import TypeVar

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


def sqlite_path(url: str) -> Path | None:
    """None for a database on a server."""
    return Path(url.partition(":///")[2]).expanduser().resolve() if url.startswith("sqlite") else None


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
                self._transact(migrate, True, time.monotonic())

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
