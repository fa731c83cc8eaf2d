from collections import Counter
from random import Random

import pytest

from rules import clanlines
from rules.clanlines.parts import DECK, Card, Off
from rules.clanlines.refusals import Why
from rules.grid import Square
from tests.rules.clanlines.games import SCATTERED, offered, play, position, squares
from tests.rules.refusals import refused

EVERY_CARD = "multiplier remove nudge again"
THREE_IN_A_ROW = "4x2 4x3 4x4 9x9 12x2"


def test_ruling_the_deck_has_four_of_each_card():
    deck, other = (clanlines.deal({}, 2, Random(seed))["deck"] for seed in (1, 2))
    assert Counter(deck) == dict.fromkeys(EVERY_CARD.split(), 4)
    assert deck != other


def test_a_row_of_three_draws_the_top_card_even_before_all_pieces_are_on():
    after = play(position("4x2 4x3"), "4x4 place:4x4:C")
    assert (after.hands, after.deck) == (((DECK[0],), ()), DECK[1:])
    assert after.recent[-1].drew_card


def test_ruling_an_empty_deck_gives_nothing():
    after = play(position("4x2 4x3", deck=()), "4x4 place:4x4:C")
    assert (after.hands[0], after.recent[-1].drew_card) == ((), False)


@pytest.mark.parametrize(
    ("mine", "moves", "cards"),
    [
        pytest.param("4x2", "4x3 place:4x3:B", 0, id="two is no row"),
        pytest.param("4x2 4x3", "4x5 place:4x5:C", 0, id="a gap breaks it"),
        pytest.param(THREE_IN_A_ROW, "8x8 pass", 0, id="unchanged"),
        pytest.param(THREE_IN_A_ROW, "4x5 place:4x5:D", 1, id="three to four"),
        pytest.param(THREE_IN_A_ROW, "4x5 place:4x5:A", 1, id="shifted by one"),
        pytest.param("4x2 4x3 4x4 4x5 9x9", "8x8 place:8x8:A", 0, id="four to three"),
        pytest.param("4x2 4x3 2x4 3x4", "4x4 place:4x4:E", 1, id="two rows draw one card"),
    ],
)
def test_ruling_a_row_is_new_unless_it_lies_inside_an_earlier_one(mine, moves, cards):
    assert len(play(position(mine), moves).hands[0]) == cards


def test_ruling_a_row_that_an_opponents_nudge_made_earns_nothing():
    state = play(position(SCATTERED, "7x1 7x2 8x3", hand="nudge"), "card:nudge:8x3:up 8x8 pass")
    assert play(state, "11x11 place:11x11:D").hands == ((), ())


def test_ruling_only_rows_that_stand_at_the_end_of_the_turn_count():
    state = position("4x2 4x3 5x4 9x9 12x2", hand="nudge")
    assert play(state, "card:nudge:5x4:up 8x8 place:8x8:A").hands[0] == ()


def test_a_drawn_card_can_be_played_on_the_next_turn():
    state = play(position("4x2 4x3 1x1 9x9", deck=(Card.MULTIPLIER,)), "4x4 place:4x4:E")
    assert not offered(state, "card")
    assert offered(play(state, "skip"), "card")


def test_a_played_card_goes_under_the_deck():
    after = play(position(SCATTERED, hand="again again"), "8x8 card:again")
    assert (after.hands[0], after.deck) == ((Card.AGAIN,), (*DECK, Card.AGAIN))


@pytest.mark.parametrize(("die", "value"), [("low", 3), ("high", 9)])
def test_ruling_choose_a_multiplier_rolls_a_high_or_a_low_die(die, value):
    state = position(SCATTERED, hand="multiplier")
    assert f"card:multiplier:{die}" in offered(state)
    state = play(state, f"card:multiplier:{die}:{value}")
    assert offered(state) == {f"choose:{number}" for number in range(1, 13)}
    assert set(play(state, "choose:11").rolled_squares) == squares(f"{value}x11 11x{value}")


def test_remove_sends_an_opponents_piece_off():
    assert play(position(SCATTERED, "6x6", hand="remove"), "card:remove:6x6").pieces[1][0] is Off.RETURNING


@pytest.mark.parametrize("roll", ["", "8x8"])
def test_ruling_nudge_moves_any_piece_before_or_after_rolling(roll):
    state = play(position(SCATTERED, "12x6", hand="nudge"), roll)
    assert play(state, "card:nudge:3x7:left").pieces[0][0] == Square(3, 6)
    assert play(state, "card:nudge:12x6:up").pieces[1][0] == Square(11, 6)
    assert play(state, "card:nudge:12x6:down").pieces[1][0] is Off.RETURNING


@pytest.mark.parametrize("card", ["card:remove:6x6", "card:nudge:6x6:up"])
def test_ruling_remove_and_nudge_do_not_use_up_the_roll(card):
    after = play(position(SCATTERED, "6x6", hand=EVERY_CARD), f"8x8 {card}")
    assert (after.to_move, after.roll) == (0, (8, 8))


def test_ruling_after_rolling_means_before_acting_on_the_roll():
    after = play(position(SCATTERED, "6x6", hand=EVERY_CARD), "8x8 place:8x8:A")
    assert (after.to_move, offered(after, "card")) == (1, set())


def test_ruling_a_card_and_its_target_are_one_move():
    assert offered(position(SCATTERED, "6x6", hand="remove"), "card") == {"card:remove:6x6"}
    assert offered(position(SCATTERED, hand="remove"), "card") == set()


def test_roll_again_gives_a_second_roll_after_acting_or_passing():
    for action in ("pass", "place:8x8:A"):
        state = play(position(SCATTERED, hand="again"), f"8x8 card:again {action}")
        assert (state.to_move, state.turn, state.roll) == (0, 0, None)
        assert play(state, "2x11 pass").to_move == 1


def test_ruling_the_second_roll_is_the_same_turn_with_no_second_card():
    state = play(position("4x2 4x3 1x1 9x9 12x2", hand="again nudge"), "4x4 card:again place:4x4:C 4x5")
    assert (state.hands[0], offered(state, "card")) == ((Card.NUDGE,), set())
    assert play(state, "place:4x5:D").hands[0] == (Card.NUDGE, DECK[0])


def test_ruling_a_piece_nudged_off_comes_back_even_in_the_same_turn():
    state = position(SCATTERED, hand="again nudge")
    assert offered(play(state, "1x1 card:again nudge:1x1:up 8x8")) == {"place:8x8:B"}
    assert offered(play(state, "card:nudge:1x1:up 8x8")) == {"place:8x8:B"}


def test_ruling_your_own_piece_nudged_off_by_card_after_rolling_comes_back_on_that_roll():
    state = play(position(SCATTERED, hand="nudge"), "8x8 card:nudge:1x1:up")
    assert offered(state) == {"place:8x8:B"}
    after = play(state, "place:8x8:B")
    assert (len(after.squares_of(0)), after.to_move) == (5, 1)


def test_ruling_hands_are_secret_but_their_sizes_are_public():
    state = position(SCATTERED, hand="remove again")
    assert state.view(0).hands[0] == (Card.REMOVE, Card.AGAIN)
    assert state.view(1).hands[0] == state.view(None).hands[0] == (Card.HIDDEN, Card.HIDDEN)
    assert state.view(0).deck == (Card.HIDDEN,) * 16


def test_ruling_a_turn_cut_short_stands_and_draws_the_card_it_earned():
    after = play(position("4x2 4x3 5x4 9x9 12x2", hand="nudge"), "card:nudge:5x4:up 8x8 skip")
    assert (after.pieces[0][2], after.hands[0]) == (Square(4, 4), (DECK[0],))
    assert (after.to_move, after.roll) == (1, None)


@pytest.mark.parametrize("begun", ["card:multiplier:low:3", "8x8 card:again"])
def test_a_card_cut_short_leaves_nothing_to_the_next_player(begun):
    after = play(position(SCATTERED, hand=EVERY_CARD), f"{begun} skip")
    assert play(after, "2x2 place:2x2:A").to_move == 0


@pytest.mark.parametrize(
    ("mine", "hand", "moves", "reason"),
    [
        (SCATTERED, "nudge", "card:remove:6x6", Why.CARD_NOT_HELD),
        ("3x7 1x1 5x5 9x9", EVERY_CARD, "card:remove:6x6", Why.CARD_NEEDS_FIVE),
        ("3x7 1x1 5x5 9x9 off", EVERY_CARD, "card:multiplier:low:3", Why.CARD_NEEDS_FIVE),
        (SCATTERED, EVERY_CARD, "card:remove:6x6 card:nudge:1x1:down", Why.ONE_CARD),
        (SCATTERED, EVERY_CARD, "8x8 card:multiplier:low:3", Why.BEFORE_ROLLING),
        (SCATTERED, EVERY_CARD, "card:again", Why.AFTER_ROLLING),
        (SCATTERED, EVERY_CARD, "card:remove:5x5", Why.NO_OPPONENT_THERE),
        (SCATTERED, EVERY_CARD, "card:nudge:8x8:up", Why.NO_PIECE_THERE),
        (SCATTERED, EVERY_CARD, "card:nudge:6x6:up-left", Why.NUDGE_BLOCKED),
        (SCATTERED, EVERY_CARD, "card:multiplier:low:7", Why.BAD_DICE),
        (SCATTERED, EVERY_CARD, "card:multiplier:low:3 8x8", Why.CHOOSE_FIRST),
        (SCATTERED, EVERY_CARD, "card:multiplier:low:3 choose:13", Why.BAD_NUMBER),
        (SCATTERED, EVERY_CARD, "choose:3", Why.NOTHING_TO_CHOOSE),
    ],
)
def test_a_refusal_gives_its_reason(mine, hand, moves, reason):
    with refused(reason):
        play(position(mine, "6x6", hand=hand), moves)
