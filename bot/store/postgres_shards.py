"""Keeps two processes on one PostgreSQL database off the same shards.

Each holds an advisory lock for each of its shards, in a transaction that stays open. Unlike a session's
locks, those work through a pooler too, and the server frees them as soon as their holder's connection closes.
The transaction writes nothing and keeps no snapshot, so it does not hold back vacuuming.
"""

import asyncio
import logging
import random
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from typing import Any

from bot.store.database import explaining_faults
from bot.store.locks import Shard, ShardsInUse, clash, shards_of
from bot.store.postgres import PostgreSQL
from bot.store.postgres_link import ServerSilent, connect, setting
from bot.store.postgres_url import Address

log = logging.getLogger(__name__)

BEAT_SECONDS = 5.0
LEASE_SECONDS = 30.0
"""The server frees the shards of a machine that has vanished once it has been silent for so long."""
HANDOVER_SECONDS = 2.0
"""How long a start waits for the server to notice that a killed process has gone."""

_MOST_SHARDS = 1 << 15
# Bots in different schemas have nothing to do with each other.
_SPACE = "hashtext('factorline shards in ' || coalesce(current_schema(), '')) & 2147483647"
_CLAIM = f"SELECT pg_advisory_xact_lock_shared({_SPACE}, key) FROM unnest($1::int[]) AS key"
_CLAIMED_BY_OTHERS = f"""
    SELECT objid::int FROM pg_locks
    WHERE locktype = 'advisory' AND objsubid = 2 AND classid::bigint = {_SPACE} AND pid <> pg_backend_pid()
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
    ORDER BY 1
"""


class _Claim:
    def __init__(self, address: Address, shards: Collection[Shard]) -> None:
        self._address, self._shards = address, shards
        self._driver: Any = None

    async def take(self, patience: float) -> None:
        """Raises `ShardsInUse` if another keeps them for so many seconds, or `OutOfReach`."""
        end = time.perf_counter() + patience
        while rival := await self._try_once():
            self.release()
            if time.perf_counter() >= end:
                raise ShardsInUse(self._address.description, rival)
            # At random, so that two that start together do not keep giving way to each other.
            await asyncio.sleep(random.uniform(0, patience / 4))

    async def _try_once(self) -> Shard | None:
        """Claims first and looks afterwards, so that of two rivals at least one sees the other."""
        settings = {"idle_in_transaction_session_timeout": f"'{LEASE_SECONDS}s'"}
        if self._address.search_path:
            settings["search_path"] = self._address.search_path
        async with self._talking():
            self._driver = await connect(self._address)
            await self._driver.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
            await self._driver.execute("; ".join(setting("LOCAL", settings)))
            await self._driver.execute(
                _CLAIM, [each.among * _MOST_SHARDS + each.number for each in self._shards]
            )
            keys = await self._driver.fetch(_CLAIMED_BY_OTHERS)
        await self._beat()
        others = (Shard(*divmod(key, _MOST_SHARDS)) for (key,) in keys)
        return next((other for other in others if clash(self._shards, other)), None)

    async def _beat(self) -> None:
        """A statement without parameters also makes the server drop the snapshot of the one before."""
        async with self._talking():
            await self._driver.execute("SELECT 1")

    @asynccontextmanager
    async def _talking(self) -> AsyncIterator[None]:
        import asyncpg

        try:
            async with asyncio.timeout(LEASE_SECONDS):
                yield
        except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError) as error:
            self.release()
            raise ServerSilent(str(error) or "no answer in time") from error

    async def keep(self) -> None:
        """Takes the shards again after an outage. Ends only with `ShardsInUse`, if another was quicker."""
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            if self._driver is not None:
                try:
                    await self._beat()
                except ServerSilent as error:
                    log.warning("Lost the lock on this process's shards, and will take it again: %s", error)
            if self._driver is None:
                with suppress(ServerSilent):
                    # Until its lease ends, the seeming rival may be this process's own lost connection.
                    await self.take(LEASE_SECONDS + BEAT_SECONDS)

    def release(self) -> None:
        if self._driver is not None:
            self._driver.terminate()
            self._driver = None


@asynccontextmanager
async def holding_shards(
    url: str, shard_count: int | None = None, shard_ids: Collection[int] | None = None
) -> AsyncIterator[asyncio.Task[None]]:
    """By default all of them. Raises `DatabaseProblem`, as does the task that it gives if they are lost."""
    server = await asyncio.to_thread(PostgreSQL, url)
    claim = _Claim(server.address, shards_of(shard_count, shard_ids))
    try:
        with explaining_faults(server):
            await claim.take(HANDOVER_SECONDS)
        keeping = asyncio.create_task(claim.keep())
        try:
            yield keeping
        finally:
            keeping.cancel()
            await asyncio.wait([keeping])
    finally:
        claim.release()
