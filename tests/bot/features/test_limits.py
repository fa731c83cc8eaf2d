"""Whatever one person can grow has a limit."""

from contextlib import contextmanager
from functools import partial
from random import Random

import pytest

from bot import limits
from bot.app import App
from bot.clock import DAY, HOUR, MINUTE
from bot.errors import Refusal
from bot.features.account import privacy, rows
from bot.features.account.players import PlayerChoices
from bot.features.classes import members
from bot.features.classes.setting import Wanted
from bot.features.tournaments import privacy as tournament_privacy
from bot.games.lineoffour.options import LineOptions
from bot.matches import changes, turns
from bot.matches.actions import challenges, joining, lobby, teams
from bot.matches.actions.challenges import Terms
from bot.matches.game.registry import GAMES
from bot.matches.model import Ending, Options, Seat
from bot.people.actor import Actor, Venue
from bot.settings import Settings
from bot.store import tables
from bot.store.jobs import Job, JobKind
from tests.support.shortcuts import everything

HERE = Venue(1, 2)
ANN, BOB, CAT, DAN = (Actor(user, HERE) for user in range(101, 105))


@pytest.fixture
async def app(migrated_url):
    app = await App.open(Settings(database_url=migrated_url), lambda: app.now, Random(1))
    app.now = 1.8e9
    yield app
    await app.close()


@pytest.fixture
def one_match(monkeypatch):
    monkeypatch.setattr(limits, "OPEN_MATCHES", 1)


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code


async def invite(app, host, *guests, game="clanlines", seats=None):
    seats = seats or [Seat(host.user), *(Seat(guest.user, accepted=False) for guest in guests)]
    wanted = challenges.Challenge(game, seats, Options(), GAMES[game].options_type())
    return await app.write(challenges.issue, wanted, Venue(1, host.user), host.user)


async def act(app, match, action, who, **more):
    return await app.write(changes.change, match.id, partial(action, user=who.user, **more))


async def has_room(app, who):
    return await app.read(lobby.has_room, who.user)


async def open_tournament(app, host=ANN):
    return (await app.tournaments.open(host, "lineoffour", "knockout", Terms(), {})).tournament.id


async def team_table(app):
    return await invite(app, ANN, game="lineoffour", seats=teams.seats_for(GAMES["lineoffour"], HERE, []))


async def stored(app, table):
    return (await app.database.read(lambda db: everything(db, table)))[table.name]


async def test_an_invitation_counts_once_it_is_sent_or_accepted(app, one_match):
    three = await invite(app, ANN, BOB, CAT)
    two = await invite(app, DAN, BOB)
    assert await has_room(app, BOB) and not await has_room(app, ANN)
    await act(app, three, lobby.accept, BOB)
    with refused("too-many-matches"):
        await act(app, two, lobby.accept, BOB)
    assert (await act(app, three, lobby.accept, CAT)).play


async def test_a_seat_at_a_table_counts_until_it_is_given_up(app, one_match):
    first, second = await invite(app, ANN), await invite(app, CAT)
    await act(app, first, lobby.join, BOB)
    with refused("too-many-matches"):
        await act(app, second, lobby.join, BOB)
    await act(app, first, lobby.back_out, BOB)
    await act(app, second, lobby.join, BOB)


async def test_crossed_invitations_need_room_for_only_one(app, one_match):
    def challenge(tx, host, guest):
        seats = [Seat(host.user), Seat(guest.user, accepted=False)]
        wanted = challenges.Challenge("lineoffour", seats, Options(), LineOptions())
        return challenges.issue(tx, wanted, HERE, host.user)

    theirs = await app.write(challenge, ANN, BOB)
    await app.write(challenge, BOB, ANN)
    assert (await act(app, theirs, lobby.accept, BOB)).play


async def test_a_side_counts_once_and_its_rematch_leaves_out_whoever_is_full(app, one_match):
    match = await team_table(app)
    one, other = (seat.team.key for seat in match.seats)
    for who, key in ((ANN, one), (BOB, one), (BOB, other), (CAT, other)):
        await act(app, match, joining.join, who, key=key)
    assert not await has_room(app, BOB)
    await app.write(changes.change, match.id, lambda tx, match: turns.cancel(match, Ending.MODERATOR))
    await invite(app, BOB)
    again = await app.write(challenges.rematch, match.id, ANN.user, HERE)
    assert set(again.people) == {ANN.user, CAT.user}


async def test_a_tournament_keeps_one_place_from_sign_up_to_the_end(app, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_MATCHES", 2)
    cup, players = await open_tournament(app, DAN), (ANN, BOB, CAT)
    for who in players:
        await app.tournaments.join(who, cup)
    await app.tournaments.start(DAN, cup)
    # Two are at a board, and one has a bye.
    second = await open_tournament(app, DAN)
    for who in players:
        await app.tournaments.join(who, second)
        assert not await has_room(app, who)
    await app.tournaments.call_off(DAN, cup)
    assert all([await has_room(app, who) for who in players])


async def test_a_roll_call_keeps_a_place(app, one_match):
    group = (await app.classes.create(ANN, "Maths")).group
    await app.classes.join(BOB, group.id)
    call = await app.classes.open_roll_call(ANN, group.id, "lineoffour", "1d", by_level=False)
    for is_present in (True, True, False):
        await app.classes.attend(BOB, call.games.id, is_present=is_present)
        assert await has_room(app, BOB) != is_present


async def test_tournaments_that_are_called_off_count_for_a_day(app):
    for _ in range(limits.TOURNAMENTS_A_DAY):
        await app.tournaments.call_off(ANN, await open_tournament(app))
    with refused("too-many-tournaments"):
        await open_tournament(app)
    await open_tournament(app, BOB)
    app.now += DAY
    await open_tournament(app)


async def test_a_host_is_erased_from_many_tournaments_in_batches(app, monkeypatch):
    monkeypatch.setattr(tournament_privacy, "BATCH", 2)
    for _ in range(5):
        await app.tournaments.call_off(ANN, await open_tournament(app))
    await open_tournament(app)
    left = []
    while not await app.write(privacy.erase_some, ANN.user):
        left.append(sum(row.user_id == ANN.user for row in await stored(app, tables.entrants)))
    assert left == [3, 1]
    (alias,) = {row.user_id for row in await stored(app, tables.entrants)}
    assert alias != ANN.user
    assert not any(f'"host":{ANN.user}' in row.body for row in await stored(app, tables.tournaments))


async def test_a_servers_tournaments_are_erased_in_batches(app):
    for _ in range(3):
        await open_tournament(app)
    left = []
    while not await app.database.write(lambda db: rows.forget_some_of_server(db, HERE.guild, 2)):
        left.append(len(await stored(app, tables.tournaments)))
    assert left == [1, 0] and not await stored(app, tables.entrants)


async def test_holidays_are_limited_but_a_new_date_or_coming_back_is_never_refused(app, monkeypatch):
    monkeypatch.setattr(limits, "HOLIDAYS_A_YEAR", 2)

    async def away(until):
        app.now += MINUTE
        return (await app.account.change_settings(ANN, PlayerChoices(away_until=until))).player.away

    for until in ("2 days", "off", "2 days", "3 days", "4 days", "off"):
        spans = await away(until)
    assert [end - start for start, end in spans] == [MINUTE, 3 * MINUTE]
    with refused("away-too-often"):
        await away("2 days")
    app.now += 365 * DAY + HOUR
    assert len(await away("2 days")) == 1


async def test_homework_that_is_gone_leaves_no_reminder_behind(app):
    group = (await app.classes.create(ANN, "Maths")).group
    _, first = await app.classes.set_homework(ANN, group.id, Wanted("7"))
    _, second = await app.classes.set_homework(ANN, group.id, Wanted("8"))
    await app.classes.withdraw_homework(ANN, first.id)
    assert {job.subject for job in await stored(app, tables.jobs)} == {second.id}
    await app.classes.close(ANN, group.id)
    app.now += 30 * DAY
    await app.write(members.tidy, Job(JobKind.CLASS_TIDY, group.id, None, 0))
    assert not await stored(app, tables.jobs)
