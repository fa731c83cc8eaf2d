"""Exact results in Line of Four, for every opening and board, from the book or the compiled search.

It asks "can this side win within n plies?" for rising n, so the first yes is the shortest win. `kernel.four`
answers with a null-window alpha-beta search:

- A win in three plies is seen without making a move, and a side that has no open line full enough to finish
  in time is cut off.
- Moves that leave the fewest safe replies come first, then those that build and block the most lines.
- The table is keyed on the free squares, the lines that each side has entered and the safe moves. An entry is
  checked by a 64-bit hash and the free squares. The table is freed with its `Solver`, so after each move.
"""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING

from rules.computer import book
from rules.computer.kernel import Heed
from rules.computer.masks import Bits, checkers, lines_of_cell
from rules.lineoffour import Cover, Move, Opening, State, Swap
from rules.lineoffour.board import CELLS

if TYPE_CHECKING:
    from rules.computer.kernel.prover import Prover

LARGEST_TABLE_BYTES = 64 << 20
SHORT_SECONDS, SHORT_TABLE_BYTES = 60, 8 << 20
"""A short search gains nothing from a larger table: what that saves in nodes, it costs in cache misses."""
NODES_FOR_THE_SHORTEST_WIN = 500_000
"""After these, a search in a hurry proves only the result, which is several times quicker."""
WIDTHS = (2, 3, 4, 6)
"""Most wins need only the winner's few likeliest moves, and a search that tries no others is much quicker."""
_WHOLE_GAME = CELLS + 1
"""Plies enough for any game: a swap or a lone marker covers no square."""


@dataclass(frozen=True, slots=True)
class Solution:
    known: bool
    """False if the search stopped short. `move` is then the best that it had found."""
    winner: int | None
    plies: int | None
    """To the end of a won game, the winner hurrying and the loser delaying. None if that was not proved."""
    move: Move | None
    """None when the game is over."""


def table_bytes(halvings: int, seconds: float) -> int:
    """A smaller table is quicker to clear and to reach, and enough for a late, shallow or short search."""
    size = LARGEST_TABLE_BYTES >> halvings
    return min(size, SHORT_TABLE_BYTES) if seconds <= SHORT_SECONDS else size


class Solver:
    """Answers questions about the positions that can follow `start`, within one allowance of time.

    >>> Solver(State()).solve(State().apply(Cover(4, 7))).plies
    18
    """

    def __init__(
        self,
        start: State,
        *,
        seconds: float = math.inf,
        use_book: bool = True,
        plies: int = _WHOLE_GAME,
        heed: Heed | None = None,
    ) -> None:
        """`plies` is how far `solve` looks ahead."""
        self._board = start.board
        self._deadline = time.monotonic() + seconds
        self._use_book = use_book
        self._plies = plies
        self._heed = heed
        halvings = max(checkers(start) - 1, (20 - plies) // 2, 0)
        self._table_bytes = table_bytes(min(halvings, 8), seconds)
        self._prover: Prover | None = None

    @property
    def nodes(self) -> int:
        return self._prover.nodes if self._prover else 0

    def solve(self, state: State, rng: Random | None = None, *, hurry: bool = False) -> Solution:
        """The result and a best move. `rng` chooses among equally good moves.

        In a `hurry`, a hard position gets no `plies`, and a move that only keeps the result.
        """
        return self._solve(state, rng, move_only=False, hurry=hurry)

    def best_move(self, state: State, rng: Random | None = None, *, hurry: bool = False) -> Move:
        """The move of `solve`, but sooner when all the others are known to be worse."""
        move = self._solve(state, rng, move_only=True, hurry=hurry).move
        if move is None:
            raise ValueError("the game is over")
        return move

    def wins_within(self, state: State, seat: int, plies: int, width: int = 0) -> bool:
        """Whether the seat can force a win in so many plies. Raises `TimeoutError`.

        With a `width`, the seat may try only so many moves in each position, so only a yes is sure.
        """
        if state.outcome:
            return state.outcome.winner == seat
        if plies <= 0:
            return False
        moving = seat == state.to_move
        if state.can_swap:
            options = [(_without_swap(state), plies), (state.apply(Swap()), plies - 1)]
        elif not state.markers[0]:
            options = [(child, plies - 1) for child in _children(state).values()]
        elif entry := self._look_up(state):
            return entry.plies is not None and entry.plies <= plies and entry.plies % 2 == moving
        else:
            return self._kernel().wins_within(_bits(state), plies, moving=moving, width=width)
        answers = (self.wins_within(option, seat, left, width) for option, left in options)
        return any(answers) if moving else all(answers)

    def _solve(self, state: State, rng: Random | None, *, move_only: bool, hurry: bool) -> Solution:
        if state.outcome:
            winner = state.outcome.winner
            return Solution(True, winner, None if winner is None else 0, None)
        if state.can_swap:
            kept = self.solve(_without_swap(state), rng, hurry=hurry)
            if kept.winner == 1 - state.to_move:
                return Solution(True, state.to_move, kept.plies and kept.plies + 1, Swap())
            return kept
        if entry := self._look_up(state):
            return _solved(state, entry.plies, rng.choice(entry.moves) if rng else entry.moves[0])
        return self._deepen(state, likeliest_first(state, rng), move_only=move_only, hurry=hurry)

    def _deepen(self, state: State, moves: list[Move], *, move_only: bool, hurry: bool) -> Solution:
        """Looks one ply further each time, so that the first win found for either side is the shortest."""
        children, me = _children(state), state.to_move
        to_the_end = CELLS - checkers(state) + (state.sets_one_marker or _offers_swap(state))
        safest = moves[0]
        effort = dict.fromkeys(moves, 0)
        try:
            may_narrow = to_the_end <= self._plies
            for plies, exact in self._horizons(min(to_the_end, self._plies), hurry=hurry):
                if may_narrow and not exact:
                    may_narrow, resisting = False, safest
                    for move, winner in self._narrow_wins(children, moves, me):
                        if winner == me:
                            return Solution(True, me, None, move)
                        moves.remove(move)
                        if not moves:
                            return Solution(True, winner, None, resisting)
                        if safest not in moves:
                            safest = moves[0]
                        if move_only and len(moves) == 1:
                            return Solution(False, None, None, safest)
                if plies % 2 == 0:
                    for move in dict.fromkeys((safest, *moves)):
                        if not self.wins_within(children[move], 1 - me, plies - 1):
                            safest = move
                            break
                        moves.remove(move)
                    if not moves:
                        return Solution(True, 1 - me, plies if exact else None, safest)
                    if move_only and len(moves) == 1:
                        return Solution(False, None, None, safest)
                elif not _offers_swap(state):
                    for move in moves:
                        before = self.nodes
                        if self.wins_within(children[move], me, plies - 1):
                            return Solution(True, me, plies if exact else None, move)
                        effort[move] = self.nodes - before
                    # The move that was hardest to refute is the likeliest to win a little later.
                    moves.sort(key=effort.__getitem__, reverse=True)
        except TimeoutError:
            return Solution(False, None, None, safest)
        return Solution(to_the_end <= self._plies, None, None, safest)

    def _narrow_wins(
        self, children: dict[Move, State], moves: list[Move], me: int
    ) -> Iterator[tuple[Move, int]]:
        """The moves for which ever wider searches prove a winner, each with that winner."""
        # The nodes that each side's last try took. The longer it lasted, the nearer it came to a win.
        effort = {move: {1 - me: 1, me: 1} for move in moves}
        for width in WIDTHS:
            for move in sorted(effort, key=lambda move: effort[move][1 - me] / effort[move][me]):
                for seat in sorted(effort[move], key=effort[move].__getitem__, reverse=True):
                    before = self.nodes
                    if self.wins_within(children[move], seat, _WHOLE_GAME, width):
                        del effort[move]
                        yield move, seat
                        break
                    effort[move][seat] = 1 + self.nodes - before

    def _horizons(self, last: int, *, hurry: bool) -> Iterator[tuple[int, bool]]:
        """Each number of plies to look ahead, and whether no smaller one was skipped."""
        enough = self.nodes + NODES_FOR_THE_SHORTEST_WIN
        for plies in range(1, last + 1):
            if hurry and self.nodes > enough:
                # The odd number looks for a win, which must come before the even one settles for a draw.
                yield (last if last % 2 else last - 1), False
                yield last - last % 2, False
                return
            yield plies, True

    def _look_up(self, state: State) -> book.Entry | None:
        return book.look_up(state) if self._use_book else None

    def _kernel(self) -> "Prover":
        if self._prover is None:
            # Loading the kernel is not thinking, so it doesn't use up the allowance.
            left = self._deadline - time.monotonic()
            from rules.computer.kernel.prover import Prover

            self._prover = Prover(self._board, self._table_bytes, time.monotonic() + left, self._heed)
        return self._prover


def _solved(state: State, plies: int | None, move: Move) -> Solution:
    return Solution(True, None if plies is None else (state.to_move + plies + 1) % 2, plies, move)


def _offers_swap(state: State) -> bool:
    """The mover can't force a win here: a first checker that wins would be taken from them."""
    return state.opening is Opening.SWAP and state.turn == 0


def _without_swap(state: State) -> State:
    return replace(state, opening=Opening.STANDARD)


def likeliest_first(state: State, rng: Random | None = None) -> list[Move]:
    def lines_through(move: Move) -> float:
        if isinstance(move, Swap):
            return math.inf
        return lines_of_cell(4)[state.cell_of(move)].bit_count() if isinstance(move, Cover) else 0

    moves = list(_children(state))
    if rng:
        rng.shuffle(moves)
    return sorted(moves, key=lines_through, reverse=not _offers_swap(state))


@lru_cache(maxsize=64)
def _children(state: State) -> dict[Move, State]:
    return {move: state.apply(move) for move in state.legal_moves()}


_bits = lru_cache(maxsize=256)(Bits.of)
