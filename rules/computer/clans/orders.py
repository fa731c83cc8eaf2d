"""What standing orders may do for a clan, and when they must leave it to its player.

That they stop depends only on what everyone can see, so it gives no card away.
"""

from enum import StrEnum
from functools import reduce
from operator import or_

from rules.clanlines import State
from rules.clanlines.moves import Skip
from rules.computer.clans import odds
from rules.computer.clans.planner import Planner
from rules.computer.clans.prospects import FIVE, fullest_lines, mask_of

LAST_ROUNDS = 3
"""Of a short game. They are played by hand."""


class Stop(StrEnum):
    """The values are stored."""

    PIECE_LOST = "piece-lost"
    PIECE_NUDGED = "piece-nudged"
    RIVAL_AT_FOUR = "rival-at-four"
    TIMED_OUT = "timed-out"
    CARD = "card"
    LAST_ROUNDS = "last-rounds"


def _in_line(state: State, seat: int) -> int:
    return fullest_lines(mask_of(state.squares_of(seat)))[0]


def alarm(before: State, after: State, seat: int) -> Stop | None:
    """Whatever matters to this seat in a change that its own play did not bring."""
    if before.to_move == seat:
        is_skipped = after.recent and isinstance(after.recent[-1].move, Skip)
        return Stop.TIMED_OUT if is_skipped else None
    had, has = before.squares_of(seat), after.squares_of(seat)
    if had != has:
        return Stop.PIECE_LOST if len(has) < len(had) else Stop.PIECE_NUDGED
    rivals = (rival for rival in after.playing if rival != seat)
    if any(_in_line(before, rival) < _in_line(after, rival) == FIVE - 1 for rival in rivals):
        return Stop.RIVAL_AT_FOUR
    return None


def obstacle(view: State, kept: int) -> Stop | None:
    """Why the turn that begins is the player's. `kept` is how many cards they have chosen not to play."""
    if view.rounds_left and view.rounds_left <= LAST_ROUNDS:
        return Stop.LAST_ROUNDS
    return Stop.CARD if view.next_piece is None and len(view.hands[view.to_move]) > kept else None


def is_idle(view: State) -> bool:
    """Whether the roll may be passed, and can't add to the clan's line, take from a rival's or win a card."""
    if view.roll is None or view.next_piece is not None:
        return False
    planner, me = Planner(view), view.to_move
    rivals = (seat for seat in view.playing if seat != me)
    in_rivals_lines = sum(
        planner.board[seat] & reduce(or_, fullest_lines(planner.board[seat])[1], 0) for seat in rivals
    )
    left = (planner.after(move)[me] for move in planner.actions(view.roll))
    return not odds.is_useful(planner, view.roll) and not any(
        own & in_rivals_lines or planner.earns_card(own) for own in left
    )
