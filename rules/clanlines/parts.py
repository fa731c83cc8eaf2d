"""What comes in the box: the board, dice, pieces and cards."""

from enum import Enum, StrEnum
from functools import cache

from rules.grid import Direction, Square
from rules.phrases import Phrase

NUMBERS = range(1, 13)
LETTERS = "ABCDE"
"""Each player's pieces. A piece is its index in this."""


class Off(Enum):
    """Where a piece is when it is not on a square."""

    FRESH = "not on yet"
    RETURNING = "sent off"


class Die(StrEnum):
    LOW = "low"
    HIGH = "high"

    @property
    def faces(self) -> range:
        return range(1, 7) if self is Die.LOW else range(7, 13)

    @property
    def label(self) -> Phrase:
        """For players. `str(die)` is notation, and is the same in every language."""
        return Phrase("low") if self is Die.LOW else Phrase("high")


class Card(StrEnum):
    MULTIPLIER = "multiplier"
    REMOVE = "remove"
    NUDGE = "nudge"
    AGAIN = "again"
    HIDDEN = "hidden"
    """Stands in a view for a card that the viewer may not see."""

    @property
    def heading(self) -> Phrase:
        return _HEADINGS[self]


_HEADINGS = {
    Card.MULTIPLIER: Phrase("Choose a multiplier"),
    Card.REMOVE: Phrase("Remove a piece"),
    Card.NUDGE: Phrase("Nudge a piece"),
    Card.AGAIN: Phrase("Roll again"),
    Card.HIDDEN: Phrase("A face-down card"),
}
POWER_CARDS = (Card.MULTIPLIER, Card.REMOVE, Card.NUDGE, Card.AGAIN)
DECK = POWER_CARDS * 4


def on_board(square: Square) -> bool:
    return square.row in NUMBERS and square.column in NUMBERS


def product(square: Square) -> int:
    return square.row * square.column


@cache
def neighbours(square: Square) -> tuple[Square, ...]:
    return tuple(filter(on_board, (square.step(direction) for direction in Direction)))


@cache
def squares_for(a: int, b: int, anywhere: bool) -> tuple[Square, ...]:
    """The squares that a roll of a and b gives."""
    if anywhere:
        return tuple(Square(row, column) for row in NUMBERS for column in NUMBERS if row * column == a * b)
    return tuple(sorted({Square(a, b), Square(b, a)}))
