from random import Random

import pytest
from msgspec.structs import replace

from bot.app import App
from bot.matches import changes, levels, turns
from bot.matches.actions import private
from bot.matches.model import Ending, Refit
from bot.people.actor import Actor, Venue
from bot.settings import Settings
from rules.lineoffour import read_move
from tests.support import shortcuts
from tests.support.games import FIRST_PLAYER_WINS

ANN, BOB = 11, 12


@pytest.fixture
async def app(migrated_url):
    app = await App.open(Settings(database_url=migrated_url), lambda: 1e9, Random(1))
    yield app
    await app.close()


def strength(tx, ladder="lineoffour", user=ANN):
    return levels.level_of(tx.db, user, ladder).fit.strength


def win(tx, match, **marks):
    def play_out(tx, match):
        match = replace(match, play=match.play.with_log(tuple(FIRST_PLAYER_WINS[:-1])), **marks)
        return turns.play(tx, match, read_move(FIRST_PLAYER_WINS[-1]))

    return changes.change(tx, match.id, play_out)


def begin(tx, **options):
    return shortcuts.begin(tx, [ANN, "auto"], **options)


async def test_a_win_raises_the_next_game_but_no_game_under_way_and_no_other_kind(app):
    def check(tx):
        first, beside = begin(tx), begin(tx)
        assert win(tx, first).result.refit == Refit(10, 24, first_win=True)
        assert (changes.load(tx, beside.id).strength, begin(tx).strength) == (10, 24)
        assert begin(tx, variant="six").strength == begin(tx, game="clanlines").strength == 10
        assert win(tx, beside).result.refit == Refit(24, 38)

    await app.write(check)


@pytest.mark.parametrize("help_taken", ["hinted", "took_back"])
async def test_a_win_with_help_does_not_raise_it(app, help_taken):
    def check(tx):
        win(tx, begin(tx), **{help_taken: True})
        assert strength(tx) == 10

    await app.write(check)


async def test_resigning_lowers_it_once_they_have_moved(app):
    def check(tx):
        assert shortcuts.resign(tx, begin(tx, moved=False), ANN).result.refit is None
        assert shortcuts.resign(tx, begin(tx), ANN).result.refit == Refit(10, 1)

    await app.write(check)


async def test_losing_to_three_clans_costs_half_as_much(app):
    def check(tx):
        match = shortcuts.begin(tx, [ANN, "auto", "auto", "auto"], game="clanlines")
        assert [seat.strength for seat in match.seats] == [None, 10, 10, 10]
        assert shortcuts.resign(tx, match, ANN).result.refit == Refit(10, 3)

    await app.write(check)


async def test_named_levels_and_closed_games_leave_it_alone(app):
    def check(tx):
        assert win(tx, shortcuts.begin(tx, [ANN, "easy"])).result.refit is None
        changes.change(tx, begin(tx).id, lambda tx, match: turns.cancel(match, Ending.IDLE))
        assert levels.level_of(tx.db, ANN, "lineoffour") == levels.Level()

    await app.write(check)


async def test_a_position_is_tried_again_at_ones_own_level_and_counts_for_nothing(app):
    def check(tx):
        win(tx, begin(tx))
        source = win(tx, begin(tx))
        again = private.start_from(tx, Actor(BOB, Venue(1, 2)), source.id, source.log[:2], None)
        assert (source.strength, again.strength) == (24, 10)
        assert win(tx, again).result.refit is None and strength(tx, user=BOB) == 10

    await app.write(check)
