"""The moves and their notation: `4x7`, `4` and `swap`."""

import re
from dataclasses import dataclass

from rules.errors import MalformedMove
from rules.phrases import Phrase


@dataclass(frozen=True, slots=True, order=True)
class Cover:
    """Leave the markers on these digits and cover their product. The smaller is always `low`."""

    low: int
    high: int

    @classmethod
    def of(cls, a: int, b: int) -> "Cover":
        return cls(min(a, b), max(a, b))

    @property
    def product(self) -> int:
        return self.low * self.high

    def __str__(self) -> str:
        return f"{self.low}x{self.high}"


@dataclass(frozen=True, slots=True)
class SetMarker:
    """The first move of the split opening."""

    digit: int

    def __str__(self) -> str:
        return str(self.digit)


@dataclass(frozen=True, slots=True)
class Swap:
    """Take the first checker as one's own."""

    def __str__(self) -> str:
        return "swap"


Move = Cover | SetMarker | Swap


def read_move(notation: str) -> Move:
    if notation == "swap":
        return Swap()
    found = re.fullmatch(r"([1-9])(?:x([1-9]))?", notation)
    if found is None:
        raise MalformedMove(Phrase("That is not a move. Give two numbers from 1 to 9, like `4x7`."))
    return Cover.of(int(found[1]), int(found[2])) if found[2] else SetMarker(int(found[1]))
