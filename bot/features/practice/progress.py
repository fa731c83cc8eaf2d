"""What a learner knows."""

from dataclasses import dataclass

from bot.learning import rows, syllabus
from bot.learning.facts import Fact, Scores, Week
from bot.people import preferences
from bot.store.transaction import Transaction

WEEKS_SHOWN = 6


@dataclass(frozen=True, slots=True)
class Progress:
    scores: Scores
    """Of each fact's latest tries."""
    focus: list[Fact]
    right: int
    asked: int
    practised: int
    due: int
    """How many facts are due today."""
    weeks: list[Week]
    """The latest in which they did anything, oldest first."""


def own(tx: Transaction, user: int) -> Progress:
    day_at = preferences.player(tx.db, user).day_at
    memories, today = rows.memories(tx.db, user, day_at), day_at(tx.now)
    tallies, weeks = rows.tallies(tx.db, user).values(), rows.weeks_of(tx.db, user)
    return Progress(
        syllabus.recent_scores(memories),
        syllabus.to_work_on(memories),
        right=sum(tally.correct for tally in tallies),
        asked=sum(tally.asked for tally in tallies),
        practised=sum(week.practised for week in weeks),
        due=sum(memory.due <= today for memory in memories.values()),
        weeks=weeks[-WEEKS_SHOWN:],
    )
