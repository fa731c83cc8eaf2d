"""Straight lines on a square grid, which both games are about."""

from collections.abc import Collection, Iterator
from enum import Enum
from typing import NamedTuple

from rules.phrases import Phrase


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

    @property
    def label(self) -> Phrase:
        """For players. `str(direction)` is notation, and is the same in every language."""
        return _DIRECTION_LABELS[self]


_DIRECTION_LABELS = {
    Direction.UP_LEFT: Phrase("up-left"),
    Direction.UP: Phrase("up"),
    Direction.UP_RIGHT: Phrase("up-right"),
    Direction.LEFT: Phrase("left"),
    Direction.RIGHT: Phrase("right"),
    Direction.DOWN_LEFT: Phrase("down-left"),
    Direction.DOWN: Phrase("down"),
    Direction.DOWN_RIGHT: Phrase("down-right"),
}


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
