"""The 78 facts up to 12 × 12, and the ways of asking one, and counts of answers."""

from collections.abc import Mapping
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

Fact = tuple[int, int]
"""Two factors, the smaller first."""
Scores = Mapping[Fact, tuple[int, int]]
"""For each fact, how often it was right first time, and how often it was asked."""

TABLES = tuple(range(1, 13))
FACTS = [(low, high) for low in TABLES for high in TABLES if low <= high]


def fact_of(a: int, b: int) -> Fact:
    return min(a, b), max(a, b)


class Kind(StrEnum):
    """The values are stored."""

    MULTIPLY = "multiply"
    DIVIDE = "divide"
    MISSING = "missing"
    MIXED = "mixed"
    """Of a set of questions only: each is one of the others."""


class Problem(Struct, frozen=True, omit_defaults=True):
    """`a × b`, `a × ? = ab` or `ab ÷ a`."""

    a: int
    b: int
    kind: Kind = Kind.MULTIPLY

    @property
    def fact(self) -> Fact:
        return fact_of(self.a, self.b)

    @property
    def product(self) -> int:
        return self.a * self.b

    @property
    def answer(self) -> int:
        return self.product if self.kind is Kind.MULTIPLY else self.b


class Week(NamedTuple):
    """A learner's first tries."""

    monday: date
    asked: int
    correct: int
    practised: int
    """Answers that could be read off a board. They are not among those asked."""
