"""Proved results of Line of Four and Line of Six, and the games of best play that show them."""

import math
from dataclasses import dataclass, replace
from itertools import accumulate

from rules.computer import tactics
from rules.computer.lookahead import Lookahead
from rules.computer.sixsolver import SixSolver
from rules.computer.solver import Solution, Solver
from rules.lineoffour import Move, State


@dataclass(frozen=True, slots=True)
class Proof:
    """A move, and then best play by both sides to the end of the game."""

    moves: tuple[Move, ...]
    winner: int | None
    line: tuple[int, ...]
    """The cells of the line that wins. Empty in a draw."""

    def states(self, start: State) -> list[State]:
        return list(accumulate(self.moves, State.apply, initial=start))


class Judge:
    """Solves the positions that can follow `start`, in either game, within one allowance of time."""

    def __init__(self, start: State, seconds: float = math.inf) -> None:
        self._solver = (Solver if start.line == 4 else SixSolver)(start, seconds=seconds)
        self._solved: dict[State, Solution] = {}

    def solve(self, state: State) -> Solution:
        """In Line of Six, `plies` is given only for a win that is within sight."""
        if state not in self._solved:
            self._solved[state] = within_sight(state) or self._beyond_sight(state)
        return self._solved[state]

    def proof(self, state: State, move: Move) -> Proof | None:
        """None if the time runs out."""
        moves, state = [move], state.apply(move)
        while not state.outcome:
            found = self.solve(state)
            if not found.known or found.move is None:
                return None
            moves.append(found.move)
            state = state.apply(found.move)
        return Proof(tuple(moves), state.outcome.winner, next(iter(state.winning_lines), ()))

    def _beyond_sight(self, state: State) -> Solution:
        found = self._solver.solve(state)
        # The solver of Six offers any move in a lost position, even one that loses at once.
        if state.line == 6 and found.winner == 1 - state.to_move and state.markers[0] and not state.outcome:
            return replace(found, move=toughest(state))
        return found


def within_sight(state: State) -> Solution | None:
    """The solution, if either side can force a win in `tactics.SIGHT` moves."""
    me = state.to_move
    if state.outcome:
        return None
    if moves := tactics.win_in(state, me):
        quickest = next(
            m for m in state.covers() if tactics.win_in(state.apply(m), me, moves - 1) is not None
        )
        return Solution(True, me, 2 * moves - 1, quickest)
    if moves := tactics.win_in(state, 1 - me):
        return Solution(True, 1 - me, 2 * moves, toughest(state))
    return None


def toughest(state: State) -> Move:
    """The move that puts off any loss within sight for longest. It blocks a line if that is as good."""
    rival = 1 - state.to_move
    needed = tactics.squares_needed(state, rival)

    def merit(move: Move) -> tuple[float, bool, float]:
        after = state.apply(move)
        lasts = tactics.win_in(after, rival) or math.inf
        return lasts, after.last_cell in needed, -Lookahead(after).score(1)

    return max(state.covers(), key=merit)
