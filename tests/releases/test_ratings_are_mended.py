"""0.1.0 rated games in which someone had never moved. An upgrade mends that by itself."""

import json
import shutil
from functools import partial
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, insert, inspect, select

from bot.app import App
from bot.clock import MINUTE
from bot.matches import jobs as match_jobs
from bot.matches import ratings
from bot.matches.rows import matches, results
from bot.settings import Settings
from bot.store import jobs, schema, tables
from bot.store.jobs import JobKind
from tests.support.databases import patiently
from tests.support.shortcuts import finish, totals

HERE = Path(__file__).parent
SCHEMA_OF = {"0.1.0": "0001", "0.2.0": "0007"}
GUILD, ANN, BOB, CAT, _DAN = (
    (record := json.loads((HERE / "0.1.0/showing.json").read_text("utf-8")))["guild"],
    *record["people"],
)


def upgrade(db, revision):
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(schema.MIGRATIONS))
    command.upgrade(config, revision)


def copy(origin, db):
    upgrade(db, schema.stored_revision(origin))
    stored = MetaData()
    stored.reflect(origin, only=lambda name, _: name != "alembic_version")
    for table in stored.tables.values():
        if rows := origin.execute(select(table)).mappings().all():
            db.execute(insert(table), rows)
    return set(stored.tables)


@pytest.fixture(params=["sqlite", "postgres"])
def server(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


@pytest.fixture
async def upgraded(server, tmp_path):
    """Gives the application, started on what one release wrote and another then ran on."""
    apps = []

    async def start(written_by, last_run_by):
        url = f"sqlite:///{shutil.copy(HERE / written_by / 'factorline.db', tmp_path)}"
        engine = create_engine(url)
        with engine.begin() as origin:
            upgrade(origin, SCHEMA_OF[last_run_by])
            had = await patiently(server, partial(copy, origin)) if server else None
        engine.dispose()
        app = await App.open(Settings(database_url=server or url), lambda: app.now)
        app.now = record["now"]
        apps.append(app)
        if server:
            assert await app.database.read(tables_in_the_copy) == {*had, "alembic_version"}
        app.scheduler.staff(lane for lane in match_jobs.lanes(app) if lane.kind is JobKind.REBUILD_RATINGS)
        return app

    yield start
    for app in apps:
        await app.close()


def tables_in_the_copy(db):
    (name,) = (name for name in inspect(db).get_schema_names() if name.startswith("before_upgrade"))
    return set(inspect(db).get_table_names(name))


async def cats_record(app):
    return await app.read(lambda tx: results.record(tx.db, GUILD, "lineoffour", CAT))


async def is_waiting(app):
    return await app.read(lambda tx: jobs.count_overdue(tx.db, JobKind.REBUILD_RATINGS, float("inf")))


def finishing_times(tx):
    return {
        match_id: matches.load(tx.db, match_id).updated
        for match_id in tx.db.scalars(select(tables.matches.c.id)).all()
    }


@pytest.mark.parametrize("last_run_by", SCHEMA_OF)
async def test_a_win_against_someone_who_never_moved_is_unrated(upgraded, last_run_by):
    app = await upgraded("0.1.0", last_run_by)
    assert (await cats_record(app)).rating == 1606
    # Play may go on before the job has its turn.
    later = await app.write(lambda tx: finish(tx, ANN, BOB, guild=GUILD))
    before = await app.read(finishing_times)

    await app.scheduler.tick()
    record = await cats_record(app)
    assert (record.rating, record.rated_games, record.wins) == (1500, 0, 1)
    assert later.id in await app.read(lambda tx: results.rated_matches(tx.db, GUILD))
    assert await app.read(finishing_times) == before
    assert not await is_waiting(app)
    mended = await app.database.read(totals)
    await app.database.write(lambda db: ratings.rebuild(db, GUILD))
    assert await app.database.read(totals) == mended


async def test_ratings_that_are_right_are_not_rebuilt(upgraded, monkeypatch):
    app, rebuilt = await upgraded("0.2.0", "0.2.0"), []
    monkeypatch.setattr(ratings, "rebuild", lambda db, guild: rebuilt.append(guild))
    assert await is_waiting(app)
    await app.scheduler.tick()
    assert not rebuilt and not await is_waiting(app)


async def test_it_waits_for_an_erasure_to_end(upgraded):
    app = await upgraded("0.1.0", "0.1.0")
    await app.write(lambda tx: tx.schedule(JobKind.ERASE_USER, BOB))
    await app.scheduler.tick()
    assert (await cats_record(app)).rating == 1606
    await app.write(lambda tx: jobs.cancel(tx.db, JobKind.ERASE_USER, BOB))
    app.now += MINUTE
    await app.scheduler.tick()
    assert (await cats_record(app)).rating == 1500
