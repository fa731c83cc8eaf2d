"""Exact results in Line of Six: who wins, and a move that keeps the result, but not how soon."""

import math
import time
from typing import TYPE_CHECKING

from rules.computer.masks import Bits, checkers
from rules.computer.solver import LARGEST_TABLE_BYTES, Solution
from rules.lineoffour import Move, State

if TYPE_CHECKING:
    from rules.computer.kernel.sixprover import SixProver


def solve_six(state: State, seconds: float = math.inf) -> Solution:
    """The proved result and a best move. If `seconds` are not enough, `known` is False."""
    return SixSolver(state, seconds=seconds).solve(state)


class SixSolver:
    """Answers questions about the positions that can follow `start`, within one allowance of time.

    What it proves speeds up later questions, so go through a game from its end.
    """

    def __init__(self, start: State, *, seconds: float = math.inf) -> None:
        self._board = start.board
        self._deadline = time.monotonic() + seconds
        self._table_bytes = LARGEST_TABLE_BYTES >> min(max(checkers(start) - 8, 0), 10)
        self._prover: SixProver | None = None

    @property
    def nodes(self) -> int:
        return self._prover.nodes if self._prover else 0

    def solve(self, state: State) -> Solution:
        """`plies` is None, unless the game has been won already."""
        if state.outcome:
            winner = state.outcome.winner
            return Solution(True, winner, None if winner is None else 0, None)
        me = state.to_move
        children: dict[Move, State] = {move: state.apply(move) for move in state.legal_moves()}
        moves = sorted(children, key=lambda move: not children[move].winning_lines)
        try:
            for move in moves:
                if self.wins(children[move], me):
                    return Solution(True, me, None, move)
            for move in moves:
                if not self.wins(children[move], 1 - me):
                    return Solution(True, None, None, move)
        except TimeoutError:
            return Solution(False, None, None, moves[0])
        return Solution(True, 1 - me, None, moves[0])

    def wins(self, state: State, seat: int) -> bool:
        """Whether the seat can force a win. Raises `TimeoutError`."""
        if state.outcome:
            return state.outcome.winner == seat
        moving = seat == state.to_move
        if state.can_swap or not state.markers[0]:
            answers = (self.wins(state.apply(move), seat) for move in state.legal_moves())
            return any(answers) if moving else all(answers)
        return self._kernel().reaches(Bits.of(state), int(moving)) == moving

    def _kernel(self) -> "SixProver":
        if self._prover is None:
            # Loading the kernel is not thinking, so it doesn't use up the allowance.
            left = self._deadline - time.monotonic()
            from rules.computer.kernel.sixprover import SixProver

            self._prover = SixProver(self._board, self._table_bytes, time.monotonic() + left)
        return self._prover
