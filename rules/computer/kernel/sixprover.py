"""Puts questions about one board to the exact search of Line of Six."""

from rules.computer.judgement import READERS, row_worths
from rules.computer.kernel import sixproof
from rules.computer.kernel.jit import Table, workspace
from rules.computer.kernel.slices import run_in_slices
from rules.computer.masks import NEXT_PAIRS, Bits, layout, mask
from rules.lineoffour.board import RAYS


class SixProver:
    """What it proves stays in its table, and speeds up the questions that follow."""

    def __init__(self, board: tuple[int, ...], table_bytes: int, deadline: float) -> None:
        self._deadline = deadline
        self._table = Table(table_bytes)
        self._work = workspace(
            sixproof.WORKSPACE,
            table=self._table.handle,
            bucket_mask=self._table.buckets - 1,
            next_pairs=NEXT_PAIRS,
            cell_of_pair=layout(board).cell_of_pair,
            pairs_of_cell=layout(board).pairs_of_cell,
            rays=[[mask(ray) for ray in rays] for rays in RAYS],
            readers=READERS,
            row_worths=row_worths(),
        )

    @property
    def nodes(self) -> int:
        return int(self._work["nodes"])

    def reaches(self, position: Bits, goal: int) -> bool:
        """Whether the side to move can force a win (1), or at least a draw (0). Raises `TimeoutError`."""
        arguments = (*position, goal)
        return run_in_slices(sixproof.search, self._work, arguments, sixproof.STOPPED, self._deadline) >= goal
