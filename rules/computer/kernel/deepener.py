"""Drives the Line of Six search, one ply deeper each time."""

import math
from contextlib import suppress
from random import Random

from rules.computer.judgement import READERS, row_worths
from rules.computer.kernel import six
from rules.computer.kernel.jit import workspace
from rules.computer.kernel.slices import run_in_slices
from rules.computer.masks import NEXT_PAIRS, RAY_CELLS, Bits, checkers, layout
from rules.lineoffour import Cover, State
from rules.lineoffour.board import CELLS


class Deepener:
    def __init__(self, board: tuple[int, ...]) -> None:
        self._work = workspace(
            six.WORKSPACE,
            next_pairs=NEXT_PAIRS,
            cell_of_pair=layout(board).cell_of_pair,
            pairs_of_cell=layout(board).pairs_of_cell,
            rays=RAY_CELLS,
            readers=READERS,
            row_worths=row_worths(),
        )

    def score(self, state: State, plies: int, beta: int = six.WON, deadline: float = math.inf) -> int:
        """For the side to move; only a bound if it is `beta` or more. Raises `TimeoutError`."""
        if state.outcome:
            return 0 if state.outcome.winner is None else checkers(state) - six.WON
        arguments = (*Bits.of(state), plies, -six.WON, beta)
        return run_in_slices(six.search, self._work, arguments, six.STOPPED, deadline)

    def sees_a_loss(self, state: State, plies: int, deadline: float) -> bool:
        """Whether the side to move is beaten within so many plies. Raises `TimeoutError`."""
        return self.score(state, plies, deadline=deadline) <= CELLS - six.WON

    def choose(self, state: State, most_plies: int, deadline: float, blur: int, rng: Random) -> Cover:
        """The best square that a search finds by that depth or time, misjudging each by up to `blur`."""
        moves = state.covers()
        rng.shuffle(moves)
        children = {move: state.apply(move) for move in moves}
        errors = {move: rng.randint(0, blur) for move in moves}
        with suppress(TimeoutError):
            for plies in range(2, min(most_plies, CELLS + 1 - checkers(state)) + 1):
                best = -six.WON
                for move in tuple(moves):
                    score = errors[move] - self.score(
                        children[move], plies - 1, errors[move] - best, deadline
                    )
                    if score > best:
                        best = score
                        moves.insert(0, moves.pop(moves.index(move)))
                if abs(best) >= six.WON - CELLS or len(moves) == 1:
                    break
        return moves[0]
