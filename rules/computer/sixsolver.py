"""Exact results in Line of Six: who wins, and a move that keeps the result, but not how soon.

Outside the book, it asks "can the side to move win?" and then "can it draw?". `kernel.sixproof` answers with
a null-window alpha-beta search to the end of the game:

- A move that wins, or that draws by leaving no reply, is found before any other is searched. A move that lets
  the other side fill the last square of its six is never made.
- A network of 32 hidden units orders the rest. It sees the 14 lines, the edge squares in the other side's
  reach, and how much choice each reply leaves, so it serves scrambled boards too.
- With fewer than 16 checkers, a move is rated two plies further on, except in plain Python.
- There is no cut-off for a side whose lines are all blocked. Checkers can be turned until so late that it
  saved 1% of the nodes.
"""

import math
import time
from typing import TYPE_CHECKING

from rules.computer import sixbook
from rules.computer.masks import Bits, checkers
from rules.computer.solver import Solution, table_bytes
from rules.lineoffour import State

if TYPE_CHECKING:
    from rules.computer.kernel.sixprover import SixProver


def solve_six(state: State, seconds: float = math.inf) -> Solution:
    """The proved result and a best move. If `seconds` are not enough, `known` is False."""
    return SixSolver(state, seconds=seconds).solve(state)


def look_up(state: State) -> Solution | None:
    """What the book says, if anything. In a lost position, every move keeps the result."""
    if sixbook.is_lost(state):
        return Solution(True, 1 - state.to_move, None, state.covers()[0])
    move = sixbook.winning_move(state)
    return Solution(True, state.to_move, None, move) if move else None


class SixSolver:
    """Answers questions about the positions that can follow `start`, within one allowance of time.

    What it proves speeds up later questions, so go through a game from its end.
    """

    def __init__(self, start: State, *, seconds: float = math.inf, use_book: bool = True) -> None:
        self._board = start.board
        self._use_book = use_book
        self._deadline = time.monotonic() + seconds
        self._table_bytes = table_bytes(min(max(checkers(start) - 7, 0), 10), seconds)
        self._prover: SixProver | None = None

    @property
    def nodes(self) -> int:
        return self._prover.nodes if self._prover else 0

    def solve(self, state: State) -> Solution:
        """`plies` is None, unless the game has been won already."""
        if state.outcome:
            winner = state.outcome.winner
            return Solution(True, winner, None if winner is None else 0, None)
        if self._use_book and (found := look_up(state)):
            return found
        if _is_opening(state):
            return self._solve_opening(state)
        prover, position = self._kernel(), Bits.of(state)
        try:
            for goal, winner in ((1, state.to_move), (0, None)):
                if prover.reaches(position, goal):
                    return Solution(True, winner, None, prover.chosen(position))
        except TimeoutError:
            return Solution(False, None, None, prover.chosen(position))
        return Solution(True, 1 - state.to_move, None, prover.chosen(position))

    def wins(self, state: State, seat: int) -> bool:
        """Whether the seat can force a win. Raises `TimeoutError`."""
        if state.outcome:
            return state.outcome.winner == seat
        if self._use_book and (found := look_up(state)):
            return found.winner == seat
        moving = seat == state.to_move
        if _is_opening(state):
            answers = (self.wins(state.apply(move), seat) for move in state.legal_moves())
            return any(answers) if moving else all(answers)
        return self._kernel().reaches(Bits.of(state), int(moving)) == moving

    def _solve_opening(self, state: State) -> Solution:
        me, moves = state.to_move, state.legal_moves()
        try:
            for move in moves:
                if self.wins(state.apply(move), me):
                    return Solution(True, me, None, move)
            for move in moves:
                if not self.wins(state.apply(move), 1 - me):
                    return Solution(True, None, None, move)
        except TimeoutError:
            return Solution(False, None, None, moves[0])
        return Solution(True, 1 - me, None, moves[0])

    def _kernel(self) -> "SixProver":
        if self._prover is None:
            # Loading the kernel is not thinking, so it doesn't use up the allowance.
            left = self._deadline - time.monotonic()
            from rules.computer.kernel.sixprover import SixProver

            self._prover = SixProver(self._board, self._table_bytes, time.monotonic() + left)
        return self._prover


def _is_opening(state: State) -> bool:
    """The kernel knows only the ordinary turn, which moves one of two markers."""
    return state.can_swap or not state.markers[0]
