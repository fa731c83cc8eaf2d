"""What each learner has done since joining, and who needs help."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from bot.clock import DAY
from bot.errors import Refusal
from bot.features.classes import access, marks, rows
from bot.features.classes.access import ClassRef, Purpose
from bot.features.classes.model import Class, HandIn, Homework, HomeworkStatus, Member, Role, standing
from bot.learning.facts import TABLES, Fact, Scores, Week
from bot.learning.memory import score
from bot.learning.syllabus import shakiest
from bot.locales import _
from bot.people import names, preferences
from bot.people.actor import Actor
from bot.store.transaction import Transaction

QUIET = 14 * DAY
STRUGGLING = 0.6
"""Of recent first tries, fewer than this share were right."""
_ENOUGH_TRIES = 10
_ENOUGH_FACTS = 4
"""A table is judged on at least so many tries at so many of its facts, so one hard fact can't condemn it."""
_MOST_WEAK_TABLES = 3
_OVERDUE_MATTERS = 28 * DAY
"""One piece that was missed long ago must not keep someone at the top for the rest of the year."""


@dataclass(frozen=True, slots=True)
class Concerns:
    nothing_done: bool
    quiet: bool
    """They once worked, but not lately."""
    struggling: bool
    """In more tables than are worth naming, or on too few facts to tell which."""
    weak_tables: tuple[int, ...]
    overdue: int
    """Of the homework that fell due lately."""

    @property
    def rank(self) -> int:
        """0 is the most pressing."""
        return [
            self.nothing_done,
            self.struggling,
            bool(self.weak_tables),
            self.quiet,
            self.overdue > 0,
            True,
        ].index(True)

    def __bool__(self) -> bool:
        return any((self.nothing_done, self.quiet, self.struggling, self.weak_tables, self.overdue))


@dataclass(frozen=True, slots=True)
class Marks:
    """One learner's. All figures are of first tries."""

    user: int
    name: str | None
    joined: float
    last_answered: float | None
    weeks: Sequence[Week]
    """Those in which they did anything, oldest first."""
    asked: int
    correct: int
    practised: int
    scores: Scores
    """Of each fact's latest tries."""
    weakest: Sequence[Fact]
    hand_ins: Mapping[int, HandIn]
    standings: Mapping[int, HomeworkStatus]
    """For each piece of homework that was theirs to do, by its id."""
    concerns: Concerns

    @property
    def share(self) -> float | None:
        return self.correct / self.asked if self.asked else None

    @property
    def weekly_shares(self) -> list[float]:
        return [week.correct / week.asked for week in self.weeks if week.asked]

    def count(self, *wanted: HomeworkStatus) -> int:
        return sum(map(list(self.standings.values()).count, wanted))


@dataclass(frozen=True, slots=True)
class Markbook:
    group: Class
    now: float
    day_at: Callable[[float], date]
    """A moment's day, where the reader lives."""
    homework: Sequence[Homework]
    learners: Sequence[Marks]
    """Those who need help first."""
    scores: Scores
    weakest: Sequence[Fact]


def _share_if_telling(scores: Iterable[tuple[int, int]]) -> float:
    """1 if there is too little to go by."""
    counted = list(scores)
    asked = sum(asked for _right, asked in counted)
    enough = asked >= _ENOUGH_TRIES and len(counted) >= _ENOUGH_FACTS
    return sum(right for right, _asked in counted) / asked if enough else 1


def weak_tables(scores: Scores) -> list[int]:
    """The worst first. Each takes its facts with it, so that 7 × 8 is held against one table only."""
    left, weak = dict(scores), list[int]()
    while len(weak) <= _MOST_WEAK_TABLES:
        by_table: dict[int, list[tuple[int, int]]] = {table: [] for table in TABLES}
        for fact, figures in left.items():
            for table in set(fact):
                by_table[table].append(figures)
        share, worst = min((_share_if_telling(by_table[table]), table) for table in TABLES)
        if share >= STRUGGLING:
            break
        weak.append(worst)
        left = {fact: figures for fact, figures in left.items() if worst not in fact}
    return weak


def _concerns(now: float, last_answered: float | None, scores: Scores, overdue: int) -> Concerns:
    weak = weak_tables(scores)
    the_rest = (figures for fact, figures in scores.items() if set(fact).isdisjoint(weak))
    struggling = len(weak) > _MOST_WEAK_TABLES or _share_if_telling(the_rest) < STRUGGLING
    return Concerns(
        nothing_done=last_answered is None,
        quiet=last_answered is not None and now - last_answered > QUIET,
        struggling=struggling,
        weak_tables=() if struggling else tuple(sorted(weak)),
        overdue=overdue,
    )


def _marks(
    tx: Transaction, group: Class, member: Member, name: str | None, set_: Sequence[Homework]
) -> Marks:
    recent = marks.recent_tries(tx.db, group.id, member.user)
    weeks, last_answered = marks.weeks_of(tx.db, group.id, member.user)
    hand_ins = marks.hand_ins_of(tx.db, group.id, member.user)
    scores = {fact: score(tries) for fact, tries in recent.items()}
    theirs = [work for work in set_ if work.due >= member.joined]
    standings = {work.id: standing(work, hand_ins[work.id], tx.now) for work in theirs}
    lately = (work for work in theirs if work.due > tx.now - _OVERDUE_MATTERS)
    return Marks(
        member.user,
        name,
        member.joined,
        last_answered,
        weeks,
        asked=sum(week.asked for week in weeks),
        correct=sum(week.correct for week in weeks),
        practised=sum(week.practised for week in weeks),
        scores=scores,
        weakest=shakiest(scores, (fact for fact, tries in recent.items() if tries.endswith("0"))),
        hand_ins=hand_ins,
        standings=standings,
        concerns=_concerns(
            tx.now,
            last_answered,
            scores,
            sum(standings[work.id] is HomeworkStatus.OVERDUE for work in lately),
        ),
    )


def read(tx: Transaction, actor: Actor, ref: ClassRef, only: int | None = None) -> Markbook:
    """With `only`, it has that learner alone."""
    roll = access.find(tx, actor, ref, Purpose.TEACH)
    group, homework = roll.group, rows.homework_of(tx.db, roll.group.id)
    members = [each for each in roll.members if each.role is Role.LEARNER and only in (None, each.user)]
    if only and not members:
        raise Refusal(
            _("That person isn't a learner in this class now. See who is with `/class members`."),
            code="not-a-learner",
        )
    known = names.load(tx.db, group.guild, [member.user for member in members])
    learners = [_marks(tx, group, member, known.get(member.user), homework) for member in members]
    learners.sort(key=lambda each: (each.concerns.rank, each.share or 0, (each.name or "").casefold()))
    right, asked = Counter[Fact](), Counter[Fact]()
    for learner in learners:
        for fact, figures in learner.scores.items():
            right[fact] += figures[0]
            asked[fact] += figures[1]
    scores = {fact: (right[fact], asked[fact]) for fact in asked}
    weakest = shakiest(scores, {fact for learner in learners for fact in learner.weakest})
    return Markbook(
        group, tx.now, preferences.player(tx.db, actor.user).day_at, homework, learners, scores, weakest
    )
