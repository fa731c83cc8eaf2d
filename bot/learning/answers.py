"""The one place where a first try is counted: in a drill, in homework or in a game."""

from collections.abc import Sequence
from datetime import date, timedelta

from bot.learning import rows
from bot.learning.facts import Fact, Week
from bot.learning.memory import reviewed
from bot.people import preferences
from bot.store.transaction import Hook, Transaction

COUNTED = Hook[[int, Week, Sequence[tuple[Fact, bool]]], None]()
"""Is given the learner, what this adds to their week, and their first tries."""


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def record(tx: Transaction, user: int, tries: Sequence[tuple[Fact, bool]], *, recall: bool = True) -> None:
    """Without `recall` the answer could be read off the board, so it counts as practice and no more."""
    if not tries:
        return
    day_at = preferences.player(tx.db, user).day_at
    today, recalled = day_at(tx.now), tries if recall else ()
    right = sum(correct for _fact, correct in recalled)
    week = Week(monday_of(today), len(recalled), right, len(tries) - len(recalled))
    rows.add_to_week(tx.db, user, week)
    for fact, correct in recalled:
        memory = reviewed(rows.memory(tx.db, user, fact, day_at), correct, today)
        rows.record_answer(tx.db, user, *fact, correct, tx.now, memory)
    COUNTED(tx, user, week, recalled)
