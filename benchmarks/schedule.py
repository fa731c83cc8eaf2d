"""Simulated forgetful learners under the schedule and under a weighted draw.

The learners are not FSRS's own model, which would favour it. Each fact has a half-life. Recalling a fact
that had begun to fade lengthens it most, and a miss, which ends with the answer, shortens it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta
from math import sqrt
from random import Random
from statistics import mean, stdev

from bot.learning import syllabus
from bot.learning.drill import QUESTIONS
from bot.learning.facts import FACTS, Fact
from bot.learning.memory import Memory, reviewed

LEARNERS = 200
WEEKS = 6
TEST_AFTER_DAYS = 7
FIRST_DAY = date(2026, 1, 5)
EASY = {1, 2, 5, 10}

CASES = {
    "Beginners, 10 questions on 3 days a week": (0.3, (0, 2, 4), 1),
    "Beginners, 20 questions on 5 days a week": (0.3, range(5), 2),
    "Rusty, 10 questions on 3 days a week": (0.7, (0, 2, 4), 1),
    "Rusty, 20 questions on 5 days a week": (0.7, range(5), 2),
}
"""The share of facts known at the start, the weekdays of practice, and the drills on each."""


class Learner:
    def __init__(self, known: float, rng: Random) -> None:
        self._rng, self._first, self._held = rng, {}, {}
        talent = rng.lognormvariate(0, 0.3)
        for fact in FACTS:
            easy = bool(EASY & set(fact))
            self._first[fact] = talent * (3 if easy else 1.5) * rng.lognormvariate(0, 0.4)
            if rng.random() < known + (0.2 if easy else -0.2):
                self._held[fact] = 200 * rng.lognormvariate(0, 0.7), -10

    def chance(self, fact: Fact, day: float) -> float:
        half_life, seen = self._held.get(fact, (None, 0))
        return 0.97 * 2 ** ((seen - day) / half_life) if half_life else 0.05

    def answer(self, fact: Fact, day: float) -> bool:
        chance = self.chance(fact, day)
        correct = self._rng.random() < chance
        half_life = self._held.get(fact, (self._first[fact], 0))[0]
        half_life = (
            half_life * (1.2 + 5 * (1 - chance)) if correct else max(self._first[fact], 0.7 * half_life)
        )
        self._held[fact] = half_life, day
        return correct


@dataclass
class Spaced:
    memories: dict[Fact, Memory] = field(default_factory=dict)

    def pick(self, day: int, rng: Random) -> list[Fact]:
        return syllabus.pick(self.memories, (), QUESTIONS, FIRST_DAY + timedelta(day), rng)

    def note(self, fact: Fact, correct: bool, day: int) -> None:
        self.memories[fact] = reviewed(self.memories.get(fact), correct, FIRST_DAY + timedelta(day))


@dataclass
class Weighted:
    """A draw that favours the missed, and those not seen for a while."""

    tries: dict[Fact, list[tuple[bool, int]]] = field(default_factory=dict)

    def _weight(self, fact: Fact, day: int) -> float:
        if fact not in self.tries:
            return 1 if fact[0] == 1 else 4
        last_correct, last_day = self.tries[fact][-1]
        share = sum(correct for correct, _day in self.tries[fact]) / len(self.tries[fact])
        return 0.5 + 30 * (not last_correct) + 15 * (1 - share) + min(6, (day - last_day) / 3)

    def pick(self, day: int, rng: Random) -> list[Fact]:
        return sorted(FACTS, key=lambda fact: rng.expovariate(self._weight(fact, day)))[:QUESTIONS]

    def note(self, fact: Fact, correct: bool, day: int) -> None:
        self.tries.setdefault(fact, []).append((correct, day))


def term(case: str, kind: Callable[[], Spaced | Weighted], seed: int) -> tuple[float, float]:
    """How many facts the learner would get right a week after the term, and their share right during it."""
    known, weekdays, drills = CASES[case]
    learner, schedule, rng, tries = Learner(known, Random(seed)), kind(), Random(f"draws {seed}"), []
    for day in (day for day in range(7 * WEEKS) if day % 7 in weekdays):
        for _ in range(drills):
            for fact in schedule.pick(day, rng):
                tries.append(learner.answer(fact, day))
                schedule.note(fact, tries[-1], day)
    return sum(learner.chance(fact, 7 * WEEKS + TEST_AFTER_DAYS) for fact in FACTS), mean(tries)


def main() -> None:
    print(f"{LEARNERS} learners a case, {WEEKS} weeks. Facts of 78 known {TEST_AFTER_DAYS} days later.")
    for case in CASES:
        old, new = ([term(case, kind, seed) for seed in range(LEARNERS)] for kind in (Weighted, Spaced))
        gains = [after[0] - before[0] for before, after in zip(old, new, strict=True)]
        (old_known, old_right), (new_known, new_right) = (
            map(mean, zip(*each, strict=True)) for each in (old, new)
        )
        print(
            f"{case:42} draw {old_known:.1f}, schedule {new_known:.1f} "
            f"({mean(gains):+.1f} ± {1.96 * stdev(gains) / sqrt(LEARNERS):.1f}); "
            f"right first time in practice {old_right:.0%} and {new_right:.0%}"
        )


if __name__ == "__main__":
    main()
