"""Who is paired with whom."""

from random import Random

import pytest

from bot import limits
from bot.app import App
from bot.clock import DAY
from bot.features.account import blocking
from bot.features.pairing import job, matching, requests, rows
from bot.features.pairing.model import Pool
from bot.matches.rows import matches, results
from bot.people import preferences
from bot.people.actor import Venue
from bot.settings import Settings
from tests.support import shortcuts
from tests.support.seeking import OpenDoors, seek

ME = 10


@pytest.fixture
async def app(migrated_url):
    app = await App.open(Settings(database_url=migrated_url), lambda: app.now, Random(0))
    app.now = 1000.0 * DAY
    app.employ_for(app.pairing.feature, OpenDoors())
    yield app
    await app.close()


def wait_as(tx, user, rating=1500, games=1, clock="3d", guild=1):
    """A request that nothing has looked at yet."""
    results.save_record(tx.db, guild, "lineoffour", user, results.Record(rating, 25.0, 8.0))
    requests.ask(tx, user, Venue(guild, 2), Pool("lineoffour", clock), games)


def opponents(found):
    return [user for match in found for user in match.people if user != ME]


async def test_near_ratings_come_first_and_only_from_the_same_server_and_clock(app):
    for user, rating in {1: 1900, 2: 1440, 3: 1520, 4: 1300}.items():
        await app.write(wait_as, user, rating)
    await app.write(lambda tx: [wait_as(tx, 5, clock="1d"), wait_as(tx, 6, guild=9)])
    assert opponents(await seek(app, ME, 3)) == [3, 2, 4]
    assert opponents(await seek(app, ME, 5)) == [1]


async def test_a_new_opponent_comes_before_a_slightly_nearer_one(app):
    await app.write(lambda tx: shortcuts.finish(tx, ME, 1, rated=False))
    await app.write(lambda tx: [wait_as(tx, 1), wait_as(tx, 2, 1600)])
    assert opponents(await seek(app, ME)) == [2]


async def test_two_people_never_get_a_game_that_they_are_playing_anywhere(app):
    elsewhere = await app.write(lambda tx: shortcuts.begin(tx, [ME, 1], guild=9, channel=8))
    await seek(app, 1, 5)
    assert await seek(app, ME, 5) == []
    await seek(app, 1, ladder="lineofsix")
    assert opponents(await seek(app, ME, ladder="lineofsix")) == [1]
    await app.write(shortcuts.resign, elsewhere, ME)
    assert len(await seek(app, ME, 5)) == 1
    assert await seek(app, ME, 5) == await seek(app, 1, 5) == []


async def test_asking_again_counts_the_games_that_were_found_before(app):
    await app.write(lambda tx: [wait_as(tx, user) for user in range(1, 5)])
    assert len(await seek(app, ME, 2)) == 2
    await app.pairing.stop(ME, 1, Pool("lineoffour", "3d"))
    assert len(await seek(app, ME, 3)) == 1


@pytest.mark.parametrize(("fussy", "other"), [(ME, 1), (1, ME)])
async def test_who_may_challenge_whom_holds_both_ways(app, fussy, other):
    await app.write(lambda tx: preferences.save_player(tx.db, fussy, preferences.Player(challenges="known")))
    await seek(app, 1)
    assert await seek(app, ME) == []
    await app.write(lambda tx: shortcuts.finish(tx, ME, 1, game="clanlines"))
    await app.write(blocking.block, fussy, other)
    assert await seek(app, ME) == []
    await app.write(blocking.unblock, fussy, other)
    await app.scheduler.tick()
    assert len(await app.read(lambda tx: matches.open_for(tx.db, ME))) == 1


async def test_nobody_is_given_more_than_their_limit_of_matches(app, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_MATCHES", 2)
    await app.write(lambda tx: [wait_as(tx, user) for user in range(1, 5)])
    await app.write(lambda tx: [shortcuts.begin(tx, [1, 50 + n], channel=n) for n in range(2)])
    found = opponents(await seek(app, ME, 5))
    assert len(found) == 2 and 1 not in found


async def test_resigning_at_once_brings_the_same_opponent_only_three_games_a_day(app):
    async def resign_all():
        resigned = 0
        while mine := await app.read(lambda tx: matches.open_for(tx.db, ME)):
            await app.write(shortcuts.resign, mine[0], ME)
            resigned += 1
            await app.scheduler.tick()
        return resigned

    await seek(app, 1)
    await seek(app, ME)
    assert await resign_all() == limits.PAIRINGS_A_DAY
    app.now += DAY
    await app.scheduler.tick()
    assert await resign_all() == limits.PAIRINGS_A_DAY


async def test_a_look_weighs_a_fixed_number_and_asks_discord_about_a_few(app, monkeypatch):
    class NothingShared:
        asked = 0

        async def channels_open_to(self, guild, user, channels):
            self.asked += 1
            return {3} if user == ME else {2}

    monkeypatch.setattr(matching, "NEAREST", 10)
    await app.write(lambda tx: [wait_as(tx, 100 + n, 1400 + 5 * n) for n in range(40)])
    usher = NothingShared()
    assert await app.pairing.ask(ME, Venue(1, 3), Pool("lineoffour", "3d"), 5, usher) == []
    assert usher.asked == 1 + job.MEMBERS_ASKED_ABOUT
    (mine,) = await app.read(lambda tx: rows.of_user(tx.db, ME))
    assert len(await app.read(matching.shortlist, mine)) <= 20


async def test_someone_who_stops_while_discord_is_asked_gets_no_game(app):
    class Slow(OpenDoors):
        async def channels_open_to(self, guild, user, channels):
            await app.pairing.stop(1, guild, Pool("lineoffour", "3d"))
            return set(channels)

    await seek(app, 1)
    assert await app.pairing.ask(ME, Venue(1, 2), Pool("lineoffour", "3d"), 1, Slow()) == []
