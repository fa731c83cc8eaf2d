"""Counts of throws, which a player can check: those that help, out of the 36 of a choice of dice."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from statistics import fmean

from rules.clanlines import State
from rules.clanlines.moves import Roll
from rules.clanlines.parts import NUMBERS, Die
from rules.clanlines.state import ROLLS
from rules.computer.clans.closing import standing_of
from rules.computer.clans.planner import Planner, throws
from rules.computer.clans.prospects import SQUARES, fullest_lines
from rules.computer.masks import members
from rules.grid import Square

DANGEROUS_LINE = 3


@dataclass(frozen=True, slots=True)
class Outlook:
    """How a clan stands, if the board stays as it is until its next roll."""

    in_line: int
    """The most pieces that it has in any line of five squares."""
    throws: int
    """How many of 36 would add to such a line, with the best choice of dice."""


def useful_squares(planner: Planner, possible: Iterable[tuple[int, int]]) -> tuple[Square, ...]:
    """Where these throws let a piece add to the mover's best line or break a rival's, best first."""
    worths: dict[Square, float] = {}
    me = planner.view.to_move
    for throw in possible:
        for board in map(planner.after, planner.actions(throw)):
            if _helps(planner, board) and (reached := board[me] & ~planner.board[me]):
                square = SQUARES[next(members(reached))]
                worths[square] = max(worths.get(square, 0), planner.worth(board))
    return tuple(sorted(worths, key=worths.__getitem__, reverse=True))


def is_useful(planner: Planner, throw: tuple[int, int]) -> bool:
    return any(_helps(planner, planner.after(move)) for move in planner.actions(throw))


def useful_throws(planner: Planner, roll: Roll) -> int:
    return sum(is_useful(planner, throw) for throw in throws(roll))


def useful_with_multiplier(planner: Planner, die: Die) -> int:
    """In 36ths, like the others: each face of the one die counts for six."""
    return len(die.faces) * sum(any(is_useful(planner, (face, n)) for n in NUMBERS) for face in die.faces)


def useful_next_turn(planner: Planner, roll: Roll) -> float:
    """The mean of `Outlook.throws`, once each throw of these dice is put to its best use."""
    view, pairs = planner.view, Counter((min(throw), max(throw)) for throw in throws(roll))
    used = (replace(view, roll=pair).apply(planner.best_action(pair)[1]) for pair in pairs)
    return fmean([outlook(state, view.to_move).throws for state in used], list(pairs.values()))


def outlook(state: State, seat: int) -> Outlook:
    planner = Planner(replace(state, to_move=seat))
    in_line = fullest_lines(planner.board[seat])[0]

    def adds(throw: tuple[int, int]) -> bool:
        return any(fullest_lines(planner.after(move)[seat])[0] > in_line for move in planner.actions(throw))

    return Outlook(in_line, max(sum(map(adds, throws(roll))) for roll in ROLLS))


def _helps(planner: Planner, board: tuple[int, ...]) -> bool:
    """In the closing rounds of a short game, unbroken rows count too."""
    for seat, (old, new) in enumerate(zip(planner.board, board, strict=True)):
        if old == new:
            continue
        is_own, was, now = seat == planner.view.to_move, fullest_lines(old)[0], fullest_lines(new)[0]
        if now > was if is_own else was >= DANGEROUS_LINE and now < was:
            return True
        if planner.turns_to_come:
            before, after = standing_of(old), standing_of(new)
            if after > before if is_own else after.length < before.length:
                return True
    return False
