from dataclasses import replace
from random import Random

import pytest

from rules import clanlines
from rules.clanlines.moves import Skip
from rules.clanlines.standing import standing
from rules.game import Outcome
from tests.rules.clanlines.games import SCATTERED, play, position, squares


def short(*seats, rounds=1, **more):
    return replace(position(*seats, **more), rounds_left=rounds)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_player_gets_that_many_turns(seats):
    state = clanlines.start(clanlines.deal({"rounds": 3}, seats, Random(0)))
    left = []
    while not state.outcome:
        left.append(state.rounds_left)
        state = state.apply(Skip())
    assert left == [3] * seats + [2] * seats + [1] * seats
    assert state.legal_moves() == []


def test_without_the_option_the_deal_is_as_it_was_and_no_round_is_the_last():
    setup = clanlines.deal({"rounds": None}, 2, Random(0))
    assert set(setup) == {"seats", "squares", "deck"}
    assert play(clanlines.start(setup), "skip " * 300).outcome is None


@pytest.mark.parametrize(
    ("mine", "theirs", "outcome"),
    [
        ("3x3 3x4 3x5", "8x8 9x9 8x1 9x1", Outcome(0, "longest row")),
        ("3x1 3x2 3x4 3x5", "8x8 9x9 10x10", Outcome(1, "longest row")),
        ("3x3 3x4 3x5 4x3 5x3", "8x8 9x9 10x10 8x9", Outcome(0, "more rows")),
        ("3x3 3x4", "8x8 8x9 9x9", Outcome(1, "more rows")),
        ("3x3 3x4 3x5 1x1 1x2", "8x8 9x7 10x6", Outcome(None, "equal rows")),
        ("3x3 6x6", "9x9", Outcome(0, "more rows")),
        ("", "9x9", Outcome(1, "longest row")),
        ("", "", Outcome(None, "equal rows")),
    ],
)
def test_the_longest_unbroken_row_wins_and_then_more_of_them(mine, theirs, outcome):
    assert play(short(mine, theirs), "skip skip").outcome == outcome


def test_the_winning_row_is_marked():
    assert set(play(short("3x3 3x4 3x5 9x9", "1x1"), "skip skip").winning_line) == squares("3x3 3x4 3x5")


def test_a_tie_for_the_lead_among_three_is_a_draw():
    assert play(short("1x1 1x2", "5x1 5x2", "9x9"), "skip skip skip").outcome == Outcome(None, "equal rows")


def test_five_in_a_row_still_win_at_once():
    state = play(short("3x1 3x2 3x3 3x4", "8x8", rounds=5), "3x5 place:3x5:E")
    assert state.outcome == Outcome(0, "five in a row")


def test_the_last_turn_has_both_rolls_of_roll_again():
    state = replace(short("1x2 1x3", SCATTERED), to_move=1, hands=((), ("again",)))
    state = play(state, "5x6 card:again place:5x6:A")
    assert state.outcome is None
    assert play(state, "5x4 place:5x4:B").outcome == Outcome(1, "longest row")


@pytest.mark.parametrize(
    "last_round", ["skip skip leave:2", "skip leave:2 skip", "leave:0 skip skip", "skip leave:0 skip skip"]
)
def test_those_still_in_get_their_turns_when_someone_leaves(last_round):
    *before, last = last_round.split()
    state = play(short("1x1 1x2 1x3", "5x1 5x2 5x3 5x4", "9x9"), " ".join(before))
    assert state.outcome is None
    assert play(state, last).outcome == Outcome(1, "longest row")


def test_a_row_does_not_wrap_round_the_edge():
    assert standing(squares("1x11 1x12 2x1")) == (2, 1)
