"""What a checker does and what a position seems worth, in Line of Four and Line of Six, on sets of bits."""

from functools import cache
from typing import NamedTuple

from rules.computer.masks import lines, mask, members
from rules.lineoffour.board import BLACK, FREE, RAYS, SIDE, WHITE, enclosed

WIN = 100_000
"""The score of a line. No estimate comes near half of it."""

RAY_BITS = tuple(tuple(tuple(1 << cell for cell in ray) for ray in rays if len(ray) > 1) for rays in RAYS)
"""For each cell, the rays that are long enough to enclose a checker."""

_WORTH_OF_OPEN_LINE = (0, 10, 35, 90)
_EDGE_WEIGHT, _INNER_WEIGHT = 8, 2
"""On an edge a checker can be turned only along the edge, so what stands there tends to last."""


class Reader(NamedTuple):
    """Gathers the cells of one line of six into six bits: `(checkers & cells) * factor >> shift & 63`."""

    cells: int
    factor: int
    shift: int
    weight: int


def _reader(line: int) -> Reader:
    first, second, *_ = members(line)
    stride = second - first
    # Copies of the line this far apart put its six cells side by side, and never collide.
    spacing = stride + 1 if stride == SIDE - 1 else stride - 1
    factor = mask({spacing * copy for copy in range(SIDE)})
    on_edge = stride in (1, SIDE) and bool(line & (1 | 1 << SIDE * SIDE - 1))
    shift = first + (SIDE - 1) * min(stride, spacing)
    return Reader(line, factor, shift, _EDGE_WEIGHT if on_edge else _INNER_WEIGHT)


READERS = tuple(_reader(line) for line in lines(6))


@cache
def _chance_of_six(row: str) -> float:
    """That black ends with the whole row if it fills at random. A distant six counts for less."""
    if FREE not in row:
        return float(WHITE not in row)
    chances = []
    for cell in (cell for cell, mark in enumerate(row) if mark == FREE):
        for colour in (BLACK, WHITE):
            changed = (cell, *enclosed(row + FREE * SIDE * (SIDE - 1), cell, colour))
            chances.append(_chance_of_six("".join(colour if i in changed else row[i] for i in range(SIDE))))
    return 0.9 * sum(chances) / len(chances)


@cache
def row_worths() -> tuple[int, ...]:
    """The worth of a line of six, by `mine << 6 | theirs`."""

    def chance(mine: int, theirs: int) -> float:
        marks = (BLACK if mine >> i & 1 else WHITE if theirs >> i & 1 else FREE for i in range(SIDE))
        return _chance_of_six("".join(marks))

    return tuple(
        0 if mine & theirs else round(200 * (chance(mine, theirs) - chance(theirs, mine)))
        for mine in range(64)
        for theirs in range(64)
    )


def turned(line: int, mine: int, theirs: int, cell: int) -> int:
    """The checkers that my new one on this cell turns."""
    if line == 4:
        return 0
    found = 0
    for ray in RAY_BITS[cell]:
        run = 0
        for bit in ray:
            if not bit & theirs:
                if bit & mine:
                    found |= run
                break
            run |= bit
    return found


def has_line(line: int, cells: int) -> bool:
    if cells.bit_count() < line:
        return False
    return any(cells & whole == whole for whole in lines(line))


def threats(line: int, mine: int, theirs: int) -> list[int]:
    """The free cells on which my next checker would win, in reach or not."""
    free = (cell for cell in range(SIDE * SIDE) if not (mine | theirs) >> cell & 1)
    return [cell for cell in free if has_line(line, mine | 1 << cell | turned(line, mine, theirs, cell))]


def estimate(line: int, mine: int, theirs: int) -> int:
    """How much better my checkers stand than theirs. It is `WIN` if I have a line."""
    total = 0
    if line == 6:
        worths = row_worths()
        for cells, factor, shift, weight in READERS:
            my_row, their_row = (mine & cells) * factor >> shift & 63, (theirs & cells) * factor >> shift & 63
            if my_row == 63:
                return WIN
            total += weight * worths[my_row << 6 | their_row]
        return total
    for cells in lines(4):
        if not cells & theirs:
            if cells & mine == cells:
                return WIN
            total += _WORTH_OF_OPEN_LINE[(cells & mine).bit_count()]
        elif not cells & mine:
            total -= _WORTH_OF_OPEN_LINE[(cells & theirs).bit_count()]
    return total
