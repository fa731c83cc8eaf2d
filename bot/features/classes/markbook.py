"""What each learner has done since joining, and who needs help."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean

from msgspec import Struct

from bot.clock import DAY
from bot.features.classes import access, labels, marks, measures, rows
from bot.features.classes.access import ClassRef, Purpose
from bot.features.classes.measures import Change, Fluency, Pace, Trend
from bot.features.classes.model import (
    Class,
    HandIn,
    Homework,
    HomeworkStatus,
    Member,
    Register,
    Role,
    is_set_for,
    standing,
)
from bot.learning.answers import monday_of
from bot.learning.facts import Fact, Scores, Week
from bot.learning.memory import score
from bot.people import preferences
from bot.people.actor import Actor
from bot.people.preferences import Player
from bot.store.transaction import Transaction

QUIET = 14 * DAY
_OVERDUE_MATTERS = 28 * DAY
"""One piece that was missed long ago must not keep someone at the top for the rest of the year."""


@dataclass(frozen=True, slots=True)
class Concerns:
    nothing_done: bool
    guessing: bool
    struggling: bool
    """In more tables than are worth naming, or on too few facts to tell which."""
    falling: bool
    weak_tables: tuple[int, ...]
    quiet: bool
    """They once worked, but not lately."""
    overdue: int
    """All that is, if any of it fell due lately."""

    @property
    def _in_order(self) -> list[bool]:
        first = [self.nothing_done, self.guessing, self.struggling, self.falling]
        return [*first, bool(self.weak_tables), self.quiet, self.overdue > 0]

    @property
    def rank(self) -> int:
        """0 is the most pressing."""
        return [*self._in_order, True].index(True)

    def __bool__(self) -> bool:
        return any(self._in_order)


class Result(Struct, frozen=True, gc=False):
    """How one learner stands with one piece of homework. A large class has 30,000 of them."""

    standing: HomeworkStatus
    hand_in: HandIn


@dataclass(frozen=True, slots=True)
class Tally:
    """Of one learner's homework, or of one homework's learners."""

    owed: int
    """All that was set, but for what was waived."""
    done: int
    late: int
    overdue: int
    waived: int
    first_tries: int
    correct: int

    @classmethod
    def of(cls, results: Iterable[Result]) -> "Tally":
        every = list(results)
        counts = Counter([each.standing for each in every])
        tries = sum([each.hand_in.first_tries for each in every])
        correct = sum([each.hand_in.correct for each in every])
        late, waived = counts[HomeworkStatus.LATE], sum(n for each, n in counts.items() if each.is_waived)
        done, overdue = counts[HomeworkStatus.DONE] + late, counts[HomeworkStatus.OVERDUE]
        return cls(counts.total() - waived, done, late, overdue, waived, tries, correct)

    @property
    def share(self) -> float | None:
        return self.correct / self.first_tries if self.first_tries else None


@dataclass(frozen=True, slots=True)
class Marks:
    """One learner's. All figures are of first tries."""

    user: int
    name: str
    joined: float
    last_answered: float | None
    away_until: float | None
    weeks: Sequence[Week]
    """Those in which they did anything, oldest first."""
    scores: Scores
    """Of each fact's latest tries."""
    weakest: Sequence[Fact]
    secure: int | None
    secure_by_week: Mapping[date, int]
    """For every Monday from the first for which it is known."""
    change: Change | None
    pace: Pace | None
    results: Mapping[int, Result]
    """For each piece of homework that was set for them, by its id."""
    homework: Tally
    concerns: Concerns

    @property
    def asked(self) -> int:
        return sum(week.asked for week in self.weeks)

    @property
    def correct(self) -> int:
        return sum(week.correct for week in self.weeks)

    @property
    def practised(self) -> int:
        return sum(week.practised for week in self.weeks)

    @property
    def share(self) -> float | None:
        return self.correct / self.asked if self.asked else None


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

    @property
    def secure_by_week(self) -> dict[date, float]:
        """The mean, among the learners who had begun."""
        each = [marks.secure_by_week for marks in self.learners]
        mondays = sorted({monday for weeks in each for monday in weeks})
        return {monday: fmean(weeks[monday] for weeks in each if monday in weeks) for monday in mondays}

    def summary(self, work: Homework) -> "Summary":
        theirs = [(each, each.results[work.id]) for each in self.learners if work.id in each.results]
        return Summary(self.group, work, [(each.user, each.name, result) for each, result in theirs])


@dataclass(frozen=True, slots=True)
class Summary:
    """How a class did at one piece of homework."""

    group: Class
    homework: Homework
    learners: Sequence[tuple[int, str, Result]]
    """Each one's id and label."""

    @property
    def tally(self) -> Tally:
        return Tally.of(result for _user, _name, result in self.learners)

    @property
    def missing(self) -> list[str]:
        return [name for _user, name, result in self.learners if result.standing.is_owed]

    @property
    def found_it_hard(self) -> list[str]:
        return [
            name
            for _user, name, result in self.learners
            if result.hand_in.correct < measures.STRUGGLING * result.hand_in.first_tries
        ]


def _results(tx: Transaction, member: Member, player: Player, set_: Sequence[Homework]) -> dict[int, Result]:
    hand_ins, results = marks.hand_ins_of(tx.db, set_[0].class_id, member.user) if set_ else {}, {}
    for work in set_:
        if is_set_for(work, member, hand_ins):
            hand_in = hand_ins.get(work.id) or HandIn()
            results[work.id] = Result(standing(work, hand_in, player, tx.now), hand_in)
    return results


def _carried_forward(known: Mapping[date, int], today: date) -> dict[date, int]:
    weeks: dict[date, int] = {}
    if known:
        monday, last, count = min(known), max(monday_of(today), *known), 0
        while monday <= last:
            weeks[monday] = count = known.get(monday, count)
            monday += timedelta(weeks=1)
    return weeks


def _marks(tx: Transaction, group: Class, member: Member, name: str, set_: Sequence[Homework]) -> Marks:
    player, now = preferences.player(tx.db, member.user), tx.now
    recent, histories = marks.facts_of(tx.db, group.id, member.user)
    weeks, secure_by_week, last_answered = marks.weeks_of(tx.db, group.id, member.user)
    scores = {fact: score(tries) for fact, tries in recent.items()}
    secure = measures.secure_count(recent) if recent else None
    if secure is not None:
        secure_by_week[weeks[-1].monday] = secure
    results = _results(tx, member, player, set_)
    tally, change, pace = Tally.of(results.values()), measures.change(histories), measures.pace(histories)

    weak, away_until = measures.weak_tables(scores), player.away_until(now)
    the_rest = (figures for fact, figures in scores.items() if set(fact).isdisjoint(weak))
    struggling = (
        len(weak) > measures.MOST_WEAK_TABLES or measures.share_if_telling(the_rest) < measures.STRUGGLING
    )
    back = max((end for start, end in player.away if start <= now), default=0)
    lately = (results.get(work.id) for work in set_ if work.due > now - _OVERDUE_MATTERS)
    behind = any(each and each.standing is HomeworkStatus.OVERDUE for each in lately)
    concerns = Concerns(
        nothing_done=last_answered is None and not away_until,
        guessing=pace is not None and pace.overall is Fluency.GUESSES,
        struggling=struggling,
        falling=change is not None and change.trend is Trend.FALLING,
        weak_tables=() if struggling else tuple(sorted(weak)),
        quiet=last_answered is not None and now - max(last_answered, back) > QUIET,
        overdue=tally.overdue if behind else 0,
    )
    return Marks(
        member.user,
        name,
        member.joined,
        last_answered,
        away_until,
        weeks,
        scores,
        measures.weakest(scores),
        secure,
        _carried_forward(secure_by_week, player.day_at(group.closed or now)),
        change,
        pace,
        results,
        tally,
        concerns,
    )


def read(tx: Transaction, actor: Actor, ref: ClassRef, only: int | None = None) -> Markbook:
    """With `only`, it has that learner alone."""
    roll = access.find(tx, actor, ref, Purpose.READ)
    group, homework = roll.group, rows.homework_of(tx.db, roll.group.id)
    members = [each for each in roll.members if each.role is Role.LEARNER and only in (None, each.user)]
    if only and not members:
        raise access.not_a_learner()
    named = labels.of(tx, roll)
    learners = [_marks(tx, group, member, named[member.user], homework) for member in members]
    learners.sort(key=lambda each: (each.concerns.rank, each.share or 0, each.name.casefold()))
    right, asked = Counter[Fact](), Counter[Fact]()
    for learner in learners:
        for fact, figures in learner.scores.items():
            right[fact] += figures[0]
            asked[fact] += figures[1]
    scores = {fact: (right[fact], asked[fact]) for fact in asked}
    day_at = preferences.player(tx.db, actor.user).day_at
    return Markbook(group, tx.now, day_at, homework, learners, scores, measures.weakest(scores))


def summary(tx: Transaction, roll: Register, work: Homework) -> Summary:
    named, learners = labels.of(tx, roll), []
    for member in (each for each in roll.members if each.role is Role.LEARNER):
        if results := _results(tx, member, preferences.player(tx.db, member.user), [work]):
            learners.append((member.user, named[member.user], results[work.id]))
    return Summary(roll.group, work, learners)


@dataclass(frozen=True, slots=True)
class OwnPage:
    """What a learner sees of one of their classes."""

    roll: Register
    member: Member
    marks: Marks
    others: Sequence[Class]


def own(tx: Transaction, actor: Actor, class_id: int | None) -> OwnPage:
    """With no class named, it prefers one in this server."""
    mine = sorted(rows.learning_in(tx.db, actor.user), key=lambda group: group.guild != actor.venue.guild)
    group = next((each for each in mine if class_id in (None, each.id)), None)
    if group is None:
        raise access.not_in_class()
    member, others = access.require_learner(tx, group, actor), [each for each in mine if each is not group]
    return OwnPage(rows.roll_of(tx.db, group), member, _marks(tx, group, member, "", ()), others)
