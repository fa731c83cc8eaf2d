"""Counts of throws, which a player can check: those that help, out of the 36 of a choice of dice."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from rules.clanlines import State
from rules.clanlines.moves import Roll
from rules.clanlines.state import ROLLS
from rules.computer.clans.closing import standing_of
from rules.computer.clans.planner import Board, Planner, throws
from rules.computer.clans.prospects import FIVE, fullest_lines

DANGEROUS_LINE = 3


class Goal(Enum):
    """What makes a move useful."""

    WIN = auto()
    ADD = auto()
    """One more piece in the mover's fullest line."""
    BREAK = auto()
    """One fewer in a rival's dangerous line."""
    LENGTHEN = auto()
    SHORTEN = auto()
    """These two are of unbroken rows, in the closing rounds of a short game."""


@dataclass(frozen=True, slots=True)
class Outlook:
    """How a clan stands, if the board stays as it is until its next roll."""

    in_line: int
    """The most pieces that it has in any line of five squares."""
    throws: int
    """How many of 36 would add to such a line, with the best choice of dice."""


def is_useful(planner: Planner, throw: tuple[int, int]) -> bool:
    return any(goals(planner, planner.after(move)) for move in planner.actions(throw))


def useful_throws(planner: Planner, roll: Roll) -> int:
    return sum(is_useful(planner, throw) for throw in throws(roll))


def outlook(state: State, seat: int) -> Outlook:
    planner = Planner(replace(state, to_move=seat))
    in_line = fullest_lines(planner.board[seat])[0]

    def adds(throw: tuple[int, int]) -> bool:
        return any(fullest_lines(planner.after(move)[seat])[0] > in_line for move in planner.actions(throw))

    return Outlook(in_line, max(sum(map(adds, throws(roll))) for roll in ROLLS))


def goals(planner: Planner, board: Board) -> set[Goal]:
    """What a move to this board achieves. One that sets the mover's own line back achieves nothing."""
    me, found = planner.view.to_move, set()
    if fullest_lines(board[me])[0] == FIVE:
        return {Goal.WIN}
    for seat, (old, new) in enumerate(zip(planner.board, board, strict=True)):
        if old == new:
            continue
        # A line is of use only to a clan that has a turn to come.
        was = fullest_lines(old)[0]
        line = fullest_lines(new)[0] - was if planner.turns_to_come.get(seat) != 0 else 0
        row = standing_of(new).length - standing_of(old).length if planner.turns_to_come else 0
        if seat != me:
            met = {Goal.BREAK: line < 0 and was >= DANGEROUS_LINE, Goal.SHORTEN: row < 0}
        elif row < 0 or (line < 0 and not row):
            return set()
        else:
            met = {Goal.ADD: line > 0, Goal.LENGTHEN: row > 0}
        found |= {goal for goal, is_met in met.items() if is_met}
    return found
