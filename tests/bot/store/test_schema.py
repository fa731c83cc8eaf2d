import asyncio
import shutil
from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import insert, inspect, select, text

from bot.errors import DatabaseProblem
from bot.matches.model import Team
from bot.store import open_database, schema
from bot.store.checkup import check_database
from bot.store.sql import encode
from bot.store.sqlite import sqlite_path
from bot.store.tables import matches, metadata
from tests.support.databases import note, noted, opened


def from_the_future(db):
    db.execute(text("UPDATE alembic_version SET version_num = '9999'"))


def memo_columns(db):
    return [column["name"] for column in inspect(db).get_columns("memos")]


def keys_and_indexes(db):
    """What Alembic's comparison leaves out: primary keys, and the conditions of partial indexes."""
    found = inspect(db)
    return {
        name: (
            found.get_pk_constraint(name)["constrained_columns"],
            {
                index["name"]: {
                    option: str(value) for option, value in index.get("dialect_options", {}).items()
                }
                for index in found.get_indexes(name)
            },
        )
        for name in metadata.tables
    }


def test_the_migrations_are_numbered_without_a_gap():
    revisions = schema.known_revisions()
    assert revisions == [f"{number:04}" for number in range(1, len(revisions) + 1)]


async def test_the_migrations_give_exactly_the_declared_tables(url):
    def compare(db):
        context = MigrationContext.configure(db, opts={"compare_server_default": True})
        assert compare_metadata(context, metadata) == []
        migrated = keys_and_indexes(db)
        metadata.drop_all(db)
        metadata.create_all(db)
        assert migrated == keys_and_indexes(db)

    async with opened(url) as database:
        await database.write(compare)


async def test_an_upgrade_finds_the_open_matches_between_roles(url):
    stored = [("active", Team("Sun", role=71)), ("finished", Team("Sun", role=71)), ("active", Team("Sun"))]

    def as_before_0007(db):
        db.execute(text("DROP INDEX matches_by_role_guild"))
        db.execute(text("ALTER TABLE matches DROP COLUMN role_guild_id"))
        for number, (status, team) in enumerate(stored):
            row = {"id": number, "status": status, "body": encode(team)}
            db.execute(insert(matches).values(guild_id=5, channel_id=6, updated=0, revision=0, **row))
        migration = import_module("bot.store.migrations.versions.0007_role_matches")
        with Operations.context(MigrationContext.configure(db)):
            migration.upgrade()
        return db.scalars(select(matches.c.role_guild_id).order_by(matches.c.id)).all()

    async with opened(url) as database:
        assert await database.write(as_before_0007) == [5, None, None]


async def test_processes_that_start_together_set_up_one_database(url):
    for database in await asyncio.gather(*(open_database(url) for _ in range(3))):
        assert await database.read(schema.stored_revision) == schema.latest_revision()
        await database.close()


async def test_an_upgrade_keeps_the_data(url, next_release):
    async with opened(url) as database:
        await note(database, "kept")
    next_release()
    assert "older release" in await check_database(url)
    async with opened(url) as database:
        assert "colour" in await database.read(memo_columns)
    assert await noted(url) == "kept"


async def test_a_failed_upgrade_changes_nothing(url, next_release, monkeypatch):
    await noted(url)
    next_release(then='op.execute("DROP TABLE missing")')
    with pytest.raises(DatabaseProblem, match="missing"):
        await open_database(url)
    monkeypatch.undo()
    async with opened(url) as database:
        assert "colour" not in await database.read(memo_columns)


async def test_a_copy_is_taken_before_an_upgrade_and_only_then(
    sqlite_url, tmp_path, next_release, monkeypatch
):
    async with opened(sqlite_url) as database:
        await note(database, "before")
    await noted(sqlite_url)
    assert not list(tmp_path.glob("*before-upgrade*"))
    next_release()
    async with opened(sqlite_url) as database:
        await note(database, "after")
    monkeypatch.undo()
    assert await noted(f"{sqlite_url}.before-upgrade-from-{schema.latest_revision()}") == "before"


async def test_without_its_copy_there_is_no_upgrade(sqlite_url, tmp_path, next_release):
    await noted(sqlite_url)
    (tmp_path / f"factorline.db.before-upgrade-from-{schema.latest_revision()}").mkdir()
    next_release()
    with pytest.raises(DatabaseProblem, match="Can't copy"):
        await open_database(sqlite_url)
    assert "older release" in await check_database(sqlite_url)


async def test_a_newer_database_is_refused(url):
    async with opened(url) as database:
        await database.write(from_the_future)
    for attempt in (open_database, check_database):
        with pytest.raises(DatabaseProblem, match="newer Factorline"):
            await attempt(url)


@pytest.mark.parametrize("crashed", [False, True])
async def test_a_newer_file_is_left_byte_for_byte(sqlite_url, tmp_path, tmp_path_factory, crashed):
    folder = tmp_path_factory.mktemp("crashed") if crashed else tmp_path
    async with opened(sqlite_url) as database:
        await database.write(from_the_future)
        for suffix in ("", "-wal") if crashed else ():
            shutil.copy(f"{sqlite_path(sqlite_url)}{suffix}", folder)

    def data():
        return {path.name: path.read_bytes() for path in (*folder.glob("*.db"), *folder.glob("*-wal"))}

    before = data()
    with pytest.raises(DatabaseProblem, match="newer Factorline"):
        await open_database(f"sqlite:///{folder}/factorline.db")
    assert data() == before


async def test_a_file_that_is_no_database_is_refused_and_kept(sqlite_url):
    sqlite_path(sqlite_url).write_text("Shopping list\n" * 100)
    with pytest.raises(DatabaseProblem, match="not a database"):
        await open_database(sqlite_url)
    assert sqlite_path(sqlite_url).read_text() == "Shopping list\n" * 100
