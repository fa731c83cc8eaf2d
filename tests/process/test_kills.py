import time
from random import Random

import pytest

from tests.support.loopback import audit, crashes, seeding


@pytest.fixture
def layout():
    return {"channels": crashes.CHANNELS}


async def test_kills_at_random_moments_lose_nothing(discord, database, start_bot):
    await crashes.kill_repeatedly(discord, database, start_bot, kills=3, rng=Random())


async def test_a_notice_cut_off_by_a_kill_is_sent_again_and_shows_once(discord, database, start_bot):
    channel = discord.channels[0]
    match = seeding.overdue(discord, seeding.played("clanlines", 6), channel, time.time())
    await seeding.add(database, match)
    held = discord.hold("POST /channels/*/messages")
    bot = await start_bot()
    await discord.until(lambda: held.struck)
    await bot.kill()
    held.end()

    await start_bot()
    assert audit.check_notices(discord, await audit.noticed(discord, database, [channel])) == [2]
