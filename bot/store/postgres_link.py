"""Connections to PostgreSQL, direct or through a pooler, and transactions that end even if it hangs.

Writes are serializable, so they come out as if one ran after another, as on SQLite, and no query needs a
lock. One that loses a race runs again. Its last run waits for the others to end and holds new ones back, so
it can't lose however long it is, and however many want the same row.
"""

import asyncio
import logging
import time
from collections.abc import Mapping
from enum import Enum
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from sqlalchemy import Connection, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.util import await_

from bot.errors import Unconfirmed
from bot.store.postgres_url import Address
from bot.store.sql import Work

log = logging.getLogger(__name__)
T = TypeVar("T")

SILENCE_SECONDS = 25.0
"""The longest wait for a connection, and then for each answer. A hang so ends a transaction in a minute."""
_CLEAN_UP_SECONDS = 1.0
_RUNS_IN_COMPANY = 2
"""A write that runs alone waits for the slowest of the others, so it first tries again among them."""

# By SQLSTATE.
_CUT_OFF = ("08", "57P")
_LOST_A_RACE = ("40001", "40P01")
_BUSY_OR_FULL = ("40", "53", "55P03", "57014")
_NOW_A_STANDBY = "25006"


class Mode(Enum):
    READ = "read"
    WRITE = "write"
    WRITE_ALONE = "write alone"
    PATIENT_WRITE = "patient write"
    """It takes its own locks, and each statement sees what was committed while it waited for them."""


# Any table that every database has would do as the gate. Unlike an advisory lock, which takes a query, a
# table's is held before the transaction's snapshot is taken.
_GATES = {
    Mode.WRITE: "LOCK TABLE alembic_version IN ROW SHARE MODE",
    Mode.WRITE_ALONE: "LOCK TABLE alembic_version IN EXCLUSIVE MODE",
}


class ServerSilent(ConnectionError):
    """The server can't be reached or has gone silent, and nothing was committed."""


def _state(error: DBAPIError) -> str:
    return getattr(error.orig, "sqlstate", None) or ""


def _cut_off(error: DBAPIError) -> bool:
    return error.connection_invalidated or _state(error).startswith(_CUT_OFF)


def is_outage(error: Exception) -> bool:
    if isinstance(error, DBAPIError):
        return _cut_off(error) or _state(error).startswith((*_BUSY_OR_FULL, _NOW_A_STANDBY))
    return isinstance(error, ServerSilent)


def setting(scope: str, settings: Mapping[str, str]) -> list[str]:
    """The values are written as SQL. Unlike `set_config`, these statements take no snapshot."""
    return [f"SET {scope} {name} = {value}" for name, value in settings.items()]


async def connect(address: Address) -> Any:
    """A bare asyncpg connection. Raises `ServerSilent`."""
    import asyncpg

    try:
        # Its cache of named statements would fail behind a pooler.
        return await asyncpg.connect(address.dsn, timeout=address.connect_seconds, statement_cache_size=0)
    except TimeoutError:
        raise ServerSilent("no answer in time (see connect_timeout)") from None
    except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        # SQLAlchemy does not wrap what asyncpg raises while it connects.
        raise ServerSilent(str(error)) from error
    except ValueError:
        # Its text may quote the URL.
        raise ServerSilent("an option after the ? can't be used") from None


class _Attempt(Generic[T]):
    """One run of one transaction, and how far it has got."""

    def __init__(self, work: Work[T], mode: Mode) -> None:
        self._work, self._gate = work, _GATES.get(mode)
        self._driver: Any = None
        self._abandoned = False
        self.commit_sent = False
        self.waiting_since = time.perf_counter()

    async def run(self, engine: AsyncEngine) -> T:
        async with engine.connect() as connection:
            return await connection.run_sync(self._transact)

    def _transact(self, db: Connection) -> T:
        if self._abandoned:
            raise asyncio.CancelledError
        self._driver = db.connection.driver_connection
        event.listen(db, "before_cursor_execute", self._note_progress)
        try:
            if self._gate:
                db.execution_options(isolation_level="SERIALIZABLE")
            with db.begin():
                for statement in filter(None, (*db.info["settings for each transaction"], self._gate)):
                    db.exec_driver_sql(statement)
                result = self._work(db)
                self._note_progress()
                self.commit_sent = not self._driver.is_closed()
            return result
        except OSError as error:
            if self._driver.is_closed():
                raise ServerSilent(str(error)) from error
            raise
        finally:
            self._driver = None

    def _note_progress(self, *_: object) -> None:
        self.waiting_since = time.perf_counter()

    def abandon(self) -> None:
        """From now on no commit is sent. The polite ways to stop would all wait for the server."""
        self._abandoned = True
        if self._driver is not None:
            self._driver.terminate()


class Link:
    """A pool of connections, for one event loop."""

    def __init__(self, address: Address, settings: Mapping[str, str], size: int) -> None:
        self._address, self._settings = address, settings
        self._engine = create_async_engine(
            "postgresql+asyncpg://", pool_size=size, max_overflow=0, pool_timeout=None, hide_parameters=True
        )
        event.listen(self._engine.sync_engine, "do_connect", self._new_connection)
        self._drivers: WeakSet[Any] = WeakSet()
        self._under_way: set[asyncio.Future[None]] = set()

    def _new_connection(self, dialect: Any, record: Any, *_: object) -> Any:
        driver, pooled = await_(self._set_up())
        # Behind a pooler each transaction may get another session, so nothing may outlast one.
        record.info["settings for each transaction"] = setting("LOCAL", self._settings) if pooled else []
        unnamed = {"prepared_statement_cache_size": 0, "prepared_statement_name_func": lambda: ""}
        return dialect.loaded_dbapi.connect(
            async_creator_fn=lambda: asyncio.sleep(0, driver), **(unnamed if pooled else {})
        )

    async def _set_up(self) -> tuple[Any, bool]:
        import asyncpg

        driver = await connect(self._address)
        self._drivers.add(driver)
        try:
            await driver.execute("BEGIN")
            # A pooler makes up the process id that it greets its clients with.
            real_id = await driver.fetchval("SELECT pg_backend_pid()")
            pooled = self._address.pooled or real_id != driver.get_server_pid()
            await driver.execute("; ".join(setting("LOCAL" if pooled else "SESSION", self._settings)))
            await driver.execute("COMMIT")
        except BaseException as error:
            driver.terminate()
            if isinstance(error, OSError | asyncpg.PostgresError | asyncpg.InterfaceError):
                raise ServerSilent(str(error)) from error
            raise
        return driver, pooled

    async def transact(self, work: Work[T], mode: Mode) -> T:
        """Raises `Unconfirmed` if it may have been committed. After any other error it surely was not."""
        ended = asyncio.get_running_loop().create_future()
        self._under_way.add(ended)
        try:
            for _ in range(_RUNS_IN_COMPANY):
                try:
                    return await self._attempt_connected(work, mode)
                except DBAPIError as error:
                    if _state(error) not in _LOST_A_RACE:
                        raise
            return await self._attempt_connected(work, Mode.WRITE_ALONE if mode is Mode.WRITE else mode)
        finally:
            self._under_way.remove(ended)
            ended.set_result(None)

    async def _attempt_connected(self, work: Work[T], mode: Mode) -> T:
        try:
            return await self._attempt(work, mode)
        except DBAPIError as error:
            if not _cut_off(error):
                raise
        # The connection may have died while it lay idle.
        return await self._attempt(work, mode)

    async def _attempt(self, work: Work[T], mode: Mode) -> T:
        attempt, patient = _Attempt(work, mode), mode is Mode.PATIENT_WRITE
        running = asyncio.create_task(attempt.run(self._engine))
        try:
            while not running.done():
                left = attempt.waiting_since + SILENCE_SECONDS - time.perf_counter()
                if left <= 0 and not patient:
                    raise ServerSilent(f"no answer within {SILENCE_SECONDS:.0f} seconds")
                await asyncio.wait([running], timeout=None if patient else left)
            return running.result()
        except Exception as error:
            refused = isinstance(error, DBAPIError) and _state(error) and not _cut_off(error)
            if mode is not Mode.READ and attempt.commit_sent and not refused:
                log.warning("The database never confirmed a commit: %s", getattr(error, "orig", error))
                raise Unconfirmed from error
            raise
        finally:
            if not running.done():
                attempt.abandon()
                running.cancel()
                running.add_done_callback(lambda task: task.cancelled() or task.exception())
                await asyncio.wait([running], timeout=_CLEAN_UP_SECONDS)

    async def close(self) -> None:
        if self._under_way:
            await asyncio.wait(self._under_way)
        for driver in list(self._drivers):
            driver.terminate()
        await self._engine.dispose()
