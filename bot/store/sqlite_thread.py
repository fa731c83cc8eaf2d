"""One SQLite connection on aiosqlite's thread, which runs a whole transaction in one hop."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context
from typing import Any, TypeVar

import aiosqlite
from sqlalchemy import Connection, Engine

from bot.store.sql import Work, on_sqlite

T = TypeVar("T")


class TidyConnection(sqlite3.Connection):
    """Remembers its cursors, since one left half read would show later transactions the old data."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._cursors: list[sqlite3.Cursor] = []

    def cursor(self, *arguments: Any, **options: Any) -> Any:
        self._cursors.append(super().cursor(*arguments, **options))
        return self._cursors[-1]

    def close_cursors(self) -> None:
        while self._cursors:
            self._cursors.pop().close()


@contextmanager
def transaction(db: Connection, begin: str) -> Iterator[None]:
    driver = db.connection.driver_connection
    assert isinstance(driver, TidyConnection)
    try:
        with db.begin():
            on_sqlite(db, begin)
            try:
                yield
            finally:
                driver.close_cursors()
    finally:
        # SQLite keeps a transaction open after some failed commits.
        if driver.in_transaction:
            driver.rollback()


def without_stop_iteration(work: Work[T], db: Connection) -> T:
    """A future refuses to carry StopIteration, which would leave its caller waiting for ever."""
    try:
        return work(db)
    except StopIteration as error:
        raise RuntimeError("a transaction raised StopIteration") from error


class _WholeCalls(aiosqlite.Connection):
    """aiosqlite's public calls hop to its thread and back for each statement, at four times the cost.

    This is the only use of its private names. test_sqlite_threads.py fails if an upgrade changes them.
    """

    def __init__(self, engine: Engine, *pragmas: str) -> None:
        def connect() -> sqlite3.Connection:
            self._db = engine.connect()
            for pragma in pragmas:
                on_sqlite(self._db, pragma)
            assert self._db.connection.driver_connection is not None
            driver: sqlite3.Connection = self._db.connection.driver_connection
            return driver

        super().__init__(connect, iter_chunk_size=64)
        # A database that nobody closed must not keep the process from ending.
        self._thread.daemon = True

    async def call(self, work: Work[T]) -> T:
        context = copy_context()
        result: T = await self._execute(  # type: ignore[no-untyped-call]
            lambda: context.run(without_stop_iteration, work, self._db)
        )
        return result


class SQLiteThread:
    """For one caller at a time. It connects when it is first used, and then runs the `pragmas`."""

    def __init__(self, engine: Engine, *pragmas: str) -> None:
        self._engine, self._pragmas = engine, pragmas
        self._connection: _WholeCalls | None = None

    async def call(self, work: Work[T]) -> T:
        """Runs on the thread, in the caller's context."""
        if self._connection is None:
            connection = _WholeCalls(self._engine, *self._pragmas)
            await connection
            self._connection = connection
        return await self._connection.call(work)

    async def read(self, work: Work[T]) -> T:
        def in_one_snapshot(db: Connection) -> T:
            with transaction(db, "BEGIN"):
                return work(db)

        return await self.call(in_one_snapshot)

    async def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            try:
                await connection.call(Connection.close)
            finally:
                await connection.close()
