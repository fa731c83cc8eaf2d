"""What can be known of one line of six by itself. A row is `mine << 6 | theirs`, six bits of each."""

from rules.computer.judgement import turned
from rules.computer.masks import members

_FULL = 63
ROWS = tuple(mine << 6 | theirs for mine in range(64) for theirs in range(64) if not mine & theirs)
SHAPES, MARKED_SHAPES = 378, 729
"""How many numbers `shapes` gives to each kind of row."""

MY_THREAT, THEIR_THREAT = 1, 2
"""The row has one free cell, and that side's checker there would make six."""


def _swapped(row: int) -> int:
    return (row & _FULL) << 6 | row >> 6


def _free(row: int) -> int:
    return _FULL & ~(row >> 6 | row)


def _after_mine(row: int, cell: int) -> int:
    changed = turned(6, row >> 6, row & _FULL, cell) | 1 << cell
    return (row | changed << 6) & ~changed


def _is_threat(row: int) -> bool:
    return any(_after_mine(row, cell) == _FULL << 6 for cell in members(_free(row)))


def threats() -> list[int]:
    table = [0] * 4096
    for row in ROWS:
        table[row] = MY_THREAT * _is_threat(row) | THEIR_THREAT * _is_threat(_swapped(row))
    return table


def shapes() -> list[int]:
    """Numbers the rows from 0, a row and its mirror image alike.

    Rows with one cell that has both sides' bits, which marks a free cell as in reach, are numbered apart.
    """
    mirror = [int(f"{bits:06b}"[::-1], 2) for bits in range(64)]
    marked = [row | 65 << cell for row in ROWS for cell in members(_free(row))]
    table = [0] * 4096
    for rows in (ROWS, marked):
        numbers: dict[int, int] = {}
        for row in rows:
            shape = min(row, mirror[row >> 6] << 6 | mirror[row & _FULL])
            table[row] = numbers.setdefault(shape, len(numbers))
    return table
