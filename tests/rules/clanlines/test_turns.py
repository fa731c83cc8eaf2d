from random import Random

import pytest

from rules import clanlines
from rules.clanlines.parts import Card, Off
from rules.clanlines.refusals import Why
from rules.game import Outcome
from rules.grid import Square
from tests.rules.clanlines.games import SCATTERED, offered, play, position, squares
from tests.rules.refusals import refused


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_turns_go_round_in_a_fixed_order(seats):
    state = clanlines.start(clanlines.deal({}, seats, Random(1)))
    assert state.pieces == ((Off.FRESH,) * 5,) * seats
    for turn in range(2 * seats):
        assert (state.turn, state.to_move) == (turn, turn % seats)
        state = play(state, f"{turn + 1}x12")
        state = state.apply(state.legal_moves()[0])


def test_a_turn_begins_with_one_of_three_choices_of_dice():
    assert offered(position(SCATTERED)) == {"roll:low:low", "roll:high:low", "roll:high:high"}


def test_dice_show_all_their_faces_and_no_others():
    rng, roll = Random(1), clanlines.read_move("roll:high:low")
    thrown = {clanlines.throw(roll, rng).values for _ in range(500)}
    assert thrown == {(high, low) for high in range(7, 13) for low in range(1, 7)}


@pytest.mark.parametrize("notation", ["roll:high:low:9x4", "card:multiplier:low:3"])
def test_dice_that_are_thrown_are_not_thrown_again(notation):
    assert str(clanlines.throw(clanlines.read_move(notation), Random(1))) == notation


def test_a_roll_gives_its_square_and_the_mirror():
    assert offered(play(position(), "9x4")) == {"place:9x4:A", "place:4x9:A"}


@pytest.mark.parametrize("number", range(1, 13))
def test_ruling_any_double_gives_one_square(number):
    assert play(position(), f"{number}x{number}").rolled_squares == (Square(number, number),)


def test_ruling_squares_anywhere_gives_every_square_with_the_product():
    state = clanlines.start(clanlines.deal({"squares": "anywhere"}, 2, Random(1)))
    assert set(play(state, "6x6").rolled_squares) == squares("3x12 4x9 6x6 9x4 12x3")


def test_taking_a_piece_sends_it_off():
    after = play(position("", "3x7"), "3x7 place:3x7:A")
    assert (after.pieces[0][0], after.pieces[1][0]) == (Square(3, 7), Off.RETURNING)


def test_rolling_your_own_piece_offers_the_free_squares_next_to_it():
    assert set(play(position("1x1", "1x2"), "1x1").targets()) == squares("2x1 2x2")
    assert len(play(position("5x5"), "5x5").targets()) == 8


def test_with_five_on_the_board_any_piece_may_move_or_none():
    assert offered(play(position(SCATTERED), "2x2")) == {"pass", *(f"place:2x2:{piece}" for piece in "ABCDE")}


def test_ruling_the_piece_put_next_to_your_own_is_another_one():
    state = play(position(SCATTERED), "3x7")
    assert offered(state, "place:3x8") == {f"place:3x8:{piece}" for piece in "BCDE"}
    assert "place:7x3:A" in offered(state)
    with refused(Why.ANCHOR_STAYS):
        play(state, "place:3x8:A")


def test_between_two_rolled_pieces_either_may_be_put_next_to_the_other():
    assert len(offered(play(position("3x4 4x3 1x1 9x9 12x2"), "3x4"), "place:4x4")) == 5


def test_ruling_one_piece_comes_back_per_roll_ahead_of_fresh_ones():
    state = play(position("1x1 off off"), "2x9")
    assert offered(state) == {"place:2x9:B", "place:9x2:B"}
    after = play(state, "place:2x9:B")
    assert (after.pieces[0][2], after.to_move) == (Off.RETURNING, 1)


def test_ruling_no_nudge_while_a_piece_waits_to_come_back():
    state = play(position("5x5 off"), "5x5")
    assert not offered(state, "nudge")
    with refused(Why.RETURN_FIRST):
        play(state, "nudge:5x5:up")


def test_ruling_a_player_with_only_fresh_pieces_off_may_nudge():
    after = play(position("5x5"), "5x5 nudge:5x5:up-left")
    assert (after.squares_of(0), after.to_move) == ([Square(4, 4)], 1)


def test_ruling_taking_a_piece_is_never_forced():
    assert offered(play(position("off", "3x7 7x3"), "3x7")) == {"place:3x7:A", "place:7x3:A", "pass"}


def test_ruling_no_pass_while_a_piece_can_come_on_without_taking():
    with refused(Why.MUST_PLACE):
        play(position("", "3x7"), "3x7 pass")


def test_ruling_a_player_with_no_way_to_put_a_piece_passes():
    assert offered(play(position("1x1 off", "1x2 2x1 2x2"), "1x1")) == {"pass"}


def test_ruling_a_piece_nudged_off_the_edge_comes_back_at_the_next_roll():
    state = play(position(SCATTERED), "1x1 nudge:1x1:up")
    assert state.pieces[0][1] is Off.RETURNING
    assert offered(play(state, "skip 8x8")) == {"place:8x8:B"}


@pytest.mark.parametrize(
    "line", ["4x2 4x3 4x4 4x5 4x6", "8x1 9x1 10x1 11x1 12x1", "1x1 2x2 3x3 4x4 5x5", "1x12 2x11 3x10 4x9 5x8"]
)
def test_five_in_a_row_win(line):
    four, last = line.rsplit(maxsplit=1)
    after = play(position(four), f"{last} place:{last}:E")
    assert (after.outcome, set(after.winning_line)) == (Outcome(0, "five in a row"), squares(line))
    assert after.legal_moves() == []
    with refused(Why.GAME_OVER):
        play(after, "1x1")


def test_five_with_a_gap_do_not_win():
    assert play(position("4x2 4x3 4x4 4x5"), "4x7 place:4x7:E").outcome is None


def test_ruling_five_in_a_row_win_at_once_for_their_owner_whoever_made_them():
    state = position(SCATTERED, "7x1 7x2 7x3 7x4 8x5", hand="nudge")
    assert play(state, "card:nudge:8x5:up").outcome == Outcome(1, "five in a row")


def test_ruling_repetition_is_no_draw():
    assert play(position(SCATTERED, "2x4 4x6 6x8 8x10 10x12"), "8x8 pass " * 200).outcome is None


def test_ruling_a_leavers_pieces_go_and_their_cards_go_under_the_deck():
    after = play(position(SCATTERED, "2x2", "", hand="remove again", deck=(Card.NUDGE,)), "4x4 leave:0")
    assert (list(after.occupants), after.hands[0]) == ([Square(2, 2)], ())
    assert after.deck == (Card.NUDGE, Card.REMOVE, Card.AGAIN)
    assert (after.outcome, after.to_move, after.roll) == (None, 1, None)
    assert play(after, "skip skip").to_move == 1


def test_leaving_out_of_turn_leaves_the_movers_roll_alone():
    after = play(position("", "4x4", ""), "4x4 leave:1")
    assert offered(after) == {"place:4x4:A"}
    assert play(after, "place:4x4:A").to_move == 2


def test_ruling_the_last_player_left_wins():
    assert play(position("", "", ""), "leave:2 leave:0").outcome == Outcome(1, "last player left")


@pytest.mark.parametrize(
    ("mine", "moves", "reason"),
    [
        (SCATTERED, "pass", Why.ROLL_FIRST),
        ("", "place:1x1:A", Why.ROLL_FIRST),
        ("", "1x1 2x2", Why.ALREADY_ROLLED),
        ("", "roll:low:low", Why.BAD_DICE),
        ("", "roll:low:high:7x7", Why.BAD_DICE),
        ("", "3x7 place:3x8:A", Why.NOT_ROLLED),
        ("", "3x7 place:3x7:B", Why.BRING_ON),
        ("1x1", "1x1 place:0x1:B", Why.OFF_THE_BOARD),
        ("1x1", "1x1 place:1x1:B", Why.OWN_PIECE),
        ("1x1", "2x2 nudge:1x1:down", Why.NOTHING_TO_NUDGE),
        ("1x1", "6x6 nudge:6x6:down", Why.NOTHING_TO_NUDGE),
        ("5x6", "5x6 nudge:5x6:down", Why.NUDGE_BLOCKED),
        ("", "leave:2 leave:2", Why.NOT_PLAYING),
    ],
)
def test_a_refusal_gives_its_reason(mine, moves, reason):
    with refused(reason):
        play(position(mine, "6x6", ""), moves)
