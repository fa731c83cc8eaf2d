"""Connections to PostgreSQL, direct or through a pooler, and transactions that end even if it hangs."""

import asyncio
import logging
import time
from collections.abc import Mapping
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

# By SQLSTATE.
_CUT_OFF = ("08", "57P")
_DEADLOCK = "40P01"
_BUSY_OR_FULL = ("40", "53", "55P03", "57014")
_NOW_A_STANDBY = "25006"

SET_ALL = "SELECT set_config(name, value, $3) FROM unnest($1::text[], $2::text[]) AS each (name, value)"
"""Takes the names, the values, and whether they last only for this transaction."""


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

    def __init__(self, work: Work[T]) -> None:
        self._work = work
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
            with db.begin():
                if settings := db.info["settings for each transaction"]:
                    db.exec_driver_sql(SET_ALL, (list(settings), list(settings.values()), True))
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
        record.info["settings for each transaction"] = self._settings if pooled else {}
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
            await driver.execute(SET_ALL, list(self._settings), list(self._settings.values()), pooled)
            await driver.execute("COMMIT")
        except BaseException as error:
            driver.terminate()
            if isinstance(error, OSError | asyncpg.PostgresError | asyncpg.InterfaceError):
                raise ServerSilent(str(error)) from error
            raise
        return driver, pooled

    async def transact(self, work: Work[T], *, writes: bool, patient: bool = False) -> T:
        """Raises `Unconfirmed` if it may have been committed. After any other error it surely was not.

        A deadlock, or a connection lost before the commit, is tried once more.
        """
        ended = asyncio.get_running_loop().create_future()
        self._under_way.add(ended)
        try:
            try:
                return await self._attempt(work, writes, patient)
            except DBAPIError as error:
                if not (_cut_off(error) or _state(error) == _DEADLOCK):
                    raise
            # The connection had died while it lay idle, or the other side of a deadlock has now got through.
            return await self._attempt(work, writes, patient)
        finally:
            self._under_way.remove(ended)
            ended.set_result(None)

    async def _attempt(self, work: Work[T], writes: bool, patient: bool) -> T:
        attempt = _Attempt(work)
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
            if writes and attempt.commit_sent and not refused:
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
