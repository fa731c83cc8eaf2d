from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import AmbiguousMove, MalformedMove, MalformedPosition, RulesError, WrongProduct
from rules.lineoffour import Cover, Opening, SetMarker, State, Swap, read_move
from rules.lineoffour.position import read_position, write_position
from rules.lineoffour.state import Why
from rules.lineoffour.typed import understand
from tests.rules.lineoffour.games import play
from tests.rules.refusals import refused
from tests.rules.strategies import seeded, typed_text

ON_2_AND_4 = play(State(), "2x4")
SPLIT = State(opening=Opening.SPLIT)
EMPTY = "." * 36


@pytest.mark.parametrize("text", ["4x7", "7 × 4", "4*7", "4 7", "4,7", "4X7", "4x7=28", "28"])
def test_a_move_is_read_as_people_type_it(text):
    assert understand(ON_2_AND_4, text) == Cover(4, 7)


def test_a_lone_digit_sets_the_first_marker_of_a_split_opening():
    assert understand(SPLIT, "4") == SetMarker(4)
    assert understand(play(SPLIT, "4"), "4") == Cover(1, 4)


def test_swap_is_a_word():
    assert understand(ON_2_AND_4, " Swap ") == Swap()


def test_a_product_that_names_two_moves_asks_which():
    with pytest.raises(AmbiguousMove) as raised:
        understand(ON_2_AND_4, "12")
    assert raised.value.candidates == (Cover(2, 6), Cover(3, 4))


def test_a_wrong_product_is_corrected_and_is_no_move():
    with pytest.raises(WrongProduct, match="28"):
        understand(ON_2_AND_4, "4x7=27")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("11", Why.NOT_ON_BOARD),
        ("8", Why.NUMBER_COVERED),
        ("81", Why.OUT_OF_REACH),
        ("2x12", Why.NOT_A_DIGIT),
    ],
)
def test_a_number_that_names_no_move_says_why(text, reason):
    with refused(reason):
        understand(ON_2_AND_4, text)


@pytest.mark.parametrize("state", [ON_2_AND_4, SPLIT])
def test_nonsense_is_refused_without_being_quoted(state):
    with pytest.raises(MalformedMove) as raised:
        understand(state, "@everyone " * 600)
    assert "everyone" not in str(raised.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (EMPTY, "two markers"),
        ("... 0 0", "3 cells"),
        ("?" * 36 + " 0 0", "each cell"),
        (f"{EMPTY} 0 10", "each marker"),
        (f"{EMPTY} 0 0 1,2,3", "36 products"),
        (f"{EMPTY} 4 7", "not covered"),
        (f"XX{EMPTY[2:]} 1 2", "2 X and 0 O"),
        (f"X{EMPTY[1:]} 0 1", "both markers"),
        (f"X{EMPTY[1:]} 4 7", "make 28"),
        (f"XXXX..OOO.O.{EMPTY[12:]} 1 7", "before the last move"),
    ],
)
def test_an_impossible_position_names_its_fault(text, cause):
    with pytest.raises(MalformedPosition, match=cause):
        read_position(text)


@seeded(200)
@given(st.sampled_from([State(), SPLIT, play(SPLIT, "4"), ON_2_AND_4]), typed_text("swap"))
def test_any_text_gives_a_move_or_a_typed_error(state, text):
    with suppress(MalformedMove):
        assert read_move(str(read_move(text))) == read_move(text)
    with suppress(RulesError):
        move = understand(state, text)
        state.apply(move)
        assert move in state.legal_moves()


NEAR_POSITIONS = st.builds(
    "{} {} {} {}".format,
    st.text(".XO", max_size=8).map(lambda cells: cells.ljust(36, ".")),
    st.integers(0, 3),
    st.integers(0, 9),
    st.just("") | typed_text(),
)


@seeded(200)
@given(typed_text(EMPTY) | NEAR_POSITIONS)
def test_any_text_gives_a_position_or_a_typed_error(text):
    try:
        state = read_position(text)
    except MalformedPosition:
        return
    assert read_position(write_position(state)) == state


@pytest.mark.parametrize(
    ("label", "move"),
    [("marker on 4", "4"), ("4 × 7 = 28", "4x7"), ("4 × 7", "4x7"), ("swap", "swap"), ("“Swap.”", "swap")],
)
def test_the_label_of_a_suggestion_names_its_move(label, move):
    for opening in Opening:
        assert str(understand(State(opening=opening), label)) == move
