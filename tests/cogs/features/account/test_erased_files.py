"""After an erasure, what is left in the folder of a SQLite database."""

import os

import pytest

from bot.clock import DAY, HOUR
from bot.store import copies
from tests.support.databases import files_holding


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


async def test_only_a_young_upgrade_copy_keeps_the_name(world, tmp_path):
    await world.tick()
    person, file = world.person("zebedee"), tmp_path / "factorline.db"
    await world.start("lineoffour", person, world.bob, style="emoji")
    young, old = (copies.upgrade_copy(file, revision) for revision in ("0005", "0003"))
    for copy, age in ((young, 30 * DAY - HOUR), (old, 30 * DAY)):
        copies.copy_sqlite(file, copy)
        os.utime(copy, (world.now - age,) * 2)
    assert files_holding(tmp_path, "zebedee") >= {young.name, old.name, "factorline.db-wal"}

    panel = (await person.slash("mydata")).message
    await person.tap("Erase my data…", panel)
    await person.tap("Yes, erase it all", panel)
    assert files_holding(tmp_path, "zebedee") == {young.name}

    world.now += 6 * HOUR
    await world.bot.beat()
    await world.tick()
    assert files_holding(tmp_path, "zebedee") == set()
