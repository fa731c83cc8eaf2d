import pickle
from dataclasses import replace
from itertools import accumulate, product
from random import Random

import pytest

from rules import clanlines
from rules.clanlines.moves import Pass, Place, PlayMultiplier, Roll, Skip, read_move, read_square
from rules.clanlines.parts import DECK, Card, Off
from rules.clanlines.state import ROLLS, State
from rules.computer.clanlines import advise, choose
from rules.computer.clans.review import Figures, Reason, review
from rules.grid import Square

FOUR_HIGH = "9x7 9x8 9x9 9x10 12x1"
STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))


def position(mine, hand=(), **changes):
    squares = tuple(map(read_square, mine.split()))
    state = replace(
        State.new(2, DECK), pieces=(squares + (Off.FRESH,) * (5 - len(squares)), (Off.FRESH,) * 5)
    )
    return replace(state.apply(Skip()).apply(Skip()), hands=(hand, ()), **changes)


def in_line(state, seat):
    """The most pieces in any five squares in a row."""
    own = set(state.squares_of(seat))
    spans = (
        [Square(row + down * step, column + across * step) for step in range(first, first + 5)]
        for (row, column), (down, across), first in product(own, STEPS, range(-4, 1))
    )
    on_board = (span for span in spans if all(1 <= part <= 12 for part in (*span[0], *span[-1])))
    return max((len(own.intersection(span)) for span in on_board), default=0)


def useful_throws(state, roll):
    me, rival = state.to_move, 1 - state.to_move
    mine, theirs = in_line(state, me), in_line(state, rival)

    def useful(values):
        rolled = replace(state, card_played=True).apply(replace(roll, values=values))
        return any(
            in_line(after, me) > mine or (theirs >= 3 and in_line(after, rival) < theirs)
            for after in map(rolled.apply, rolled.legal_moves())
        )

    return sum(map(useful, product(roll.first.faces, roll.second.faces)))


@pytest.fixture(scope="module")
def game():
    rng, moves = Random(2), []
    state = start = clanlines.start(clanlines.deal({}, 2, rng))
    while not state.outcome and len(moves) < 50:
        moves.append(clanlines.throw(choose(state.view(state.to_move), "easy", rng.getrandbits(32)), rng))
        state = state.apply(moves[-1])
    return list(accumulate(moves, State.apply, initial=start)), moves, review(start, moves)


def test_every_claim_of_a_review_holds(game):
    states, moves, found = game
    assert found.choices and pickle.loads(pickle.dumps(found)) == found
    for choice in found.choices:
        state, seat = states[choice.index], choice.seat
        assert (state.to_move, moves[choice.index]) == (seat, choice.played)
        assert choice.better in state.legal_moves() and choice.figures
        for figures in choice.figures:
            pair = (choice.better, choice.played)
            if figures.reason is Reason.THROWS and isinstance(choice.better, Roll):
                assert [useful_throws(state, roll) for roll in pair] == [figures.better, figures.played]
            elif figures.reason in (Reason.LONGER_LINE, Reason.BREAKS_LINE) and not choice.shows_a_card:
                whose = seat if figures.rival is None else figures.rival
                assert [in_line(state.apply(move), whose) for move in pair] == [
                    figures.better,
                    figures.played,
                ]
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
        (position(FOUR_HIGH), read_move("roll:low:low:1x2"), Roll, Figures(Reason.THROWS, 6, 0)),
        (position(FOUR_HIGH, roll=(11, 9)), Pass(), Place, Figures(Reason.WINS)),
        (
            position(FOUR_HIGH, (Card.MULTIPLIER,)),
            read_move("roll:high:high:7x7"),
            PlayMultiplier,
            Figures(Reason.THROWS, 24, 6),
        ),
    ],
)
def test_it_finds_better_dice_a_better_square_and_a_card(state, played, better, figures):
    (choice,) = review(state, [played]).choices
    assert isinstance(choice.better, better) and choice.figures == (figures,)


def test_bad_luck_is_not_called_a_bad_choice():
    found = review(position(FOUR_HIGH), [read_move("roll:high:high:7x7")])
    assert not found.choices and [(throw.odds, throw.was_useful) for throw in found.throws] == [(6, False)]


def test_on_an_empty_board_the_hint_ties_the_two_choices_that_mirror_each_other():
    low, high, mixed = advise(position("").view(0)).dice
    assert [(each.roll, each.rank) for each in (low, high, mixed)] == [
        (ROLLS[0], 1),
        (ROLLS[2], 1),
        (ROLLS[1], 3),
    ]
    assert low.useful_next == pytest.approx(high.useful_next) and low.useful_next > mixed.useful_next


@pytest.mark.parametrize("square", ["9x9", "9x10", "8x11", "12x7"])
def test_the_hint_builds_on_a_first_piece(square):
    assert str(advise(position(square).view(0)).move) == "roll:high:high"
