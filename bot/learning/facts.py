"""The 78 facts up to 12 × 12, and the ways of asking one, and counts of answers."""

from collections.abc import Mapping
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from bot.locales import _, listing, ngettext, pgettext

Fact = tuple[int, int]
"""Two factors, the smaller first."""
Scores = Mapping[Fact, tuple[int, int]]
"""For each fact, how often it was right first time, and how often it was asked."""

TABLES = tuple(range(1, 13))
FACTS = [(low, high) for low in TABLES for high in TABLES if low <= high]


def fact_of(a: int, b: int) -> Fact:
    return min(a, b), max(a, b)


class QuestionKind(StrEnum):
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
    kind: QuestionKind = QuestionKind.MULTIPLY

    @property
    def fact(self) -> Fact:
        return fact_of(self.a, self.b)

    @property
    def product(self) -> int:
        return self.a * self.b

    @property
    def answer(self) -> int:
        return self.product if self.kind is QuestionKind.MULTIPLY else self.b


class Week(NamedTuple):
    """A learner's first tries."""

    monday: date
    asked: int
    correct: int
    practised: int
    """Answers that could be read off a board. They are not among those asked."""


def tables_in_words(tables: tuple[int, ...]) -> str:
    """`the 6, 7 and 8 times tables`."""
    if tables in ((), TABLES):
        return _("all the times tables")
    if len(tables) > 3 and tables == tuple(range(tables[0], tables[-1] + 1)):
        return _("the {first} to {last} times tables", first=tables[0], last=tables[-1])
    return ngettext(
        "the {tables} times table", "the {tables} times tables", len(tables), tables=listing(tables)
    )


def topic(tables: tuple[int, ...], kind: QuestionKind) -> str:
    words = tables_in_words(tables)
    return {
        QuestionKind.MULTIPLY: pgettext(
            "tables has its article: the 7 times table", "Multiplying in {tables}", tables=words
        ),
        QuestionKind.DIVIDE: pgettext(
            "tables has its article: the 7 times table", "Dividing in {tables}", tables=words
        ),
        QuestionKind.MISSING: pgettext(
            "tables has its article: the 7 times table", "Missing factors in {tables}", tables=words
        ),
        QuestionKind.MIXED: pgettext(
            "tables has its article: the 7 times table", "Mixed questions in {tables}", tables=words
        ),
    }[kind]
