import asyncio

import pytest

from bot.store import postgres_shards
from bot.store.locks import ShardsInUse
from bot.store.postgres_shards import holding_shards
from tests.bot.store.servers import Proxy
from tests.support.databases import opened

HOLDERS = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND database = ({})".format(
    "SELECT oid FROM pg_database WHERE datname = current_database()"
)


async def is_refused(url, *shards):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(postgres_shards, "HANDOVER_SECONDS", 0)
        try:
            async with holding_shards(url, *shards):
                return False
        except ShardsInUse:
            return True


async def holders(database):
    return await database.read(lambda db: db.exec_driver_sql(HOLDERS).scalars().all())


async def test_shards_that_overlap_or_are_counted_differently_are_refused(server_url):
    async with holding_shards(server_url, 4, [0, 1]):
        for shards in [(), (4, None), (4, [1, 2]), (8, [7])]:
            assert await is_refused(server_url, *shards)
        assert not await is_refused(server_url, 4, [2, 3])
    async with holding_shards(server_url):
        assert await is_refused(server_url) and await is_refused(server_url, 2, [1])


async def test_a_bot_in_another_schema_is_no_rival(postgres_url):
    async with opened(postgres_url) as database, holding_shards(postgres_url):
        await database.write(lambda db: db.exec_driver_sql("CREATE SCHEMA other"))
        assert not await is_refused(f"{postgres_url}?schema=other")
        assert await is_refused(f"{postgres_url}?schema=public")


async def test_holding_shards_does_not_hold_back_vacuuming(postgres_url):
    query = f"SELECT backend_xid, backend_xmin FROM pg_stat_activity WHERE pid IN ({HOLDERS})"
    async with opened(postgres_url) as database, holding_shards(postgres_url):
        assert await database.read(lambda db: db.exec_driver_sql(query).all()) == [(None, None)]


async def test_shards_are_taken_again_after_an_outage(postgres_url, monkeypatch):
    monkeypatch.setattr(postgres_shards, "BEAT_SECONDS", 0.02)
    monkeypatch.setattr(postgres_shards, "LEASE_SECONDS", 2)
    async with (
        opened(postgres_url) as database,
        Proxy(postgres_url) as proxy,
        holding_shards(proxy.url) as keeping,
    ):
        before = await holders(database)
        proxy.cut()
        async with asyncio.timeout(20):
            while await holders(database) in ([], before):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        assert await is_refused(postgres_url) and not keeping.done()


async def test_a_silent_holder_loses_its_shards_and_stops_when_it_wakes(postgres_url, monkeypatch):
    monkeypatch.setattr(postgres_shards, "BEAT_SECONDS", 0.02)
    monkeypatch.setattr(postgres_shards, "LEASE_SECONDS", 1)
    monkeypatch.setattr(postgres_shards, "HANDOVER_SECONDS", 3)
    async with Proxy(postgres_url) as proxy, holding_shards(proxy.url) as keeping:
        proxy.stall()
        async with holding_shards(postgres_url) as successor:
            proxy.wake()
            with pytest.raises(ShardsInUse):
                await asyncio.wait_for(keeping, 20)
            assert not successor.done()
