from random import Random

import pytest

from rules import lineoffour
from rules.game import Outcome
from rules.lineoffour import Cover, Opening, SetMarker, State, Swap
from rules.lineoffour.board import STANDARD_BOARD
from rules.lineoffour.state import Why
from tests.rules.lineoffour.games import drawn, play
from tests.rules.refusals import refused

SPLIT, SWAP = State(opening=Opening.SPLIT), State(opening=Opening.SWAP)
ALL_BUT_THE_FIRST = ".XOOXX OOXXOO XXOOXX OOXXOO XXOOXX OOXXOO"


def test_the_board_holds_each_product_once_in_rising_order():
    assert len(STANDARD_BOARD) == 36
    assert STANDARD_BOARD[12:24] == (15, 16, 18, 20, 21, 24, 25, 27, 28, 30, 32, 35)


def test_a_scrambled_board_has_the_same_numbers_and_stays_fixed():
    state = lineoffour.start(lineoffour.deal({"board": "scrambled"}, 2, Random(1)))
    assert state.board != tuple(sorted(state.board)) == STANDARD_BOARD
    after = play(state, "4x7")
    assert (after.board, after.cells.index("X")) == (state.board, state.board.index(28))


def test_the_default_game_is_four_with_the_standard_opening_and_board():
    assert lineoffour.start(lineoffour.deal({}, 2, Random(1))) == State()


def test_both_markers_may_stand_on_one_digit():
    assert play(State(), "5x7 5x5").markers == (5, 5)


def test_the_markers_are_interchangeable():
    assert play(State(), "7x4") == play(State(), "4x7")


def test_two_moves_may_cover_one_square_and_leave_different_positions():
    one, other = play(State(), "2x4 2x6"), play(State(), "2x4 3x4")
    assert one.cells == other.cells
    assert one.legal_moves() != other.legal_moves()


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (play(State(), "4x7"), Cover(3, 5), Why.BOTH_MOVED),
        (play(State(), "4x7"), Cover(4, 7), Why.NONE_MOVED),
        (play(State(), "2x6 2x4"), Cover(3, 4), Why.COVERED),
        (play(State(), "4x7"), Cover(4, 10), Why.NOT_A_DIGIT),
        (play(State(), "4x7"), Swap(), Why.NO_SWAP),
        (State(), SetMarker(4), Why.TWO_FACTORS),
        (SPLIT, Cover(4, 7), Why.ONE_MARKER_FIRST),
        (SPLIT, SetMarker(0), Why.NOT_A_DIGIT),
        (play(SPLIT, "4"), Cover(3, 5), Why.KEEP_THE_MARKER),
        (SWAP, Swap(), Why.NO_SWAP),
        (play(SWAP, "4x7 swap"), Swap(), Why.NO_SWAP),
        (play(SWAP, "4x7 4x5"), Swap(), Why.NO_SWAP),
        (play(drawn(".XXX..", (1, 2)), "1x1"), Cover(1, 9), Why.GAME_OVER),
    ],
)
def test_a_refusal_gives_its_reason(state, move, reason):
    with refused(reason):
        state.apply(move)


@pytest.mark.parametrize(
    ("rows", "move", "line"),
    [
        (".XXX..", "1x1", (0, 1, 2, 3)),
        ("...... X..... X..... X.....", "1x1", (0, 6, 12, 18)),
        ("...... .X.... ..X... ...X..", "1x1", (0, 7, 14, 21)),
        ("...... ....X. ...X.. ..X...", "1x6", (5, 10, 15, 20)),
        ("XX.XX.", "1x3", (0, 1, 2, 3, 4)),
        ("XX.XXX", "1x3", (0, 1, 2, 3, 4, 5)),
    ],
)
def test_four_or_more_in_a_row_win(rows, move, line):
    after = play(drawn(rows, (1, 2)), move)
    assert (after.outcome, after.winning_lines) == (Outcome(0, "four in a row"), (line,))
    assert after.legal_moves() == []


def test_a_line_does_not_wrap_round_the_edge():
    assert play(drawn("....XX .X....", (1, 8)), "1x7").outcome is None


def test_a_line_on_the_last_free_square_wins():
    assert play(drawn(".XXXOO" + ALL_BUT_THE_FIRST[6:], (1, 2)), "1x1").outcome.winner == 0


def test_ruling_a_full_board_is_a_draw():
    assert play(drawn(ALL_BUT_THE_FIRST, (1, 2)), "1x1").outcome == Outcome(None, "board full")


@pytest.mark.parametrize("line", [4, 6])
def test_ruling_a_side_with_no_move_draws(line):
    assert play(drawn(".OXOXO XOX...", (1, 2), line), "1x1").outcome == Outcome(None, "no move left")


def test_standard_opening_sets_both_markers_and_covers():
    after = play(State(), "4x7")
    assert (after.markers, after.cells.index("X"), after.to_move) == ((4, 7), 20, 1)


def test_split_opening_gives_the_first_checker_to_the_second_player():
    half = play(SPLIT, "4")
    assert (half.cells, half.to_move) == ("." * 36, 1)
    assert half.legal_moves() == [Cover.of(4, digit) for digit in range(1, 10)]
    after = play(half, "4x7")
    assert (after.cells[20], after.to_move) == (after.colour_of(1), 0)


@pytest.mark.parametrize(("reply", "owner"), [("swap", 1), ("4x5", 0)])
def test_swap_opening_leaves_the_first_player_next_either_way(reply, owner):
    after = play(SWAP, f"4x7 {reply}")
    assert (after.cells[20], after.to_move) == (after.colour_of(owner), 0)


def test_a_swapped_checker_wins_for_its_new_owner():
    assert play(SWAP, "1x1 swap 1x7 1x2 1x8 1x3 1x9 1x4").outcome.winner == 1


def test_line_of_four_turns_nothing():
    assert play(drawn(".OX...", (1, 2)), "1x1").cells[:3] == "XOX"


def test_six_needs_six_in_a_row():
    assert play(drawn(".XXXX.", (1, 2), line=6), "1x1").outcome is None
    assert play(drawn(".XXXXX", (1, 2), line=6), "1x1").outcome == Outcome(0, "six in a row")


@pytest.mark.parametrize(("row", "turned"), [(".OOX..", (1, 2)), (".O.OX.", ()), (".OOOOO X", ())])
def test_six_turns_only_an_unbroken_enclosed_run(row, turned):
    assert play(drawn(row, (1, 2), line=6), "1x1").turned == turned


def test_ruling_six_turns_in_all_eight_directions_at_once():
    after = play(drawn("X.X.X. .OOO.. XO.OX. .OOO.. X.X.X.", (3, 7), line=6), "3x6")
    assert (len(after.turned), after.cells.count("O")) == (8, 0)


def test_ruling_turned_checkers_set_off_no_further_turns():
    after = play(drawn(".OX... .O.... .X....", (1, 2), line=6), "1x1")
    assert (after.turned, after.cells[7]) == ((1,), "O")


def test_ruling_a_move_in_six_need_not_turn_anything():
    after = play(drawn(".OX...", (1, 2), line=6), "1x9")
    assert (after.turned, after.cells[8]) == ((), "X")


def test_ruling_the_win_is_checked_after_turning():
    after = play(drawn("...... OXXXXX X.....", (1, 2), line=6), "1x1")
    assert (after.outcome.winner, after.winning_lines) == (0, ((6, 7, 8, 9, 10, 11),))
