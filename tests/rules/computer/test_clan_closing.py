"""The computer in the last rounds of a short game."""

from dataclasses import replace
from random import Random

import pytest

from rules import clanlines
from rules.clanlines import read_move
from rules.clanlines.parts import Card
from rules.clanlines.standing import standing
from rules.computer.clanlines import LEVELS, choose
from rules.computer.clans.advice import advise
from rules.computer.clans.closing import standing_of
from rules.computer.clans.prospects import INDEX, SQUARES
from rules.computer.clans.reasons import Reason
from rules.computer.clans.review import review
from rules.computer.masks import mask
from rules.grid import Square
from tests.rules.clanlines.games import play, position


def last_turn(mine, theirs, hand=()):
    """Of the whole game. It is seat 1's."""
    return replace(play(position(theirs, mine), "skip"), rounds_left=1, hands=((), hand))


def test_it_counts_rows_as_the_rules_do():
    rng = Random(0)
    near_the_edges = [at for at in SQUARES if at.row < 5 and at.column in (1, 2, 3, 11, 12)]
    for count in [*range(6)] * 100:
        held = rng.sample(near_the_edges, count)
        assert standing_of(mask(INDEX[at] for at in held)) == standing(held)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_breaks_up_its_line_to_win_on_the_last_turn(level):
    state = play(last_turn("3x1 3x2 3x4 3x5 1x1", "9x1 9x2 11x8 11x9"), "2x1")
    assert all(state.apply(choose(state.view(1), level, seed)).outcome.winner == 1 for seed in range(5))


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_spends_a_card_that_wins_on_the_last_turn(level):
    state = play(last_turn("3x1 3x2 6x6 8x11 12x12", "9x1 9x2 9x3", (Card.REMOVE,)), "12x6")
    assert {str(choose(state.view(1), level, seed)) for seed in range(5)} == {"card:remove:9x2"}


def test_the_hint_lengthens_a_row_only_when_rows_count():
    state = play(last_turn("3x1 3x3 3x5 6x6 12x12", "9x1 9x2 9x3"), "5x6")
    (figures,) = advise(state.view(1)).figures
    assert (figures.reason, figures.better) == (Reason.LONGER_ROW, 2) and Square(6, 6) in figures.line
    assert Reason.LONGER_ROW not in [
        each.reason for each in advise(replace(state, rounds_left=None).view(1)).figures
    ]


def test_the_review_says_that_another_move_would_have_won():
    (choice,) = review(
        play(last_turn("3x1 3x2 6x6 8x11 12x12", "9x1 9x2"), "3x3"), [read_move("pass")]
    ).choices
    assert [each.reason for each in choice.figures] == [Reason.WINS_ON_ROWS]


def test_three_levels_play_a_short_game_out_and_it_can_be_reviewed():
    rng, moves = Random(1), []
    start = state = clanlines.start(clanlines.deal({"rounds": 2}, 3, rng))
    while not state.outcome:
        moves.append(clanlines.throw(choose(state.view(state.to_move), LEVELS[state.to_move], 0), rng))
        state = state.apply(moves[-1])
    assert state.turn == len(review(start, moves).throws) == 6
