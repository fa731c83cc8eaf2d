from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.clanlines import read_move
from rules.clanlines.parts import Die, on_board
from rules.clanlines.refusals import Why
from rules.clanlines.typed import (
    understand_faces,
    understand_nudge,
    understand_piece,
    understand_place,
    understand_squares,
)
from rules.errors import AmbiguousMove, MalformedMove, RulesError, WrongProduct
from rules.grid import Direction
from tests.rules.clanlines.games import SCATTERED, play, position
from tests.rules.refusals import refused
from tests.rules.strategies import seeded, typed_text

FIRST_ROLL = play(position(), "3x7")
ALL_ON = play(position(SCATTERED), "3x7")
BOTH_MINE = play(position("3x7 7x3"), "3x7")


def candidates(understand, *arguments):
    with pytest.raises(AmbiguousMove) as raised:
        understand(*arguments)
    return [str(move) for move in raised.value.candidates]


@pytest.mark.parametrize(
    "text", ["7x3", "7 × 3 = 21", "7,3", "r7c3", "Row 7, column 3", "Row 7, column 3 = 21", "“7–3”"]
)
def test_a_square_is_its_row_then_its_column(text):
    assert str(understand_place(FIRST_ROLL, text)) == "place:7x3:A"


def test_a_product_names_a_square_only_if_one_in_reach_shows_it():
    assert str(understand_place(ALL_ON, "21", "B")) == "place:7x3:B"
    assert candidates(understand_place, FIRST_ROLL, "21") == ["place:3x7:A", "place:7x3:A"]
    with pytest.raises(MalformedMove, match="22"):
        understand_place(FIRST_ROLL, "22")


def test_a_wrong_product_is_corrected():
    with pytest.raises(WrongProduct, match="21"):
        understand_place(FIRST_ROLL, "3x7=24")


@pytest.mark.parametrize(
    "text", ["C", " c ", "piece C", "5x5", "“C”.", "C, on row 5, column 5", "row 5, column 5"]
)
def test_a_piece_is_named_by_its_letter_or_its_square(text):
    assert str(understand_place(ALL_ON, "7x3", text)) == "place:7x3:C"


def test_with_five_on_the_board_it_asks_which_piece():
    assert candidates(understand_place, ALL_ON, "3x8") == [f"place:3x8:{piece}" for piece in "BCDE"]


def test_any_waiting_pieces_letter_means_the_next_of_its_kind():
    assert str(understand_place(FIRST_ROLL, "3x7", "E")) == "place:3x7:A"
    returning = play(position("off"), "3x7")
    with refused(Why.BRING_ON):
        returning.apply(understand_place(returning, "3x7", "E"))


def test_the_label_of_a_waiting_piece_names_it():
    assert str(understand_place(FIRST_ROLL, "3x7", "A, waiting")) == "place:3x7:A"


def test_a_nudge_needs_its_square_only_when_two_were_rolled():
    assert str(understand_nudge(ALL_ON, Direction.UP)) == "nudge:3x7:up"
    assert str(understand_nudge(BOTH_MINE, Direction.UP, "7x3")) == "nudge:7x3:up"
    assert candidates(understand_nudge, BOTH_MINE, Direction.UP) == ["nudge:3x7:up", "nudge:7x3:up"]


@pytest.mark.parametrize("text", ["3 5", "35", "3,5", "9 5", "95"])
def test_an_ordinary_die_stands_in_for_a_high_one_with_six_added(text):
    assert understand_faces(Die.HIGH, Die.LOW, text).values == (9, 5)


@pytest.mark.parametrize("high", Die.HIGH.faces)
def test_a_face_that_only_the_high_die_has_is_its_face_in_either_order(high):
    for low in Die.LOW.faces:
        for text in (f"{low} {high}", f"{high} {low}"):
            assert understand_faces(Die.HIGH, Die.LOW, text).values == (high, low)
            assert understand_faces(Die.LOW, Die.HIGH, text).values == (low, high)


@pytest.mark.parametrize(
    ("understand", "arguments", "reason"),
    [
        (understand_place, (position(), "3x7"), Why.ROLL_FIRST),
        (understand_place, (FIRST_ROLL, "13x1"), Why.OFF_THE_BOARD),
        (understand_place, (FIRST_ROLL, "4x7"), Why.NOT_ROLLED),
        (understand_place, (ALL_ON, "7x3", "F"), Why.NO_SUCH_PIECE),
        (understand_place, (ALL_ON, "7x3", "8x8"), Why.NO_SUCH_PIECE),
        (understand_nudge, (FIRST_ROLL, Direction.UP), Why.NOTHING_TO_NUDGE),
        (understand_faces, (Die.LOW, Die.LOW, "7 1"), Why.BAD_FACE),
        (understand_faces, (Die.HIGH, Die.LOW, "9 8"), Why.BAD_FACE),
        (understand_faces, (Die.HIGH, Die.LOW, "3 13"), Why.BAD_FACE),
        (understand_place, (ALL_ON, "7x3", "A, B"), Why.NO_SUCH_PIECE),
    ],
)
def test_a_refusal_gives_its_reason(understand, arguments, reason):
    with refused(reason):
        understand(*arguments)


STATES = st.sampled_from([position(), FIRST_ROLL, ALL_ON, BOTH_MINE])
TEXT = typed_text("row", "r", "c", "piece", "A", "e", "3x7")


@seeded(200)
@given(STATES, TEXT, st.none() | TEXT)
def test_any_text_gives_a_value_or_a_typed_error(state, text, piece):
    with suppress(RulesError):
        assert all(map(on_board, understand_squares(text, state.targets())))
    with suppress(RulesError):
        assert understand_piece(state, text) in range(5)
    with suppress(RulesError):
        assert understand_place(state, text, piece).square in state.targets()
    with suppress(RulesError):
        assert on_board(understand_nudge(state, Direction.UP, text).square)
    with suppress(RulesError):
        high, low = understand_faces(Die.HIGH, Die.LOW, text).values
        assert 1 <= low <= 6 < high <= 12


BEGINNINGS = st.sampled_from(
    ["roll:high:low", "place:3x7", "place", "nudge", "choose", "leave", "card:multiplier:low", "card:remove"]
)
WORDS = st.lists(TEXT | st.sampled_from(["A", "up", "-1"]), max_size=2)


@seeded(200)
@given(TEXT | st.builds(lambda first, rest: ":".join([first, *rest]), BEGINNINGS, WORDS))
def test_any_notation_gives_a_move_or_a_typed_error(notation):
    with suppress(MalformedMove):
        move = read_move(notation)
        for state in (position(SCATTERED, hand="multiplier remove nudge"), ALL_ON):
            with suppress(RulesError):
                assert state.apply(move) == state.apply(read_move(str(move)))
