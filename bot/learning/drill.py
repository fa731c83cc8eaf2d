"""A private drill of ten questions, and which facts to work on."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from bot.clock import DAY
from bot.errors import Refusal
from bot.learning.hints import TRIES
from bot.locales import _
from bot.matches.model import Stored
from bot.store import learning
from bot.store.learning import Fact, Tally
from bot.store.transaction import Transaction

QUESTIONS = 10
FACTS = [(low, high) for low in range(1, 13) for high in range(low, 13)]
CLASS_MINIMUM = 5
"""With fewer, a class's totals would say too much about one learner."""

_KIND = "drill"
_FOCUS = 5


class Drill(Stored, frozen=True):
    serial: int
    """Rises with every answer. Controls carry it."""
    questions: tuple[tuple[int, int], ...]
    table: int | None = None
    started: float | None = None
    """Set if it is timed."""
    first_tries: tuple[bool, ...] = ()
    index: int = 0
    misses: int = 0

    @property
    def finished(self) -> bool:
        return self.index == len(self.questions)


def _weight(fact: Fact, tally: Tally | None, now: float) -> float:
    if tally is None:
        return 1 if fact[0] == 1 else 4
    missed = 30 * (not tally.last_correct) + 15 * (1 - tally.correct / tally.asked)
    return 0.5 + missed + min(6, (now - tally.last_asked) / (3 * DAY))


def pick(tallies: Mapping[Fact, Tally], table: int | None, now: float, rng: Random) -> list[tuple[int, int]]:
    """Ten different facts, favouring those that were missed and those not seen for a while."""
    pool = [fact for fact in FACTS if table is None or table in fact]
    # Sorting by exponential waiting times is a weighted draw without replacement.
    pool.sort(key=lambda fact: rng.expovariate(_weight(fact, tallies.get(fact), now)))
    return [(a, b) if rng.random() < 0.5 else (b, a) for a, b in rng.sample(pool[:QUESTIONS], QUESTIONS)]


def begin(tx: Transaction, user: int, table: int | None, timed: bool) -> Drill:
    before = learning.load_solo(tx.db, user, _KIND, Drill)
    questions = pick(learning.tallies(tx.db, user), table, tx.now, tx.rng)
    drill = Drill(before.serial + 1 if before else 0, tuple(questions), table, tx.now if timed else None)
    learning.save_solo(tx.db, user, _KIND, drill)
    return drill


def current(tx: Transaction, user: int, serial: int) -> Drill:
    drill = learning.load_solo(tx.db, user, _KIND, Drill)
    if drill is None or drill.serial != serial or drill.finished:
        raise Refusal(
            _("That question has gone by. Use the newest one, or start again with `/practice`."),
            code="question-gone",
        )
    return drill


def answer(tx: Transaction, user: int, serial: int, given: int) -> tuple[Drill, Drill]:
    """The drill before and after."""
    before = current(tx, user, serial)
    a, b = before.questions[before.index]
    after = replace(before, serial=serial + 1, misses=before.misses + 1)
    if before.misses == 0:
        learning.record_answer(tx.db, user, a, b, given == a * b, tx.now)
        after = replace(after, first_tries=(*before.first_tries, given == a * b))
    if given == a * b or after.misses == TRIES:
        after = replace(after, index=before.index + 1, misses=0)
    learning.save_solo(tx.db, user, _KIND, after)
    return before, after


def to_work_on(scores: Mapping[Fact, tuple[int, int]]) -> list[Fact]:
    """From each fact's right and asked counts: the shakiest, or if none was missed, some not yet asked."""
    missed = [fact for fact, (right, asked) in scores.items() if right < asked]
    missed.sort(key=lambda fact: (scores[fact][0] / scores[fact][1], -scores[fact][1], fact))
    return (missed or [fact for fact in FACTS if fact not in scores and fact[0] > 1])[:_FOCUS]
