"""People who ask to be paired at the same moment, through two processes."""

import asyncio
from collections import Counter

import pytest

from bot.features.pairing import job, requests
from bot.features.pairing.model import Pool
from bot.matches.rows import matches
from bot.people.actor import Venue
from tests.support.seeking import seek


async def ask_at_once(apps, users, games, **wishes):
    await asyncio.gather(*(seek(apps[user % 2], user, games, **wishes) for user in users))
    return await apps[0].read(lambda tx: matches.open_in_server(tx.db, 1))


@pytest.mark.parametrize("clock", ["5m", "3d"])
async def test_two_people_get_one_game(apps, clock):
    (match,) = await ask_at_once(apps, [11, 12], 5, clock=clock)
    assert set(match.people) == {11, 12}


async def test_two_who_have_each_found_the_other_get_one_game(apps):
    both_found = asyncio.Barrier(2)

    class InStep:
        async def channels_open_to(self, guild, user, channels):
            await both_found.wait()
            return set(channels)

    asked = [
        await apps[0].write(requests.ask, user, Venue(1, 2), Pool("lineoffour", "3d"), 5) for user in (11, 12)
    ]
    async with asyncio.timeout(20):
        found = await asyncio.gather(*map(job.find_games, apps, [InStep()] * 2, asked))
    assert sorted(map(len, found)) == [0, 1]


async def test_in_a_crowd_nobody_gets_too_many_games_or_the_same_opponent_twice(apps):
    started = await ask_at_once(apps, range(11, 19), 2)
    assert len({frozenset(match.people) for match in started}) == len(started) >= 7
    assert max(Counter(user for match in started for user in match.people).values()) == 2
