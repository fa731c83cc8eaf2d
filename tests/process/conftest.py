import logging
import sys
from functools import partial

import pytest

from bot.store import open_database
from tests.support.loopback.inside import bot_inside
from tests.support.loopback.server import Loopback


@pytest.fixture
def layout():
    """The stand-in's guilds, channels and shards. A module overrides this for more."""
    return {"channels": 2}


@pytest.fixture
async def discord(layout):
    if sys.platform != "linux":
        pytest.skip("these tests find the bot's workers in /proc")
    async with Loopback(**layout) as discord:
        yield discord


@pytest.fixture
async def database(migrated_url):
    database = await open_database(migrated_url)
    yield database
    await database.close()


@pytest.fixture
def start_bot(database, discord, database_url, tmp_path):
    settings = {"DATABASE_URL": database_url, "REQUESTS_PER_SECOND": 1000, "WARM_UP": "no"}
    return partial(discord.start_bot, tmp_path, **settings)


@pytest.fixture
def seed():
    return 0


@pytest.fixture
async def inside(discord, monkeypatch, migrated_url, workers, unused_tcp_port, seed, caplog):
    """The bot in this process, on SQLite if it is to be locked. Any logged error fails the test."""
    async with bot_inside(discord, monkeypatch, migrated_url, workers, unused_tcp_port, seed) as inside:
        yield inside
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(logging.Formatter().format, errors))
