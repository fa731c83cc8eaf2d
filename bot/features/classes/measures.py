"""What a learner's first tries say of them. Nothing here reads the database."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from statistics import fmean, median

from bot.clock import DAY
from bot.features.classes.model import History, Try
from bot.learning.facts import TABLES, Fact, Scores
from bot.learning.syllabus import STAGE_OF, shakiest

STRUGGLING = 0.6
"""Of recent first tries, fewer than this share were right."""
MOST_WEAK_TABLES = 3
_ENOUGH_TRIES = 10
_ENOUGH_FACTS = 4
"""A table is judged on at least so many tries at so many of its facts, so one hard fact can't condemn it."""
_ENOUGH_MISSES = 5
"""Fewer tries will do, if there are so many misses and hardly anything else."""

LATELY = 28 * DAY
_LEAST_SPAN = 6 * DAY
_LEAST_CHANGE = 0.2
_STAGES_IN_A_BAND = 4

QUICK_SECONDS = 8
_GUESSING = 0.5


@cache
def is_secure(recent: str) -> bool:
    """Right in most of its latest three first tries."""
    return 2 * recent[-3:].count("1") > len(recent[-3:])


def secure_count(recent: Mapping[Fact, str]) -> int:
    return sum(map(is_secure, recent.values()))


def weakest(scores: Scores) -> list[Fact]:
    """The lowest share first."""
    return shakiest(scores, (fact for fact, (right, asked) in scores.items() if right < asked))


def share_if_telling(scores: Iterable[tuple[int, int]]) -> float:
    """1 if there is too little to go by."""
    facts = right = asked = 0
    for its_right, its_asked in scores:
        facts, right, asked = facts + 1, right + its_right, asked + its_asked
    enough = asked >= _ENOUGH_TRIES or (asked - right >= _ENOUGH_MISSES and 4 * right <= asked)
    return right / asked if enough and facts >= _ENOUGH_FACTS else 1


def weak_tables(scores: Scores) -> list[int]:
    """The worst first. Each takes its facts with it, so that 7 × 8 is held against one table only."""
    left, weak = dict(scores), list[int]()
    while len(weak) <= MOST_WEAK_TABLES:
        by_table: dict[int, list[tuple[int, int]]] = {table: [] for table in TABLES}
        for fact, figures in left.items():
            for table in set(fact):
                by_table[table].append(figures)
        share, worst = min((share_if_telling(by_table[table]), table) for table in TABLES)
        if share >= STRUGGLING:
            break
        weak.append(worst)
        left = {fact: figures for fact, figures in left.items() if worst not in fact}
    return weak


class Trend(Enum):
    RISING = auto()
    STEADY = auto()
    FALLING = auto()


@dataclass(frozen=True, slots=True)
class Change:
    points: float
    trend: Trend
    """Steady unless the change is large, and more than chance would give."""


def _retests(histories: Mapping[Fact, History]) -> Iterable[Mapping[bool, list[list[bool]]]]:
    """For each band of facts, by how a fact's very first try went: how each went in the latest weeks."""
    times = [
        each.at
        for history in histories.values()
        if history.first
        for each in (history.first, *history.later[-1:])
    ]
    if not times or max(times) - min(times) < _LEAST_SPAN:
        return []
    since = max((min(times) + max(times)) / 2, max(times) - LATELY)
    bands = defaultdict[int, dict[bool, list[list[bool]]]](dict)
    for fact, history in histories.items():
        if history.first and history.first.at < since:
            band = bands[math.ceil(STAGE_OF[fact] / _STAGES_IN_A_BAND)]
            band.setdefault(history.first.right, []).append(
                [each.right for each in history.later if each.at >= since]
            )
    return bands.values()


def change(histories: Mapping[Fact, History]) -> Change | None:
    """How much more is right lately than at first, on the same facts. None if too few have come again.

    Missed facts are asked again more than others, and so are some tables. To keep that out of it, facts are
    compared within bands of like difficulty, and those first missed and first right keep their first weights.
    """
    gain = variance = 0.0
    retested = 0
    for band in _retests(histories):
        later = {first: [right for tries in facts for right in tries] for first, facts in band.items()}
        if not all(later.values()):
            continue
        met, weight = (
            sum(map(len, band.values())),
            sum(bool(tries) for facts in band.values() for tries in facts),
        )
        before = len(band.get(True, ())) / met
        after = sum(len(band[first]) / met * fmean(later[first]) for first in band)
        gain, retested = gain + weight * (after - before), retested + weight
        mean = (before + after) / 2
        noise = 1 / met + sum((len(band[first]) / met) ** 2 / len(later[first]) for first in band)
        variance += weight**2 * mean * (1 - mean) * noise
    if retested < _ENOUGH_TRIES:
        return None
    share, chance = gain / retested, 2 * math.sqrt(variance) / retested
    if abs(share) < max(_LEAST_CHANGE, chance):
        return Change(100 * share, Trend.STEADY)
    return Change(100 * share, Trend.RISING if share > 0 else Trend.FALLING)


class Fluency(Enum):
    KNOWS = auto()
    """Quick, and right."""
    WORKS_OUT = auto()
    """Slow, and right."""
    GUESSES = auto()
    """Quick, and mostly wrong."""
    LEARNING = auto()


@dataclass(frozen=True, slots=True)
class Pace:
    """Rough: a form has up to five questions, and only the whole of it is timed."""

    seconds: float
    """The median, for a question."""
    overall: Fluency
    histories: Mapping[Fact, History]

    @property
    def by_fact(self) -> dict[Fact, Fluency]:
        """From each fact's latest three timed tries. Only one learner's page and the workbook need it."""
        timed = {fact: _timed(history.tries)[-3:] for fact, history in self.histories.items()}
        return {fact: _fluency(tries) for fact, tries in timed.items() if tries}


def _timed(tries: Iterable[Try]) -> list[Try]:
    return [each for each in tries if each.pace is not None]


def _seconds(tries: list[Try]) -> float:
    return median(each.pace or 0 for each in tries)


def _fluency(tries: list[Try]) -> Fluency:
    share, quick = sum(each.right for each in tries) / len(tries), _seconds(tries) <= QUICK_SECONDS
    if share >= STRUGGLING:
        return Fluency.KNOWS if quick else Fluency.WORKS_OUT
    return Fluency.GUESSES if quick and share < _GUESSING else Fluency.LEARNING


def pace(histories: Mapping[Fact, History]) -> Pace | None:
    """Overall, it goes by the latest weeks in which any were timed. None if too few were."""
    every = _timed([each for history in histories.values() for each in history.tries])
    since = max([each.at for each in every], default=0) - LATELY
    lately = [each for each in every if each.at >= since]
    return Pace(_seconds(lately), _fluency(lately), histories) if len(lately) >= _ENOUGH_TRIES else None
