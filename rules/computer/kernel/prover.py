"""Puts questions about one board to the Line of Four search."""

from rules.computer.kernel import Heed, four
from rules.computer.kernel.jit import Table, workspace
from rules.computer.kernel.slices import run_in_slices
from rules.computer.masks import NEXT_PAIRS, Bits, layout, lines, lines_of_cell, members
from rules.lineoffour.board import CELLS

_LINES, _LINES_OF_CELL = lines(4), lines_of_cell(4)


class Prover:
    """What it proves stays in its table, and speeds up the questions that follow."""

    def __init__(self, board: tuple[int, ...], table_bytes: int, deadline: float, heed: Heed | None) -> None:
        self._layout = layout(board)
        self._deadline, self._heed = deadline, heed
        self._table = Table(table_bytes)
        self._work = workspace(
            four.WORKSPACE,
            table=self._table.handle,
            bucket_mask=self._table.buckets - 1,
            next_pairs=NEXT_PAIRS,
            lines_of_cell=_LINES_OF_CELL,
            cells_of_line=_LINES,
            cost_of_replies=four.COST_OF_REPLIES,
            **self._layout._asdict(),
        )

    @property
    def nodes(self) -> int:
        return int(self._work["nodes"])

    def wins_within(self, position: Bits, plies: int, *, moving: bool, width: int = 0) -> bool:
        """Whether the side to move, or else the other, can force a win. Raises `TimeoutError`.

        If `plies` reach the end of the game, a `width` holds the winner to so many moves in each position.
        """
        placed = (position.mine | position.theirs).bit_count()
        score = four.TOP - min(placed + plies, CELLS)
        self._work["width"] = width if score == 1 else 0
        return self._reaches(position, score) if moving else not self._reaches(position, 1 - score)

    def _reaches(self, position: Bits, goal: int) -> bool:
        mine, theirs, free_pairs, moves = position
        free = (1 << CELLS) - 1 ^ mine ^ theirs
        my_ones, my_twos, my_threats = _side(mine, free)
        their_ones, their_twos, their_threats = _side(theirs, free)
        win_at_once = free.bit_count()
        if any(moves & self._layout.pairs_of_cell[cell] for cell in members(my_threats)):
            return win_at_once >= goal
        for cell in members(their_threats):
            moves &= ~self._layout.pairs_reaching[cell]
        if not moves:
            return 1 - win_at_once >= goal
        sides = (my_ones, my_twos, my_threats, their_ones, their_twos, their_threats)
        arguments = (*sides, free, free_pairs, moves, goal)
        return (
            run_in_slices(four.search, self._work, arguments, four.STOPPED, self._deadline, self._heed)
            >= goal
        )


def _side(cells: int, free: int) -> tuple[int, int, int]:
    ones = twos = threes = threats = 0
    for cell in members(cells):
        threes |= twos & _LINES_OF_CELL[cell]
        twos |= ones & _LINES_OF_CELL[cell]
        ones |= _LINES_OF_CELL[cell]
    for line in members(threes):
        threats |= _LINES[line] & free
    return ones, twos, threats
