"""What standing orders may pass, and when they stop."""

from dataclasses import replace

import pytest

from rules.computer.clans.orders import Stop, alarm, is_idle, obstacle
from tests.rules.clanlines.games import SCATTERED, play, position

MINE, THEIRS = "9x3 9x4 9x6 2x11 12x12", "5x1 5x2 1x8 11x7 7x12"


@pytest.mark.parametrize(
    ("mine", "roll", "idle"),
    [
        (MINE, "3x3", True),
        (MINE, "12x12", True),  # Its own piece, far from its line.
        (MINE, "1x8", True),  # A rival's piece, in no line of theirs.
        (MINE, "9x7", False),  # It adds to the line.
        (MINE, "9x4", False),  # So does a square beside this one.
        (MINE, "5x2", False),  # It takes from the rival's.
        ("9x1 9x2 9x4 9x5 3x3", "3x3", True),
        ("9x1 9x2 9x4 9x5 8x1", "7x1", False),  # It wins a card, though the line is no longer.
        ("9x3 9x4 9x6", "3x3", False),  # A piece has to come on.
    ],
)
def test_only_a_roll_of_no_use_is_idle(mine, roll, idle):
    assert is_idle(play(position(mine, THEIRS), roll)) == idle


@pytest.mark.parametrize(
    ("rival", "hand", "moves", "stop"),
    [
        (SCATTERED, "", "2x2 place:2x2:A", None),
        (SCATTERED, "", "9x3 place:9x3:A", Stop.PIECE_LOST),
        (SCATTERED, "remove", "card:remove:9x3", Stop.PIECE_LOST),
        (SCATTERED, "nudge", "card:nudge:9x3:up", Stop.PIECE_NUDGED),
        ("1x1 1x2 1x3 6x6 7x7", "", "1x5 place:1x5:E", Stop.RIVAL_AT_FOUR),
        ("1x1 1x2 1x3 1x5 7x7", "", "6x6 pass", None),
    ],
)
def test_what_a_rival_does_that_matters(rival, hand, moves, stop):
    before = position(rival, MINE, hand=hand)
    assert alarm(before, play(before, moves), 1) == stop


def test_of_ones_own_turn_only_running_out_of_time_matters():
    before = position(MINE, THEIRS)
    assert alarm(before, play(before, "3x3 place:3x3:A"), 0) is None
    assert alarm(before, play(before, "skip"), 0) == Stop.TIMED_OUT


@pytest.mark.parametrize("card", ["multiplier", "remove", "nudge", "again"])
def test_every_card_stops_them_alike_unless_it_is_kept_or_cannot_be_played(card):
    assert obstacle(position(MINE, hand=card), 0) == Stop.CARD
    assert obstacle(position(MINE, hand=card), 1) is None
    assert obstacle(position(MINE, hand=f"{card} {card}"), 1) == Stop.CARD
    assert obstacle(position("9x3 9x4 9x5", hand=card), 0) is None


def test_the_last_rounds_of_a_short_game_are_the_players():
    stops = [obstacle(replace(position(MINE), rounds_left=left), 0) for left in (4, 3, 1)]
    assert stops == [None, Stop.LAST_ROUNDS, Stop.LAST_ROUNDS]
