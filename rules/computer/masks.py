"""The 6×6 board as sets of bits, which every search shares.

There are three kinds of set, and each fits one machine word: of the 36 cells, of the 45 pairs that
the markers can stand on, and of the lines (54 of four, or 14 of six).
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from rules.lineoffour import Cover, State
from rules.lineoffour.board import CELLS, DIGITS, FREE, RAYS

PAIRS = tuple(Cover(low, high) for low in DIGITS for high in DIGITS if low <= high)
PAIR_INDEX = {(pair.low, pair.high): index for index, pair in enumerate(PAIRS)}


def mask(indexes: Iterable[int]) -> int:
    return sum(1 << index for index in indexes)


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


NEXT_PAIRS = tuple(
    mask(index for index, other in enumerate(PAIRS) if {pair.low, pair.high} & {other.low, other.high})
    for pair in PAIRS
)
"""For each pair, those that share a digit with it."""

RAY_CELLS = tuple(tuple(map(mask, rays)) for rays in RAYS)
"""For each cell, the cells outwards in each direction."""


@cache
def lines(length: int) -> tuple[int, ...]:
    """The cells of every line that wins."""
    rays = ((cell, ray) for cell in range(CELLS) for ray in RAYS[cell][4:])
    return tuple(mask((cell, *ray[: length - 1])) for cell, ray in rays if len(ray) >= length - 1)


@cache
def lines_of_cell(length: int) -> tuple[int, ...]:
    return tuple(mask(i for i, line in enumerate(lines(length)) if line >> cell & 1) for cell in range(CELLS))


class Layout(NamedTuple):
    """How one order of the 36 numbers ties the pairs to the cells."""

    cell_of_pair: tuple[int, ...]
    pairs_of_cell: tuple[int, ...]
    pairs_reaching: tuple[int, ...]
    """For each cell, the pairs that leave it free and let the next player cover it."""


@lru_cache(maxsize=64)
def layout(board: tuple[int, ...]) -> Layout:
    cell_of_pair = tuple(board.index(pair.product) for pair in PAIRS)
    pairs_of_cell = tuple(
        mask(pair for pair, covered in enumerate(cell_of_pair) if covered == cell) for cell in range(CELLS)
    )
    reaching = tuple(
        mask(pair for pair, following in enumerate(NEXT_PAIRS) if following & pairs) & ~pairs
        for pairs in pairs_of_cell
    )
    return Layout(cell_of_pair, pairs_of_cell, reaching)


class Bits(NamedTuple):
    """A position as the side to move sees it."""

    mine: int
    theirs: int
    free_pairs: int
    moves: int

    @classmethod
    def of(cls, state: State) -> "Bits":
        colour, cells = state.colour_of(state.to_move), state.cells
        covered = mask(cell for cell, mark in enumerate(cells) if mark != FREE)
        mine = mask(cell for cell in members(covered) if cells[cell] == colour)
        cell_of_pair = layout(state.board).cell_of_pair
        free_pairs = mask(pair for pair, cell in enumerate(cell_of_pair) if cells[cell] == FREE)
        low, high = state.markers
        reachable = NEXT_PAIRS[PAIR_INDEX[low or high, high]] if high else free_pairs
        return cls(mine, covered ^ mine, free_pairs, free_pairs & reachable)


def checkers(state: State) -> int:
    return CELLS - state.cells.count(FREE)
