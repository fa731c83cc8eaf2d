import pickle
from dataclasses import replace
from itertools import accumulate
from random import Random

import pytest

from rules import clanlines
from rules.clanlines.moves import Pass, Place, PlayMultiplier, Roll, Skip, read_move, read_square
from rules.clanlines.parts import DECK, Card, Off
from rules.clanlines.state import ROLLS, State
from rules.computer.clanlines import choose
from rules.computer.clans.advice import advise
from rules.computer.clans.reasons import Reason
from rules.computer.clans.review import review
from tests.support.clan_counts import useful_throws

FOUR_HIGH = "9x7 9x8 9x9 9x10 12x1"


def position(mine, hand=(), **changes):
    squares = tuple(map(read_square, mine.split()))
    state = replace(
        State.new(2, DECK), pieces=(squares + (Off.FRESH,) * (5 - len(squares)), (Off.FRESH,) * 5)
    )
    return replace(state.apply(Skip()).apply(Skip()), hands=(hand, ()), **changes)


@pytest.fixture(scope="module")
def game():
    rng, moves = Random(2), []
    state = start = clanlines.start(clanlines.deal({}, 2, rng))
    while not state.outcome and len(moves) < 50:
        moves.append(clanlines.throw(choose(state.view(state.to_move), "easy", rng.getrandbits(32)), rng))
        state = state.apply(moves[-1])
    return list(accumulate(moves, State.apply, initial=start)), moves, review(start, moves)


def test_a_review_of_a_whole_game_counts_every_throw(game):
    states, moves, found = game
    assert found.choices and pickle.loads(pickle.dumps(found)) == found
    for choice in found.choices:
        state, seat = states[choice.index], choice.seat
        assert (state.to_move, moves[choice.index]) == (seat, choice.played)
        assert choice.better in state.legal_moves() and choice.figures
    assert [throw.index for throw in found.throws] == [i for i, m in enumerate(moves) if isinstance(m, Roll)]
    for throw in found.throws[::5]:
        assert throw.odds == useful_throws(states[throw.index], moves[throw.index])


def test_it_judges_by_what_the_player_could_see():
    state = replace(position(FOUR_HIGH), hands=((), (Card.AGAIN,)))
    secrets = replace(state, deck=state.deck[::-1], hands=((), (Card.NUDGE,)))
    for roll in ROLLS:
        lucky, unlucky = (replace(roll, values=(roll.first.faces[i], roll.second.faces[2])) for i in (0, 4))
        one, other = review(state, [lucky]), review(secrets, [unlucky])
        assert [(c.better, c.gain, c.figures) for c in one.choices] == [
            (c.better, c.gain, c.figures) for c in other.choices
        ]


@pytest.mark.parametrize(
    ("state", "played", "better", "figures"),
    [
        (position(FOUR_HIGH), read_move("roll:low:low:1x2"), Roll, (Reason.THROWS, 6, 0)),
        (position(FOUR_HIGH, roll=(11, 9)), Pass(), Place, (Reason.WINS, 0, 0)),
        (
            position(FOUR_HIGH, (Card.MULTIPLIER,)),
            read_move("roll:high:high:7x7"),
            PlayMultiplier,
            (Reason.THROWS, 24, 6),
        ),
    ],
)
def test_it_finds_better_dice_a_better_square_and_a_card(state, played, better, figures):
    (choice,) = review(state, [played]).choices
    assert isinstance(choice.better, better)
    assert [(each.reason, each.better, each.played) for each in choice.figures] == [figures]


def test_bad_luck_is_not_called_a_bad_choice():
    found = review(position(FOUR_HIGH), [read_move("roll:high:high:7x7")])
    assert not found.choices and [(throw.odds, throw.was_useful) for throw in found.throws] == [(6, False)]


def test_on_an_empty_board_the_hint_picks_two_dice_of_a_kind_and_counts_nothing():
    advice = advise(position("").view(0))
    assert advice.move.first is advice.move.second and not advice.figures


@pytest.mark.parametrize("square", ["9x9", "9x10", "8x11", "12x7"])
def test_the_hint_builds_on_a_first_piece(square):
    assert str(advise(position(square).view(0)).move) == "roll:high:high"
