import pickle
from dataclasses import replace
from random import Random

import pytest

from rules import clanlines
from rules.clanlines.moves import (
    ChooseNumber,
    Leave,
    Pass,
    Place,
    PlayAgain,
    PlayMultiplier,
    PlayNudge,
    PlayRemove,
    Roll,
    Skip,
    read_square,
)
from rules.clanlines.parts import DECK, Card, Die, Off
from rules.clanlines.state import State
from rules.computer.clanlines import LEVELS, choose
from rules.computer.clans.advice import advise
from rules.computer.clans.odds import Goal
from rules.computer.clans.reasons import Reason
from rules.grid import Square

FOUR_HIGH = "9x7 9x8 9x9 9x10 12x1"
SCATTERED = "1x12 4x8 12x5 7x1 12x12"


def view(mine, theirs="", hand=(), **changes):
    def pieces(text):
        squares = tuple(map(read_square, text.split()))
        return squares + (Off.FRESH,) * (5 - len(squares))

    state = replace(State.new(2, DECK), pieces=(pieces(mine), pieces(theirs)))
    # Two turns that do nothing bring the mover's record of rows up to date.
    return replace(state.apply(Skip()).apply(Skip()), hands=(hand, ()), **changes).view(0)


@pytest.mark.parametrize(("seats", "squares"), [(2, "anywhere"), (4, "crossing")])
def test_the_levels_finish_a_game_with_legal_moves(seats, squares):
    rng = Random(seats)
    state = clanlines.start(clanlines.deal({"squares": squares}, seats, rng))
    if seats == 4:
        state = state.apply(Leave(3))
    while not state.outcome:
        move = choose(state.view(state.to_move), LEVELS[-1 - state.to_move], rng.getrandbits(32))
        assert move in state.legal_moves()
        state = state.apply(clanlines.throw(move, rng))
    assert state.outcome.reason == "five in a row"


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win(level):
    for state in (view(FOUR_HIGH, roll=(11, 9)), view("9x7 9x8 9x9 9x10 8x12", hand=(Card.NUDGE,))):
        assert all(state.apply(choose(state, level, seed)).outcome.winner == 0 for seed in range(5))


def test_chooses_the_dice_that_reach_its_line():
    assert choose(view("9x8 9x9 9x10"), "hard", 1) == Roll(Die.HIGH, Die.HIGH)
    assert choose(view("3x2 3x3 3x4"), "hard", 1) == Roll(Die.LOW, Die.LOW)


def test_takes_a_piece_from_a_rival_line():
    assert choose(view(SCATTERED, FOUR_HIGH, roll=(8, 9)), "hard", 1).square == Square(9, 8)


def test_blocks_the_gap_in_a_rival_line():
    move = choose(view(SCATTERED, "9x7 9x8 9x10 9x11 12x1", roll=(9, 9)), "hard", 1)
    assert isinstance(move, Place)


def test_does_not_break_its_own_line_for_a_useless_roll():
    state = view(FOUR_HIGH, roll=(1, 2))
    move = choose(state, "hard", 1)
    assert move == Pass() or move.piece == 4


@pytest.mark.parametrize(
    ("state", "played"),
    [
        (view(FOUR_HIGH, hand=(Card.MULTIPLIER,)), PlayMultiplier),
        (view(FOUR_HIGH, hand=(Card.AGAIN,), roll=(1, 2)), PlayAgain),
        (view("3x2 3x3 3x4 1x12 12x5", FOUR_HIGH, hand=(Card.REMOVE,), roll=(1, 1)), PlayRemove),
        (view("3x2 3x3 3x4 1x12 12x5", FOUR_HIGH, hand=(Card.NUDGE,), roll=(1, 1)), PlayNudge),
    ],
)
def test_plays_each_card_when_it_matters(state, played):
    assert isinstance(choose(state, "hard", 1), played)


def test_keeps_a_card_that_would_gain_nothing():
    assert not isinstance(choose(view(FOUR_HIGH, "1x1", (Card.REMOVE,), roll=(1, 2)), "hard", 1), PlayRemove)


def test_chooses_the_multiplier_that_wins():
    assert choose(view(FOUR_HIGH, lone_die=11, card_played=True), "hard", 1) == ChooseNumber(9)


def test_never_nudges_a_rival_into_a_win():
    state = view(SCATTERED, "9x7 9x8 9x9 9x10 8x11", (Card.NUDGE,), roll=(1, 1))
    assert all(state.apply(choose(state, level, 1)).outcome is None for level in LEVELS)


def test_advice_counts_the_throws_that_decide_the_choice_of_dice():
    advice = advise(view(FOUR_HIGH))
    (figures,) = advice.figures
    # High dice: 9 with 11, 10 or 7, either way round. Mixed dice: only 9 with 6.
    assert (str(advice.move), figures.goal, figures.better, figures.played) == (
        "roll:high:high",
        Goal.WIN,
        6,
        1,
    )
    assert figures.targets == (Square(9, 6), Square(9, 11))
    assert pickle.loads(pickle.dumps(advice)) == advice


def test_advice_after_the_roll_says_what_to_do():
    advice = advise(view(FOUR_HIGH, roll=(11, 9)))
    assert (advice.move, [each.reason for each in advice.figures]) == (Place(Square(9, 11), 4), [Reason.WINS])
