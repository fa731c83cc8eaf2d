import sys
from functools import partial

import pytest

from bot.store import open_database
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
