"""A missed fact as rows of dots, in two parts that the learner knows."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.learning.facts import Fact, Problem, QuestionKind, fact_of

_EASY = (1, 10, 2, 5)
"""The tables that are learned first, the easiest first."""


class Split(NamedTuple):
    """`first` rows of `each` dots, and `second` more. A negative `second` is taken away."""

    each: int
    first: int
    second: int

    @property
    def parts(self) -> tuple[int, ...]:
        """A fact of the 1 times table is a single row, and has none."""
        return (self.first, abs(self.second)) if self.second else ()


def _ways(problem: Problem) -> list[Split]:
    """Where a factor is asked for, it is the number of rows, so only it can be split."""
    a, b = problem.a, problem.b
    multiplies = problem.kind is QuestionKind.MULTIPLY
    ways = []
    for each, rows in ((b, a), (a, b)) if multiplies else ((a, b),):
        ways += [Split(each, rows - second, second) for second in range(1, rows // 2 + 1)]
        if multiplies and rows in (8, 9):
            ways.append(Split(each, 10, rows - 10))
    return ways


def best_split(problem: Problem, last_tries: Mapping[Fact, bool]) -> Split:
    """`last_tries` says of each fact that the learner has met whether it was right the last time."""
    if 1 in problem.fact:
        return Split(problem.product, 1, 0)

    def doubt(rows: int, each: int) -> int:
        known = rows == 1 or last_tries.get(fact_of(rows, each))
        is_easy = rows in _EASY or each in _EASY
        if known is None:
            return 1 if is_easy else 4
        return 0 if known else 3 if is_easy else 7

    def effort(split: Split) -> tuple[int, bool, int]:
        return (
            sum(doubt(rows, split.each) for rows in split.parts),
            split.second < 0,
            sum(_EASY.index(rows) if rows in _EASY else 6 for rows in split.parts),
        )

    return min(_ways(problem), key=effort)
