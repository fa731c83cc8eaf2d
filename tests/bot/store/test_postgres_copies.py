"""The copy that an upgrade takes on PostgreSQL."""

import asyncio
import logging
import re
import time
import uuid
from urllib.parse import urlsplit

import pytest
from sqlalchemy import inspect, text

from bot.clock import DAY
from bot.errors import DatabaseProblem
from bot.store import open_database
from bot.store.checkup import check_database
from bot.store.tables import metadata
from tests.support.databases import contents, fill, note, noted, opened, patiently


def sql(statement):
    return lambda db: db.exec_driver_sql(statement)


def copies(db):
    return [name for name in inspect(db).get_schema_names() if name.startswith("before_upgrade")]


def everything(db):
    definitions = "SELECT indexdef FROM pg_indexes WHERE schemaname = current_schema()"
    columns = {name: str(inspect(db).get_columns(name)) for name in metadata.tables}
    return contents(db), columns, set(db.scalars(text(definitions)))


@pytest.mark.parametrize("options", ["", "?schema=My Games"])
async def test_the_logs_way_back_gives_the_database_as_it_was(
    server_url, options, next_release, monkeypatch, caplog
):
    caplog.set_level(logging.INFO)
    await patiently(server_url, sql('CREATE SCHEMA "My Games"'))
    url = server_url + options
    async with opened(url) as database:
        await database.write(lambda db: fill(db, 3))
        await database.write(sql("CREATE TABLE strangers (id int)"))
        before = await database.read(everything)
        assert not await database.read(copies)
    next_release()
    for database in await asyncio.gather(open_database(url), open_database(url)):
        await note(database, "after")
        await database.close()
    monkeypatch.undo()

    (way_back,) = re.findall(r"CALL \S+;", caplog.text)
    await patiently(server_url, sql(way_back))
    async with opened(url) as database:
        assert await database.read(everything) == before
        assert await database.read(lambda db: inspect(db).has_table("strangers"))
        assert not await database.read(copies)


async def test_the_copy_goes_after_30_days_and_no_other_schema_does(postgres_url, next_release):
    await noted(postgres_url)
    next_release()
    async with opened(postgres_url) as database:
        await database.write(sql("CREATE SCHEMA before_upgrade_by_hand"))
        await database.tidy(time.time() + 29 * DAY)
        assert len(await database.read(copies)) == 2
        await database.tidy(time.time() + 30 * DAY)
        assert await database.read(copies) == ["before_upgrade_by_hand"]


async def test_a_failed_upgrade_leaves_no_copy(postgres_url, next_release):
    await noted(postgres_url)
    next_release(then='op.execute("DROP TABLE missing")')
    with pytest.raises(DatabaseProblem, match="missing"):
        await open_database(postgres_url)
    assert not await patiently(postgres_url, copies)


@pytest.fixture
async def guest_url(postgres_url):
    """For a role that may create tables, but no schema."""
    role, parts = f"guest_{uuid.uuid4().hex}", urlsplit(postgres_url)
    await patiently(postgres_url, sql(f"CREATE ROLE {role} LOGIN PASSWORD 'guest'"))
    await patiently(postgres_url, sql(f"GRANT ALL ON SCHEMA public TO {role}"))
    yield parts._replace(netloc=f"{role}:guest@{parts.netloc.rpartition('@')[2]}").geturl()
    await patiently(postgres_url, sql(f"DROP OWNED BY {role} CASCADE"))
    await patiently(postgres_url, sql(f"DROP ROLE {role}"))


async def test_a_role_that_may_not_copy_is_told_what_to_grant(postgres_url, guest_url, next_release):
    async with opened(guest_url) as database:
        await note(database, "kept")
    next_release()
    with pytest.raises(DatabaseProblem, match="Nothing was changed") as refusal:
        await open_database(guest_url)
    with pytest.raises(DatabaseProblem, match="GRANT CREATE"):
        await check_database(guest_url)
    await patiently(postgres_url, sql(re.search("GRANT .*;", str(refusal.value))[0]))
    assert "older release" in await check_database(guest_url)
    assert await noted(guest_url) == "kept"
