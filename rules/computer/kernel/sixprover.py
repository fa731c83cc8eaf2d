"""Puts questions about one board to the exact search of Line of Six."""

from array import array
from importlib.resources import files

from rules.computer.judgement import READERS
from rules.computer.kernel import sixorder, sixproof, sixrows
from rules.computer.kernel.jit import Table, workspace
from rules.computer.kernel.slices import run_in_slices
from rules.computer.masks import NEXT_PAIRS, PAIRS, RAY_CELLS, Bits, layout, members
from rules.lineoffour import Cover
from rules.lineoffour.board import CELLS, SIDE

WEIGHTS_FILE = "six-order.bin"

_CORNERS = (0, SIDE - 1, CELLS - SIDE, CELLS - 1)


def _kind_of_cell(cell: int) -> int:
    """From 0 for a corner to 5 for the centre, whichever way the board is turned or mirrored."""
    near, far = sorted(min(place, SIDE - 1 - place) for place in divmod(cell, SIDE))
    return (0, 2, 3)[near] + far


def _kind_of_line(cells: int) -> int:
    """0 for an edge, 1 and 2 for the lines further in, 3 for a diagonal."""
    first, second, *_ = members(cells)
    return _kind_of_cell(first) if second - first in (1, SIDE) else 3


_READERS = sorted(
    ((cells, factor, shift, _kind_of_line(cells) * sixrows.SHAPES) for cells, factor, shift, _ in READERS),
    key=lambda reader: reader[3],
)
"""Edges first, each with the place of its kind of line among the features."""
_CONSTANTS = {
    "next_pairs": NEXT_PAIRS,
    "kind_of_cell": tuple(map(_kind_of_cell, range(CELLS))),
    "rays": RAY_CELLS,
    "readers": _READERS,
    "shapes": array("h", sixrows.shapes()),
    "threats": array("b", sixrows.threats()),
    "weights": array("b", files("rules.computer").joinpath(WEIGHTS_FILE).read_bytes()),
}


class SixProver:
    """What it proves stays in its table, and speeds up the questions that follow."""

    def __init__(self, board: tuple[int, ...], table_bytes: int, deadline: float) -> None:
        self._deadline = deadline
        self._table = Table(table_bytes)
        self.work = workspace(
            sixorder.WORKSPACE,
            table=self._table.handle,
            bucket_mask=self._table.buckets - 1,
            corner_pairs=sum(layout(board).pairs_of_cell[cell] for cell in _CORNERS),
            **layout(board)._asdict(),
            **_CONSTANTS,
        )

    @property
    def nodes(self) -> int:
        return int(self.work["nodes"])

    def reaches(self, position: Bits, goal: int) -> bool:
        """Whether the side to move can force a win (1), or at least a draw (0). Raises `TimeoutError`."""
        arguments = (*position, goal)
        return run_in_slices(sixproof.search, self.work, arguments, sixproof.STOPPED, self._deadline) >= goal

    def chosen(self, position: Bits) -> Cover:
        """From the last question, which was about this position: the move that did it, or the best hope."""
        return PAIRS[int(self.work["chosen"][(position.mine | position.theirs).bit_count()])]
