import asyncio
import gc
import logging
import os
import shutil
import sys
import uuid
from urllib.parse import urlsplit

import asyncpg
import pytest

from bot.store import open_database
from bot.store.sqlite import sqlite_path
from tests.support import sharing
from tests.support.quick_bot import QuickFactorline
from tests.support.shared_workers import SharedWorkers
from tests.support.world import START, Simulator, World


def pytest_addoption(parser):
    parser.addoption(
        "--postgres", action="store_true", help="run the bot on the server in TEST_POSTGRES_URL, not SQLite"
    )


def pytest_configure(config):
    if config.getoption("--postgres") and not os.environ.get("TEST_POSTGRES_URL"):
        raise pytest.UsageError("--postgres needs TEST_POSTGRES_URL. Run the tests under .ci/with-postgres.")
    if hasattr(config, "workerinput"):
        config.pluginmanager.register(sharing)
    # Container images often forbid bytecode, and then each worker process would compile the project anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    # By default, much of the run would go on searching long-lived objects for garbage.
    gc.set_threshold(100_000, 10, 10)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, for the tests that wait. Each further one would load everything again."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def workers():
    shared = SharedWorkers()
    yield shared
    shared.close()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/factorline.db"


@pytest.fixture
def postgres_url():
    """A new, empty database on the server in TEST_POSTGRES_URL."""
    server = os.environ.get("TEST_POSTGRES_URL") or pytest.skip("TEST_POSTGRES_URL is not set")
    name = f"test_{uuid.uuid4().hex}"

    async def execute(statement):
        connection = await asyncpg.connect(server)
        await connection.execute(statement)
        await connection.close()

    # A loop of its own leaves the test's loop alone.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(execute(f"CREATE DATABASE {name}"))
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
        runner.run(execute(f"DROP DATABASE {name} WITH (FORCE)"))


@pytest.fixture
def database_url(request):
    return request.getfixturevalue("postgres_url" if request.config.getoption("--postgres") else "sqlite_url")


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """An SQLite database as the migrations leave it."""
    path = tmp_path_factory.mktemp("migrated") / "factorline.db"

    async def migrate():
        await (await open_database(f"sqlite:///{path}")).close()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(migrate())
    return path


@pytest.fixture
def migrated_url(database_url, migrated_file):
    """`database_url`, spared its migrations if it is a file that is not there yet."""
    if (path := sqlite_path(database_url)) and not path.exists():
        shutil.copy(migrated_file, path)
    return database_url


@pytest.fixture
def bot_type():
    return QuickFactorline


@pytest.fixture
def starts_at():
    return START


@pytest.fixture
def ids_from():
    """The simulator counts its ids up within a millisecond. The releases' fixtures have the first one's."""
    return 0.001


@pytest.fixture
async def world(migrated_url, workers, bot_type, starts_at, ids_from, caplog):
    """Fails its test on any logged error. A test that expects one calls `caplog.clear()`."""
    world = World(migrated_url, workers, bot_type)
    world.now = starts_at
    env = Simulator(await world.new_bot(), shard_count=1, settle_timeout=120, check_errors=False)
    env.backend.advance_clock(ids_from)
    await env.start()
    await world.furnish(env)
    yield world
    await env.shutdown()
    workers.stop_pondering()
    await world.app.database.close()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(logging.Formatter().format, errors))
