"""PostgreSQL URLs as hosts hand them out, straight to the server and through a real PgBouncer."""

import asyncio
from urllib.parse import parse_qs, urlsplit

import asyncpg
import pytest
from sqlalchemy import inspect

from bot.errors import DatabaseProblem
from bot.store import memos, open_database
from bot.store.checkup import check_database
from bot.store.postgres_url import read_address
from bot.store.transfer import transfer
from tests.bot.store.servers import make_certificate, pgbouncer
from tests.support.databases import contents, fill, note, noted, opened

NOWHERE = "postgresql://ann:secret@/games"


async def test_the_options_that_hosts_add_all_work(server_url):
    for query in (
        "channel_binding=prefer&gssencmode=disable&connect_timeout=10",
        "keepalives=1&keepalives_idle=30&keepalives_interval=10&keepalives_count=5&tcp_user_timeout=9000",
        "schema=public&pgbouncer=true&connection_limit=1&pool_timeout=20&supa=base-pooler.x",
        "ssl=false&gssencmode=prefer&channel_binding=disable&connect_timeout=0&application_name=games&",
    ):
        async with opened(f"{server_url}?{query}") as database:
            await note(database, query)
        assert await noted(server_url) == query


@pytest.mark.parametrize(
    "option",
    [
        "channel_binding=require",
        "gssencmode=require",
        "require_auth=scram-sha-256",
        "requirepeer=postgres",
        "sslcrldir=lists",
        "sslcertmode=require",
        "sslmode=verify",
        "ssl=maybe",
        "connect_timeout=soon",
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(option):
    with pytest.raises(DatabaseProblem, match=option.partition("=")[0]) as problem:
        read_address(f"{NOWHERE}?{option}")
    assert "secret" not in str(problem.value)


def test_the_environments_safeguards_count_too(monkeypatch):
    monkeypatch.setenv("PGSSLMODE", "verify-full")
    assert read_address(f"{NOWHERE}?ssl=true").dsn == f"{NOWHERE}?sslmode=verify-full"
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    with pytest.raises(DatabaseProblem, match="PGCHANNELBINDING=require"):
        read_address(NOWHERE)


@pytest.mark.parametrize(
    ("query", "mode"),
    [
        ("ssl=true", "require"),
        ("ssl=require", "require"),
        ("requiressl=1", "require"),
        ("ssl=true&sslmode=disable", "require"),
        ("ssl=false&sslmode=verify-ca", "verify-ca"),
        ("sslmode=verify-full&ssl=true", "verify-full"),
        ("sslmode=require&sslaccept=strict", "verify-full"),
    ],
)
def test_the_strongest_tls_setting_wins(query, mode):
    assert parse_qs(urlsplit(read_address(f"{NOWHERE}?{query}").dsn).query) == {"sslmode": [mode]}


async def test_tls_that_is_asked_for_is_insisted_on(postgres_url, tmp_path_factory, monkeypatch):
    ours, strangers = (make_certificate(tmp_path_factory.mktemp("tls")) for _ in range(2))
    async with pgbouncer(postgres_url) as plain, pgbouncer(postgres_url, ours) as secure:
        with pytest.raises(DatabaseProblem, match="SSL"):
            await open_database(f"{plain}?ssl=true")
        assert "is new" in await check_database(f"{secure}?ssl=true")
        assert "is new" in await check_database(f"{secure}?sslmode=verify-full&sslrootcert={ours}")
        monkeypatch.setenv("SSL_CERT_FILE", str(ours))
        assert "is new" in await check_database(f"{secure}?sslrootcert=system")
        monkeypatch.setenv("SSL_CERT_FILE", str(strangers))
        with pytest.raises(DatabaseProblem, match="certificate verify failed"):
            await open_database(f"{secure}?sslmode=require&sslrootcert=system")


async def test_an_unknown_option_is_named(server_url):
    with pytest.raises(DatabaseProblem, match="sslmoed"):
        await open_database(f"{server_url}?sslmoed=require")


async def test_a_schema_keeps_its_own_tables(server_url, postgres_url):
    async with opened(postgres_url) as database:
        await note(database, "public")
        await database.write(lambda db: db.exec_driver_sql('CREATE SCHEMA "Games"'))
        async with opened(f"{server_url}?schema=Games") as apart:
            await note(apart, "apart")
            assert await apart.scan(lambda db: memos.memo(db, "note")) == "apart"
        assert await database.read(lambda db: inspect(db).has_table("memos", schema="Games"))
    assert await noted(server_url) == "public"


async def test_a_pooler_is_noticed_and_its_sessions_are_left_as_they_were(postgres_url):
    def save_and_read(name):
        def work(db):
            memos.save_memo(db, name, name)
            return memos.memo(db, name), db.exec_driver_sql("SHOW lock_timeout").scalar() != "0"

        return work

    names = [f"memo {number}" for number in range(60)]
    async with pgbouncer(postgres_url) as url, opened(url) as database:
        found = await asyncio.gather(*(database.write(save_and_read(name)) for name in names))
        assert found == [(name, True) for name in names]
        neighbour = await asyncpg.connect(url, statement_cache_size=0)
        for _ in range(10):
            async with neighbour.transaction():
                assert await neighbour.fetchval("SHOW lock_timeout") == "0"
                assert await neighbour.fetchval("SELECT count(*) FROM pg_prepared_statements") == 0
        await neighbour.close()


async def test_a_database_is_copied_through_a_pooler(postgres_url, sqlite_url, tmp_path):
    async with opened(sqlite_url) as source, pgbouncer(postgres_url) as url:
        await source.write(lambda db: fill(db, 120))
        await transfer(tmp_path / "factorline.db", url, lambda *_: None)
        async with opened(url) as copy:
            assert await copy.scan(contents) == await source.scan(contents)
