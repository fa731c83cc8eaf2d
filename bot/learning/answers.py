"""The one place where a first try is counted: in a drill, in homework or in a game.

Only a fact's first showing in a sitting is a first try. Its answer has been seen by the next, which
moves its schedule on but counts in no total.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from bot.clock import HOUR
from bot.learning import rows
from bot.learning.facts import Fact, Week
from bot.learning.memory import reviewed
from bot.people import preferences
from bot.store.transaction import Hook, Transaction

SITTING = HOUR
"""A fact that comes again within so long is in the same sitting."""


@dataclass(frozen=True, slots=True)
class Work:
    """What one form or move adds to a learner's record."""

    at: float
    week: Week
    first_tries: Sequence[tuple[Fact, bool]]
    guild: int | None = None
    """A server that they were in just then, if one is known."""
    pace: float | None = None
    """Seconds a question, if the form was timed."""


COUNTED = Hook[[int, Work], None]()


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def record(
    tx: Transaction,
    user: int,
    tries: Sequence[tuple[Fact, bool]],
    *,
    recall: bool = True,
    guild: int | None = None,
    pace: float | None = None,
) -> None:
    """Without `recall` the answer could be read off the board, so it counts as practice and no more."""
    if not tries:
        return
    day_at = preferences.player(tx.db, user).day_at
    today, first_tries = day_at(tx.now), []
    for fact, correct in tries if recall else ():
        before, last = rows.last_met(tx.db, user, fact, day_at)
        if is_first_try := last is None or tx.now - last >= SITTING:
            first_tries.append((fact, correct))
        memory = reviewed(before, correct, today)
        rows.record_answer(tx.db, user, *fact, correct, tx.now, memory, is_first_try=is_first_try)
    right = sum(correct for _fact, correct in first_tries)
    week = Week(monday_of(today), len(first_tries), right, 0 if recall else len(tries))
    rows.add_to_week(tx.db, user, week)
    COUNTED(tx, user, Work(tx.now, week, first_tries, guild, pace))
