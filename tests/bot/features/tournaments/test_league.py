"""Leagues and round robins through the real services and jobs, without the cogs."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from sqlalchemy import select

from bot import limits
from bot.clock import DAY, HOUR, MINUTE
from bot.errors import Postponed, Refusal
from bot.features.account import privacy
from bot.features.account.servers import ServerChoices, update
from bot.features.tournaments import draw, league, news, views
from bot.features.tournaments.model import KNOCKOUT, LEAGUE, ROUND_ROBIN
from bot.matches.actions import lobby, referee
from bot.matches.model import Status
from bot.matches.rows import results
from bot.matches.timing import Tone
from bot.notices import thread_ration
from bot.store import tables
from tests.support.club import CHANNEL, GUILD, HOST, START, Club, actor
from tests.support.shortcuts import everything

SEASON = 28 * DAY


@pytest.fixture
async def club(migrated_url):
    async with Club(migrated_url) as club:
        yield club


def users(match):
    return [seat.user for seat in match.seats]


async def rate(club, ratings):
    def save(tx):
        for user, rating in ratings.items():
            results.save_record(tx.db, GUILD, "lineoffour", user, results.Record(rating, 25.0, 8.0))

    await club.app.write(save)


async def until_season(club, cup):
    await club.wait((await club.stored(cup)).seasons.next_start - club.now + 15 * MINUTE)


async def play_all(club, games=None):
    """The lower id wins."""
    for match in await club.in_play() if games is None else games:
        await club.finish(match, max(users(match)))
    await club.wait(2 * MINUTE)


def ranked_by(count, players):
    """By points, and then by the points of those they were taken from. `count` has each player's results."""
    points = {user: sum(count[user].values()) for user in players}
    merit = {
        user: (points[user], sum(got * points[other] for other, got in count[user].items()))
        for user in players
    }
    return [(user, points[user]) for user in sorted(players, key=merit.get, reverse=True)]


async def test_three_seasons_of_twenty_run_with_no_word_from_the_host(club):
    rng, cups, first = Random(5), club.app.tournaments, list(range(900_001, 900_021))
    leaver, erased, traveller, absent, joiner, other_joiner = (
        first[9],
        first[15],
        first[3],
        first[18],
        900_021,
        900_022,
    )
    await rate(club, {user: 2000 - 10 * place for place, user in enumerate(first)})
    cup = await club.open(LEAGUE, rng.sample(first, 20), start=False)
    expected = [
        set(first),
        {*first, joiner} - {leaver, traveller, absent},
        {*first, joiner, other_joiner} - {leaver, erased, absent},
    ]
    level_of, owed = {}, {}
    for season, players in enumerate(expected, start=1):
        await until_season(club, cup)
        tables_now = await club.divisions(cup, season)
        assert tables_now[0].created == pytest.approx(
            START + league.SIGN_UP + (season - 1) * SEASON, abs=MINUTE
        )
        level_of = {user: each.division.level for each in tables_now for user in each.entrants}
        assert level_of.keys() == players and max(len(each.entrants) for each in tables_now) <= 8
        if season == 1:
            assert [user for each in tables_now for user in each.entrants] == first
        else:
            assert level_of[joiner if season == 2 else other_joiner] == len(tables_now)
        # Nobody is lower than they earned, and only a free place lifts anyone higher.
        assert all(
            level_of[user] <= level for user, level in owed.items() if user in players and user != traveller
        )
        assert sum(level_of[user] < level for user, level in owed.items() if user in players) <= 4

        games, count = await club.in_play(), {user: {} for user in players}
        met = sorted(tuple(sorted(users(match))) for match in games)
        assert met == sorted(pair for each in tables_now for pair in combinations(sorted(each.entrants), 2))
        for number, match in enumerate(games):
            if number == len(games) // 2:
                await club.restart(down=HOUR)
            loser = absent if absent in users(match) else rng.choice([*users(match), None])
            if loser != absent:
                await club.finish(match, loser)
            elif match.waits_on != absent:
                await club.move(match)
            for user, other in (users(match), users(match)[::-1]):
                count[user][other] = 0.5 if loser is None else float(user != loser)
        await club.wait(4 * DAY)
        for each in await club.divisions(cup, season):
            table, level = ranked_by(count, each.entrants), each.division.level
            assert each.status is Status.FINISHED
            assert [(row.user, row.points) for row in draw.standings(each)] == table
            moving = 2 if len(table) >= 6 else 1
            for place, (user, _points) in enumerate(table):
                step = -1 if place < moving else 1 if place >= len(table) - moving else 0
                owed[user] = min(max(level + step, 1), len(tables_now))

        cups = club.app.tournaments
        if season == 1:
            await cups.withdraw(actor(leaver), cup)
            await cups.join(actor(joiner), cup)
            await club.choose(traveller, away=((club.now + 20 * DAY, club.now + 30 * DAY),))
        elif season == 2:
            await cups.join(actor(other_joiner), cup)
            assert await club.app.write(privacy.erase_some, erased)
        await club.restart(down=DAY)

    assert level_of[traveller] == owed_on_return(await club.divisions(cup, 1), traveller)
    assert str(erased) not in str(await club.app.database.read(everything))
    assert club.notes.told(news.TimedOut) == [absent]
    assert club.notes.told(news.TournamentEnded).count(HOST) == 3
    assert len(await club.app.tournaments.champions(GUILD, CHANNEL)) == 3
    assert CHANNEL not in club.notes.boards
    assert len(club.notes.in_channel()) <= 3 * (1 + 3) + 1


def owed_on_return(first_season, user):
    (table,) = [each for each in first_season if user in each.entrants]
    place = [row.user for row in draw.standings(table)].index(user)
    assert table.division.level == 1
    return 2 if place >= len(table.entrants) - 2 else 1


async def test_a_slow_game_holds_up_only_its_own_tables_last_word(club, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_AT_ONCE", 2)
    cup = await club.open(LEAGUE, [1, 2, 3])
    await club.wait(MINUTE)
    slow, *others = await club.in_play()
    await play_all(club, others)
    slow = await club.move(await club.move(slow))
    await club.choose(slow.waits_on, away=((club.now, club.now + SEASON - DAY),))
    await until_season(club, cup)

    (old,), (new,) = await club.divisions(cup, 1), await club.divisions(cup, 2)
    assert (old.status, list(old.in_play), len(new.entrants)) == (Status.ACTIVE, [slow.id], 3)
    assert await club.app.tournaments.champions(GUILD) == []
    assert max(Counter(user for match in await club.in_play() for user in users(match)).values()) == 2

    await play_all(club, [slow])
    assert [each.champions for each in await club.app.tournaments.champions(GUILD)] == [[1]]
    assert len(await club.in_play()) == 3


async def test_a_league_pauses_with_too_few_and_goes_on_by_itself(club):
    cup = await club.open(LEAGUE, [1, 2, 3])
    await club.wait(MINUTE)
    await play_all(club)
    await club.app.tournaments.withdraw(actor(3), cup)
    await club.wait(2 * SEASON)
    assert (await club.stored(cup)).seasons.paused == "too-few"
    assert sorted(club.notes.told(news.LeaguePaused)) == [1, 2, HOST]

    await club.app.tournaments.join(actor(4), cup)
    await club.wait(league.SIGN_UP + HOUR)
    assert [each.entrants for each in await club.divisions(cup, 2)] == [(1, 2, 4)]


async def test_a_league_pauses_in_a_channel_that_is_barred_and_lapses_if_it_never_starts(club):
    cup = await club.open(LEAGUE, [1, 2, 3], start=False)
    await club.app.write(update, GUILD, ServerChoices(remove_channel=CHANNEL))
    await club.wait(league.SIGN_UP + HOUR)
    assert (await club.stored(cup)).seasons.paused == "barred" and await club.in_play() == []
    await club.wait(limits.SIGN_UP_LIFE)
    assert (await club.stored(cup)).lapsed


async def test_whoever_made_no_move_sits_out_until_they_join_again(club):
    cup = await club.open(LEAGUE, [1, 2, 3, 4])
    await club.choose(4, away=((club.now, club.now + SEASON - HOUR),))
    await club.wait(MINUTE)
    await play_all(club, [match for match in await club.in_play() if 4 not in users(match)])
    for match in await club.in_play():
        if match.waits_on != 4:
            await club.move(match)
    await until_season(club, cup)
    assert (await club.stored(cup)).entrants == (1, 2, 3) and club.notes.told(news.LeftOut) == [4]


async def test_calling_a_league_off_cancels_every_divisions_games(club):
    cup = await club.open(LEAGUE, range(1, 10))
    await club.wait(5 * MINUTE)
    await club.app.tournaments.withdraw(actor(9), cup)
    await club.app.tournaments.call_off(actor(HOST), cup)
    await club.wait(2 * SEASON)
    assert await club.in_play() == [] and await club.divisions(cup, 2) == []
    assert sorted(club.notes.told(news.TournamentEnded)) == list(range(1, 10))


async def test_games_are_played_while_threads_are_rationed_and_the_channel_gets_one_message(club):
    await club.open(ROUND_ROBIN, range(1, 13))
    await club.wait(4 * MINUTE)
    games = await club.in_play()
    assert (len(games), club.notes.threads) == (66, thread_ration.THREADS)
    early, late, *_ = (match for match in games if match.has_no_board)
    await club.finish(early, users(early)[0])
    late = await club.move(late)
    await club.wait(20 * MINUTE)

    assert club.notes.threads == 65 and CHANNEL not in club.notes.boards
    settled = next(match for match in await club.in_play() if match.id == late.id)
    assert (settled.version, settled.parent, settled.turn.warned) == (late.version, CHANNEL, True)
    assert [len(each.users) for each in club.notes.in_channel() if each.stories[0].subject.shared] == [12]
    assert not any(each.due for each in club.notes.in_channel())


async def test_if_no_thread_ever_opens_a_player_is_still_warned_before_losing(club):
    club.notes.no_thread = Postponed(6 * HOUR)
    cup = await club.open(KNOCKOUT, [1, 2, 3])
    await club.wait(3 * DAY + HOUR)
    tones = [notice.tone for each in club.notes.in_channel() for _seen, notice in each.due]
    assert tones == [Tone.REMINDER, Tone.LAST_CALL] and club.notes.boards == []
    assert (await club.stored(cup)).games[0].settled == "no-show"


async def test_two_timeouts_withdraw_someone_who_has_moved_and_end_their_other_games(club):
    cup = await club.open(ROUND_ROBIN, [1, 2, 3, 4])
    await play_all(club, [match for match in await club.in_play() if 4 not in users(match)])
    for match in await club.in_play():
        while len(match.log) < 2 or match.waits_on != 4:
            match = await club.move(match)
        await club.wait(12 * HOUR)
    await club.wait(2 * DAY + HOUR)
    ended = await club.stored(cup)
    assert (ended.status, ended.withdrawn) == (Status.FINISHED, (4,))
    assert [each.settled for each in ended.games if 4 in each.players] == ["time", "time", "withdrawal"]


async def test_someone_who_leaves_the_server_is_withdrawn_at_once(club):
    cup = await club.open(ROUND_ROBIN, [1, 2, 3], clock="1h")
    (match,) = await club.in_play()
    await club.change(match, lambda tx, it: referee.left_server(tx, it, users(match)[0]))
    await club.wait(0)
    assert (await club.stored(cup)).withdrawn == (users(match)[0],)


async def test_a_knockouts_game_starts_once_its_players_are_known_and_the_best_meet_last(club):
    await rate(club, {user: 2000 - user for user in range(1, 9)})
    await club.open(KNOCKOUT, range(8, 0, -1))
    games = await club.in_play()
    assert [sorted(users(match)) for match in games] == [[1, 8], [4, 5], [2, 7], [3, 6]]
    await play_all(club, games[2:])
    assert [sorted(users(match)) for match in await club.in_play()] == [[1, 8], [4, 5], [2, 3]]


async def test_a_game_that_was_not_played_counts_in_no_record(club):
    cup = await club.open(ROUND_ROBIN, [1, 2, 3])
    for user in (2, 3):
        await club.app.tournaments.withdraw(actor(user), cup)
    assert (await club.stored(cup)).status is Status.FINISHED
    assert await club.app.database.read(lambda db: db.execute(select(tables.results)).all()) == []
    assert await club.app.read(views.titles_of, GUILD, 1) == []


async def test_a_round_robin_keeps_room_for_all_that_it_may_start(club, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_MATCHES", limits.GAMES_AT_ONCE + 10)
    cup = await club.open(ROUND_ROBIN, [1, 2, 3], start=False)
    with pytest.raises(Refusal, match="12 games for you at once"):
        await club.open(LEAGUE, [1])
    await club.app.tournaments.start(actor(HOST), cup)
    assert await club.app.read(lobby.has_room, 1, limits.OPEN_MATCHES - 2)
