"""Which facts to ask next."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from random import Random

from bot.learning.facts import FACTS, Fact, Problem, QuestionKind, Scores
from bot.learning.memory import Memory, chance_of_recall, score

Memories = Mapping[Fact, Memory]

STAGES = ((1, 2, 5, 10), (3,), (4,), (11,), (9,), (6,), (8,), (7,), (12,))
"""The order in which tables open to a learner who names none."""
_SHARE_TO_MOVE_ON = 0.75
_FOCUS = 5
STAGE_OF = {
    fact: next(index for index, tables in enumerate(STAGES) if set(fact) & set(tables)) for fact in FACTS
}


def facts_in(tables: Collection[int]) -> list[Fact]:
    return [fact for fact in FACTS if fact[0] in tables or fact[1] in tables]


def stage(memories: Memories) -> int:
    """The latest one that is open. The next opens once most facts so far were right at their last try."""
    for index in range(len(STAGES)):
        so_far = [fact for fact in FACTS if STAGE_OF[fact] <= index]
        sticking = sum(fact in memories and memories[fact].sticks for fact in so_far)
        if sticking < _SHARE_TO_MOVE_ON * len(so_far):
            return index
    return len(STAGES) - 1


def shakiest(scores: Scores, among: Iterable[Fact], most: int = _FOCUS) -> list[Fact]:
    return sorted(among, key=lambda fact: (scores[fact][0] / scores[fact][1], -scores[fact][1], fact))[:most]


def recent_scores(memories: Memories) -> Scores:
    return {fact: score(memory.recent) for fact, memory in memories.items()}


def to_work_on(memories: Memories) -> list[Fact]:
    """The shakiest of those that were missed at their last try. One right answer clears a fact."""
    return shakiest(recent_scores(memories), (fact for fact in memories if not memories[fact].sticks))


def pick(
    memories: Memories,
    tables: Collection[int],
    count: int,
    today: date,
    rng: Random,
    earlier: Sequence[Fact] = (),
    only: Sequence[Fact] = (),
) -> list[Fact]:
    """Different facts: the missed, then the due, then new ones, then those most likely to have faded.

    None of `earlier` comes again until all the others have come as often.
    """
    reached, focus, times_asked = stage(memories), to_work_on(memories), Counter(earlier)
    if only or tables:
        pool = list(only) or facts_in(tables)
    else:
        pool = [fact for fact in FACTS if fact in memories or STAGE_OF[fact] <= reached]

    def urgency(fact: Fact) -> tuple[int, float]:
        memory = memories.get(fact)
        if memory is None:
            return 2, 0 if tables else STAGE_OF[fact]
        if not memory.sticks:
            return 0, fact not in focus
        return 1 if memory.due <= today else 3, chance_of_recall(memory, today)

    rng.shuffle(pool)
    chosen = sorted(pool, key=lambda fact: (times_asked[fact], urgency(fact)))[:count]
    rng.shuffle(chosen)
    return chosen


def pose(facts: Sequence[Fact], tables: Collection[int], kind: QuestionKind, rng: Random) -> list[Problem]:
    """A mix has as many of each kind as it can."""
    kinds = (
        [each for each in QuestionKind if each is not QuestionKind.MIXED]
        if kind is QuestionKind.MIXED
        else [kind]
    )
    rng.shuffle(kinds)
    problems = []
    for index, fact in enumerate(facts):
        (a, b), asked_as = rng.sample(fact, 2), kinds[index % len(kinds)]
        # Dividing "in the 7s" means dividing by 7. Otherwise every answer could be 7.
        if asked_as is not QuestionKind.MULTIPLY and b in tables and a not in tables:
            a, b = b, a
        problems.append(Problem(a, b, asked_as))
    return problems
