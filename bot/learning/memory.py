"""How well a learner holds one fact, and when to ask it again. The model is FSRS."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cache

from fsrs import Card, Rating, Scheduler, State

RECENT = 5
"""How many of a fact's latest first tries are kept. Maps go by these, so that old misses fade."""

# A miss gets its second try at once and comes back in the next drill, so FSRS's own short steps are off.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False)


@dataclass(frozen=True, slots=True)
class Memory:
    """Its days are the learner's own."""

    recent: str
    """The latest first tries, oldest first: 1 for right and 0 for missed."""
    stability: float
    difficulty: float
    seen: date
    due: date

    @property
    def sticks(self) -> bool:
        return self.recent.endswith("1")


def with_try(recent: str, correct: bool) -> str:
    return f"{recent}{correct:d}"[-RECENT:]


@cache
def score(recent: str) -> tuple[int, int]:
    """Right, and asked."""
    return recent.count("1"), len(recent)


def _moment(day: date) -> datetime:
    """FSRS counts whole spans of 24 hours, and would take last night and this morning for one day."""
    return datetime.combine(day, time(), UTC)


def _card(memory: Memory) -> Card:
    # Without an id, a card sleeps for a millisecond to make one up.
    return Card(0, State.Review, None, memory.stability, memory.difficulty, last_review=_moment(memory.seen))


def reviewed(memory: Memory | None, correct: bool, today: date) -> Memory:
    # Whoever is right the very first time knew the fact before they came.
    rating = Rating.Again if not correct else Rating.Good if memory else Rating.Easy
    card, _log = _SCHEDULER.review_card(_card(memory) if memory else Card(0), rating, _moment(today))
    assert card.stability is not None and card.difficulty is not None
    recent = with_try(memory.recent if memory else "", correct)
    return Memory(recent, card.stability, card.difficulty, today, card.due.date() if correct else today)


def seeded(correct: int, asked: int, last_correct: bool, last_day: date) -> Memory:
    """From counts alone: as if the latest tries had come a day apart, with their share of misses first."""
    earlier = min(asked, RECENT) - 1
    right = round(earlier * (correct - last_correct) / (asked - 1)) if earlier else 0
    memory = None
    for index in range(earlier):
        memory = reviewed(memory, index >= earlier - right, last_day - timedelta(earlier - index))
    return reviewed(memory, last_correct, last_day)


def chance_of_recall(memory: Memory, today: date) -> float:
    return _SCHEDULER.get_card_retrievability(_card(memory), _moment(today))
