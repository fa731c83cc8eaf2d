"""SQLite, through aiosqlite. Every transaction runs whole on a thread, so the event loop never waits.

Short reads and long scans each have connections of their own. Writes that queue up while the disk is busy
share the next commit, each under its own savepoint.
"""

import asyncio
import logging
import os
import sqlite3
import time
from collections.abc import Callable
from contextvars import Context, copy_context
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, NullPool, create_engine

from bot.errors import DatabaseProblem
from bot.store import copies
from bot.store.files import create_privately, files_of, looking_into, make_private, open_file
from bot.store.locks import turn_to_start
from bot.store.pool import QueuedTooLong, ReaderPool
from bot.store.schema import latest_revision, migrate, stored_revision
from bot.store.sql import Work, on_sqlite
from bot.store.sqlite_thread import SQLiteThread, transaction, without_stop_iteration

log = logging.getLogger(__name__)
T = TypeVar("T")

OLDEST_SQLITE = (3, 35, 0)
"""The first with RETURNING."""
QUEUE_SECONDS = 30.0
"""How long a transaction may wait to begin. Its interaction is deferred meanwhile."""
LOCK_SECONDS = 5.0
"""How long a commit waits for another process's lock: several of that one's commits on a slow disk."""
READERS, SCANNERS = 8, 4
READER_CACHE_KIB = 256
"""Every commit empties the readers' caches, so larger ones would only hold memory."""
WRITER_CACHE_KIB = 4096
"""Writes run one after another, so each page that one has to fetch holds up all the rest."""
SLOW_COMMIT_SECONDS = 0.1
CLEARING_WAIT_MS = 100
"""How long one try at clearing the log waits for reads to end. Writes wait with it."""
CLEARING_TRIES, CLEARING_PAUSE_SECONDS = 6, 0.5

_WOKEN_AT_ONCE = 4
_LOCKED_OR_FULL = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_FULL)
# SQLite's names for a spent quota, and for a disk too full for the log's index.
_NO_ROOM = (sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)


def sqlite_path(url: str) -> Path | None:
    """None for a database on a server."""
    return full_path(url.partition(":///")[2]) if url.startswith("sqlite") else None


def full_path(typed: str) -> Path:
    """pathlib's own methods raise RuntimeError for `~nobody` and for a loop of links."""
    return Path(os.path.realpath(os.path.expanduser(typed)))


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, OLDEST_SQLITE))
        raise DatabaseProblem(
            f"This Python uses SQLite {found}, and Factorline needs SQLite {needed} or newer. "
            "Upgrade the system's SQLite library, install a Python that brings its own, or use PostgreSQL."
        )


class LogInUse(Exception):
    def __init__(self) -> None:
        super().__init__("a long read, such as a backup, keeps its log from being cleared")


@dataclass(frozen=True, slots=True, eq=False)
class _Write:
    work: Work[Any]
    context: Context
    outcome: asyncio.Future[Any]

    def attempt(self, db: Connection) -> Callable[[], None]:
        """Does the work or none of it. Gives the call that reports which."""
        on_sqlite(db, "SAVEPOINT write")
        try:
            report = partial(self.outcome.set_result, self.context.run(without_stop_iteration, self.work, db))
        except Exception as error:
            # After some errors, such as a full disk, SQLite has already undone the whole transaction.
            if not db.connection.in_transaction:
                raise
            on_sqlite(db, "ROLLBACK TO write")
            report = partial(self.outcome.set_exception, error)
        # Each savepoint left open would slow all the later writes of a large commit.
        on_sqlite(db, "RELEASE write")
        return report


def _commit(writes: list[_Write], db: Connection) -> list[Callable[[], None]]:
    with transaction(db, "BEGIN IMMEDIATE"):
        return [write.attempt(db) for write in writes]


def _checkpoint(mode: str, db: Connection) -> bool:
    """Whether nothing stood in its way."""
    return not on_sqlite(db, f"PRAGMA wal_checkpoint({mode})")[0][0]


def _report_in_turns(reports: list[tuple[_Write, Callable[[], None]]]) -> None:
    """Waking all the callers of a large commit at once would hold the event loop while each draws a board."""
    for write, report in reports[:_WOKEN_AT_ONCE]:
        if not write.outcome.cancelled():
            report()
    if rest := reports[_WOKEN_AT_ONCE:]:
        asyncio.get_running_loop().call_soon(_report_in_turns, rest)


def _idle_seconds() -> float:
    """Runs only while this process waits. A commit that a busy event loop slows says nothing of the disk."""
    return time.perf_counter() - time.process_time()


class SQLite:
    advice = "Check DATABASE_URL, that the disk has room, and that this user may write there."

    def __init__(self, path: Path) -> None:
        require_recent_sqlite()
        self.path = path
        self.description = str(path)
        self._engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=NullPool, hide_parameters=True
        )
        new_reader = partial(
            SQLiteThread, self._engine, "PRAGMA query_only=ON", f"PRAGMA cache_size=-{READER_CACHE_KIB}"
        )
        self._readers = ReaderPool(new_reader, READERS, QUEUE_SECONDS)
        self._scanners = ReaderPool(new_reader, SCANNERS, QUEUE_SECONDS)
        self._writer = SQLiteThread(self._engine, f"PRAGMA cache_size=-{WRITER_CACHE_KIB}")
        self._turn_to_write = asyncio.Lock()
        self._waiting: list[_Write] = []
        self._committing: asyncio.Task[None] | None = None
        self._commit_began: float | None = None
        self._last_commit_seconds = 0.0

    def _connect(self) -> sqlite3.Connection:
        return open_file(self.path, lock_seconds=LOCK_SECONDS)

    def writes_are_slow(self) -> bool:
        so_far = 0.0 if self._commit_began is None else _idle_seconds() - self._commit_began
        return max(so_far, self._last_commit_seconds) > SLOW_COMMIT_SECONDS

    def is_outage(self, error: Exception) -> bool:
        code = getattr(getattr(error, "orig", None), "sqlite_errorcode", sqlite3.SQLITE_OK)
        # The low byte is the kind of error, and the rest gives its details.
        locked_or_full = code & 0xFF in _LOCKED_OR_FULL or code in _NO_ROOM
        return locked_or_full or isinstance(error, QueuedTooLong | LogInUse)

    async def prepare(self) -> None:
        # Not on the writer's thread: the file must be looked over before a connection may write to it.
        await asyncio.to_thread(self._prepare)

    def _prepare(self) -> None:
        """Refuses a newer file before anything is written to it, and copies an older one."""
        with turn_to_start(self.path):
            revision = None
            if self.path.exists():
                with looking_into(self.path) as db:
                    revision = stored_revision(db)
            create_privately(self.path)
            make_private(*files_of(self.path), *copies.upgrade_copies(self.path))
            self._remove_half_copies()
            if revision is not None and revision != latest_revision():
                copy = copies.upgrade_copy(self.path, revision)
                copies.copy_sqlite(self.path, copy)
                log.info("Copied the database to %s before upgrading it. The copy is kept for 30 days.", copy)
            with self._engine.connect() as db:
                on_sqlite(db, "PRAGMA journal_mode=WAL")
                if revision != latest_revision():
                    with transaction(db, "BEGIN IMMEDIATE"):
                        migrate(db)

    def _remove_half_copies(self) -> None:
        copies.remove_half_copies(self.path.parent, self.path.parent / "backups")

    async def tidy(self, now: float) -> None:
        await asyncio.to_thread(copies.remove_old_upgrade_copies, self.path, now)
        await asyncio.to_thread(self._remove_half_copies)
        await self._clear_log()

    async def _clear_log(self) -> None:
        """Until then the log has the pages as they were before an erasure, and so may the file."""
        clearer = SQLiteThread(self._engine, f"PRAGMA busy_timeout={CLEARING_WAIT_MS}")
        try:
            for _ in range(CLEARING_TRIES):
                # This does most of the copying, and holds up nobody.
                await clearer.call(partial(_checkpoint, "PASSIVE"))
                # SQLite keeps no queue for its lock, so a busy writer would never let go of it.
                async with self._turn_to_write:
                    if await clearer.call(partial(_checkpoint, "TRUNCATE")):
                        return
                await asyncio.sleep(CLEARING_PAUSE_SECONDS)
        finally:
            await clearer.close()
        raise LogInUse

    async def read(self, work: Work[T]) -> T:
        return await self._readers.read(work)

    async def scan(self, work: Work[T]) -> T:
        return await self._scanners.read(work)

    async def write(self, work: Work[T]) -> T:
        loop = asyncio.get_running_loop()
        outcome: asyncio.Future[T] = loop.create_future()
        write = _Write(work, copy_context(), outcome)
        self._waiting.append(write)
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_waiting())
        patience = loop.call_later(QUEUE_SECONDS, self._give_up, write)
        try:
            return await outcome
        finally:
            patience.cancel()

    def _give_up(self, write: _Write) -> None:
        """Only a write that has not begun can truly be said not to have happened."""
        if write in self._waiting and not write.outcome.done():
            self._waiting.remove(write)
            write.outcome.set_exception(QueuedTooLong())

    async def _commit_waiting(self) -> None:
        """Nobody hears an outcome, not even a refusal, before the commit that it rests on."""
        while self._waiting:
            writes = [write for write in self._waiting if not write.outcome.cancelled()]
            self._waiting.clear()
            self._commit_began = began = _idle_seconds()
            try:
                async with self._turn_to_write:
                    reports = await self._writer.call(partial(_commit, writes))
            except Exception as error:
                reports = [partial(write.outcome.set_exception, error) for write in writes]
            self._commit_began, self._last_commit_seconds = None, _idle_seconds() - began
            _report_in_turns(list(zip(writes, reports, strict=True)))

    async def close(self) -> None:
        if self._committing:
            await asyncio.wait([self._committing])
        for connections in (self._readers, self._scanners, self._writer):
            await connections.close()
