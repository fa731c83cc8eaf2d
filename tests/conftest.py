import logging

import pytest
import simcord

from bot.workers import Workers
from tests.support.world import World


@pytest.fixture(scope="session")
def workers():
    """Real worker processes, shared since each takes a moment to start."""
    shared = Workers(deep_processes=1)
    yield shared
    shared.close()


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path}/factorline.db"


@pytest.fixture
async def world(database_url, workers, caplog):
    """Fails its test on any logged error. A test that expects one calls `caplog.clear()`."""
    world = World(database_url, workers)
    env = simcord.Env(await world.new_bot(), shard_count=1, settle_timeout=120, check_errors=False)
    await env.start()
    await world.furnish(env)
    yield world
    await env.shutdown()
    await world.app.database.close()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(logging.Formatter().format, errors))
