"""A class, as it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from bot.learning.drill import Drill
from bot.learning.facts import Fact, QuestionKind
from bot.people.preferences import Player


class Role(StrEnum):
    """The values are stored."""

    TUTOR = "tutor"
    LEARNER = "learner"
    LEFT = "left"
    """Kept only while their marks are."""
    REMOVED = "removed"
    """Can't join again until a tutor allows it."""


class Post(NamedTuple):
    channel: int
    message: int | None = None
    """None until it has been sent."""


class Class(Struct, frozen=True, omit_defaults=True):
    id: int
    guild: int
    channel: int
    """Where its learners are known to read: where the latest of them joined."""
    name: str
    """As a person typed it."""
    language: str
    """Of its public messages."""
    closed: float | None = None
    invitations: tuple[Post, ...] = ()
    tells_of_pace: bool = False
    """Whether all its invitations have said that tutors see pace, so that to join is to agree."""


class Member(Struct, frozen=True, omit_defaults=True):
    user: int
    role: Role
    joined: float
    hidden_since: float | None = None
    """Set while the class keeps the marks of someone who is no longer its learner."""
    shares_pace: bool | None = None
    """None until they have been told or asked."""
    handle: str | None = None
    """Their Discord username when they joined, which tells namesakes apart."""


@dataclass(frozen=True, slots=True)
class Register:
    """A class with its members, in the order in which they came."""

    group: Class
    members: list[Member]

    def having(self, role: Role) -> list[int]:
        return [member.user for member in self.members if member.role is role]

    def member(self, user: int) -> Member | None:
        return next((member for member in self.members if member.user == user), None)

    def role_of(self, user: int) -> Role | None:
        member = self.member(user)
        return member.role if member else None


class Homework(Struct, frozen=True, omit_defaults=True):
    id: int
    class_id: int
    channel: int
    """Where it was set."""
    tables: tuple[int, ...]
    """With neither these nor `facts`, each learner is asked at their own level."""
    kind: QuestionKind
    questions: int
    set_at: float
    due: float
    facts: tuple[Fact, ...] = ()
    for_some: bool = False
    """It is only for those who have a hand-in for it, and is never posted."""
    repeats: bool = False
    posts: tuple[Post, ...] = ()


class HandIn(NamedTuple):
    asked: int = 0
    """How many of its questions they have answered."""
    correct: int = 0
    """Of their first tries."""
    finished: float | None = None
    repeats: int = 0
    """Of the questions, those whose fact had come already in that sitting."""
    excused: bool = False

    @property
    def first_tries(self) -> int:
        return self.asked - self.repeats


class Sitting(Struct, frozen=True, omit_defaults=True):
    """Where a learner has got to in a piece of homework, which is asked in rounds."""

    drill: Drill | None = None
    earlier: tuple[Fact, ...] = ()
    """The facts of the rounds before."""
    shown: tuple[Fact, ...] = ()
    """Those that were answered in the latest sitting."""
    answered: float = 0.0
    opened: float | None = None
    """When the form that is out was opened, if they share their pace."""


class HomeworkStatus(StrEnum):
    NOT_STARTED = "not-started"
    STARTED = "started"
    OVERDUE = "overdue"
    DONE = "done"
    LATE = "late"
    EXCUSED = "excused"
    AWAY = "away"
    """It fell due while they were."""

    @property
    def is_done(self) -> bool:
        return self in (HomeworkStatus.DONE, HomeworkStatus.LATE)

    @property
    def is_waived(self) -> bool:
        return self in (HomeworkStatus.EXCUSED, HomeworkStatus.AWAY)

    @property
    def is_owed(self) -> bool:
        return not (self.is_done or self.is_waived)


def is_set_for(homework: Homework, member: Member, hand_ins: Mapping[int, HandIn]) -> bool:
    return homework.id in hand_ins if homework.for_some else homework.due >= member.joined


def standing(homework: Homework, hand_in: HandIn, player: Player, now: float) -> HomeworkStatus:
    due, finished = homework.due, hand_in.finished
    if finished is not None:
        in_time = finished <= due or hand_in.excused or player.away_until(due)
        return HomeworkStatus.DONE if in_time else HomeworkStatus.LATE
    if hand_in.excused:
        return HomeworkStatus.EXCUSED
    if now >= due:
        return HomeworkStatus.AWAY if player.away_until(due) else HomeworkStatus.OVERDUE
    return HomeworkStatus.STARTED if hand_in.asked else HomeworkStatus.NOT_STARTED


class Try(Struct, frozen=True, omit_defaults=True, gc=False):
    """A first try."""

    at: float
    right: bool
    pace: float | None = None
    """Seconds a question, over its whole form."""


class History(Struct, frozen=True, omit_defaults=True):
    """One learner's first tries at one fact. Those of release 0.2.0 have no time, and aren't here."""

    first: Try | None = None
    later: tuple[Try, ...] = ()
    """The latest few."""

    @property
    def tries(self) -> tuple[Try, ...]:
        return (self.first, *self.later) if self.first else ()


class ClassGames(Struct, frozen=True, omit_defaults=True):
    """A roll call, and then the matches that it was dealt into."""

    id: int
    class_id: int
    guild: int
    channel: int
    created: float
    ladder: str
    by_level: bool
    clock: str
    message: int | None = None
    matches: tuple[int, ...] = ()
    called_off: bool = False
    buried: bool = False
    """Its message is above those that the tables' threads hang off, and has yet to come down."""
    options: dict[str, str | int] = {}
    """What the tutor asked of the game, such as its opening."""
