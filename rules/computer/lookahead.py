"""A short alpha-beta search in plain Python, for the levels that must not load Numba."""

from collections.abc import Iterable
from random import Random

from rules.computer.judgement import WIN, estimate, turned
from rules.computer.masks import NEXT_PAIRS, PAIRS, Bits, layout, members
from rules.lineoffour import Cover, State


class Lookahead:
    def __init__(self, state: State) -> None:
        self._line = state.line
        self._layout = layout(state.board)
        self._start = Bits.of(state)

    def score(self, plies: int) -> float:
        """For the side to move."""
        return self._best(self._start, plies, -WIN, WIN)

    def choose(self, moves: Iterable[Cover], plies: int, blur: float, rng: Random) -> Cover:
        """The best of these moves, when each one's score is misjudged by about `blur`."""
        ranked = self._ranked(self._start, map(PAIRS.index, moves))
        chosen, best = ranked[0][1], -2.0 * WIN
        for seems, pair, after in ranked:
            if seems == WIN:
                return PAIRS[pair]
            error = rng.gauss(0, blur)
            score = error + (-self._best(after, plies - 1, -WIN, error - best) if plies > 1 else seems)
            if score > best + 1e-6:
                chosen, best = pair, score
        return PAIRS[chosen]

    def _best(self, position: Bits, plies: int, alpha: float, beta: float) -> float:
        if not position.moves:
            return 0
        ranked = self._ranked(position, members(position.moves))
        if ranked[0][0] == WIN:
            return WIN // 2 + 1000 * plies
        if plies == 1:
            return ranked[0][0]
        for _, _, after in ranked:
            alpha = max(alpha, -self._best(after, plies - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    def _ranked(self, position: Bits, pairs: Iterable[int]) -> list[tuple[int, int, Bits]]:
        """Each move's estimate, its pair and the position that it leaves, best first."""
        mine, theirs, free_pairs, _ = position
        options = []
        for pair in pairs:
            cell = self._layout.cell_of_pair[pair]
            changed = turned(self._line, mine, theirs, cell) | 1 << cell
            left = free_pairs & ~self._layout.pairs_of_cell[cell]
            after = Bits(theirs & ~changed, mine | changed, left, left & NEXT_PAIRS[pair])
            options.append((estimate(self._line, after.theirs, after.mine), pair, after))
        return sorted(options, reverse=True)
