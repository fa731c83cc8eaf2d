import asyncio
from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace
from sqlalchemy import delete, update

from bot.app import App
from bot.cli import main
from bot.errors import Refusal
from bot.features.account import privacy
from bot.matches import changes, ratings, turns
from bot.matches.model import Ending, Result
from bot.matches.rows import results
from bot.people import preferences
from bot.people.preferences import Server
from bot.settings import Settings
from bot.store import tables
from tests.support.shortcuts import agree_draw, begin, finish, resign, totals

ANN, BOB, CAT, DAN = 101, 102, 103, 104


@pytest.fixture
async def app(database_url):
    app = await App.open(Settings(database_url=database_url), lambda: 1e9, Random(1))
    yield app
    await app.close()


def gains(match):
    return {match.seats[seat].user: new - old for seat, (old, new) in match.result.ratings.items()}


async def records(app, user, guild=1):
    return await app.read(lambda tx: results.records_of(tx.db, guild, user))


async def test_an_upset_is_worth_more_than_an_expected_win(app):
    first, second, upset = await app.write(
        lambda tx: [gains(finish(tx, *pair)) for pair in ((ANN, BOB), (ANN, BOB), (BOB, ANN))]
    )
    assert first[ANN] == -first[BOB]
    assert 0 < second[ANN] < first[ANN] < upset[BOB]


@pytest.mark.parametrize("ranked", [(ANN, BOB, CAT), (ANN, BOB, CAT, DAN)])
async def test_with_more_players_a_better_place_gains_more_whatever_the_seat(app, ranked):
    def play(tx, guild, seated):
        match = begin(tx, seated, guild=guild, game="clanlines")
        for loser in ranked[:0:-1]:
            match = resign(tx, match, loser)
        return [gains(match)[user] for user in ranked]

    first, *others = await app.write(
        lambda tx: [play(tx, guild, seated) for guild, seated in enumerate(permutations(ranked), start=1)]
    )
    assert first == sorted(set(first), reverse=True)
    assert abs(sum(first)) <= 1
    assert all(other == first for other in others)


async def test_those_who_stayed_to_the_end_share_second_place(app):
    def play(tx):
        match = begin(tx, (ANN, BOB, CAT, DAN), game="clanlines")
        return changes.change(tx, match.id, lambda tx, old: turns.finish(old, Result(2, "five in a row")))

    gained = gains(await app.write(play))
    assert gained[ANN] == gained[BOB] == gained[DAN] < 0 < gained[CAT]


async def test_a_draw_is_a_loss_for_someone_who_had_left(app):
    match = await app.write(
        lambda tx: agree_draw(tx, resign(tx, begin(tx, (ANN, BOB, CAT), game="clanlines"), BOB))
    )
    gained = gains(match)
    assert gained[BOB] < 0 < gained[ANN] == gained[CAT]
    assert (await records(app, ANN))["clanlines"].draws == (await records(app, BOB))["clanlines"].losses == 1


async def test_each_server_and_game_is_rated_apart(app):
    apart = [{}, {"variant": "six"}, {"game": "clanlines"}, {"guild": 9}]
    played = await app.write(lambda tx: [finish(tx, ANN, BOB, **options) for options in apart])
    assert {match.result.ratings[0][0] for match in played} == {1500}
    assert set(await records(app, ANN)) == {"lineoffour", "lineofsix", "clanlines"}


def after_a_takeback(tx):
    match = begin(tx, (ANN, BOB))
    return resign(tx, changes.change(tx, match.id, lambda tx, old: replace(old, took_back=True)), BOB)


def after_one_move(tx):
    match = begin(tx, (ANN, BOB), moved=False)
    return changes.change(tx, match.id, lambda tx, old: turns.play(tx, old, old.state.legal_moves()[0]))


def with_ratings_off(tx):
    preferences.save_server(tx.db, 1, Server(ratings=False))
    return finish(tx, ANN, BOB)


UNRATED = {
    "by choice": lambda tx: finish(tx, ANN, BOB, rated=False),
    "nobody moved": lambda tx: finish(tx, ANN, BOB, moved=False),
    "one has yet to move": lambda tx: resign(tx, after_one_move(tx), BOB),
    "own dice": lambda tx: finish(tx, ANN, BOB, game="clanlines", own_dice=True),
    "computer": lambda tx: finish(tx, "easy", ANN),
    "a computer at the table": lambda tx: finish(tx, "easy", ANN, BOB, game="clanlines"),
    "takeback": after_a_takeback,
    "server": with_ratings_off,
    "cancelled": lambda tx: changes.change(
        tx, begin(tx, (ANN, BOB)).id, lambda tx, match: turns.cancel(match, Ending.MODERATOR)
    ),
}


@pytest.mark.parametrize("why", UNRATED)
async def test_what_is_unrated(app, why):
    match = await app.write(UNRATED[why])
    assert not match.result.rated and not match.result.ratings
    assert all((each.rating, each.rated_games) == (1500, 0) for each in (await records(app, ANN)).values())


async def test_a_result_counts_once_when_both_resign_together(app):
    match = await app.write(lambda tx: begin(tx, (ANN, BOB)))
    outcomes = await asyncio.gather(
        *(app.write(lambda tx, user=user: resign(tx, match, user)) for user in (ANN, BOB)),
        return_exceptions=True,
    )
    await app.write(changes.change, match.id, lambda tx, match: replace(match, board=5))
    assert sum(isinstance(outcome, Refusal) for outcome in outcomes) == 1
    assert (await records(app, ANN))["lineoffour"].rated_games == 1


async def test_a_result_is_undone_with_the_transaction_that_ended_its_match(app):
    match = await app.write(lambda tx: begin(tx, (ANN, BOB)))

    def fail(tx):
        resign(tx, match, BOB)
        raise Refusal

    with pytest.raises(Refusal):
        await app.write(fail)
    assert await records(app, ANN) == {}


def mixed_history(tx):
    rng = Random(2)
    for _ in range(12):
        size = rng.choice((2, 2, 3, 4))
        finish(tx, *rng.sample((ANN, BOB, CAT, DAN), size), game="clanlines", rated=rng.random() < 0.8)
    # These end in the other order than they began.
    slow, quick = begin(tx, (ANN, BOB), channel=3), begin(tx, (BOB, CAT), channel=4)
    resign(tx, quick, BOB)
    agree_draw(tx, slow)
    finish(tx, "easy", CAT, guild=None)
    finish(tx, "hard", BOB)
    with_ratings_off(tx)


@pytest.mark.parametrize("erased", [(), (BOB, CAT)])
async def test_ratings_are_rebuilt_to_the_same_values(app, erased):
    await app.write(mixed_history)
    await app.write(lambda tx: [privacy.erase_some(tx, user) for user in erased])
    before = await app.database.read(totals)
    await app.database.write(lambda db: [ratings.rebuild(db, guild) for guild in (None, 1)])
    assert await app.database.read(totals) == before


async def test_the_command_mends_damaged_totals(app, database_url, monkeypatch, tmp_path, capsys):
    await app.write(mixed_history)
    before = await app.database.read(totals)
    await app.database.write(lambda db: db.execute(update(tables.records).values(rating=0, mu=0)))
    await app.database.write(lambda db: db.execute(delete(tables.rivals)))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", database_url)

    assert await asyncio.to_thread(main, ["rebuild-ratings"]) == 0
    assert "from 17 matches" in capsys.readouterr().out
    assert await app.database.read(totals) == before
