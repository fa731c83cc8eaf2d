"""Straight lines on a square grid, which both games are about."""

from collections.abc import Collection, Iterator
from enum import Enum
from typing import NamedTuple


class Direction(Enum):
    UP_LEFT = (-1, -1)
    UP = (-1, 0)
    UP_RIGHT = (-1, 1)
    LEFT = (0, -1)
    RIGHT = (0, 1)
    DOWN_LEFT = (1, -1)
    DOWN = (1, 0)
    DOWN_RIGHT = (1, 1)

    def __str__(self) -> str:
        return self.name.lower().replace("_", "-")


class Square(NamedTuple):
    row: int
    column: int

    def step(self, direction: Direction) -> "Square":
        rows, columns = direction.value
        return Square(self.row + rows, self.column + columns)

    def __str__(self) -> str:
        return f"{self.row}x{self.column}"


_AXES = ((0, 1), (1, 0), (1, 1), (1, -1))


def runs(squares: Collection[Square], at_least: int) -> Iterator[tuple[Square, ...]]:
    """The unbroken straight runs among these squares that can't be extended at either end."""
    held = set(squares)
    for row, column in sorted(held):
        for rows, columns in _AXES:
            if (row - rows, column - columns) in held:
                continue
            length = 1
            while (row + rows * length, column + columns * length) in held:
                length += 1
            if length >= at_least:
                yield tuple(Square(row + rows * i, column + columns * i) for i in range(length))
