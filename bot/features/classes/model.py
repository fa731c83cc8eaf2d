"""A class, as it is stored."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from bot.learning.drill import Drill
from bot.learning.facts import Fact, QuestionKind


class Role(StrEnum):
    """The values are stored."""

    TUTOR = "tutor"
    LEARNER = "learner"
    REMOVED = "removed"
    """Can't join again until a tutor allows it."""


@dataclass(frozen=True, slots=True)
class Class:
    id: int
    guild: int
    channel: int
    """Where its invitation was posted."""
    name: str
    """As a person typed it."""
    language: str
    """Of the public messages that change as people tap them."""


class Member(NamedTuple):
    user: int
    role: Role
    joined: float


@dataclass(frozen=True, slots=True)
class Register:
    """A class with its members, in the order in which they came."""

    group: Class
    members: list[Member]

    def having(self, role: Role) -> list[int]:
        return [member.user for member in self.members if member.role is role]

    def role_of(self, user: int) -> Role | None:
        return next((member.role for member in self.members if member.user == user), None)


class Homework(Struct, frozen=True):
    id: int
    class_id: int
    channel: int
    tables: tuple[int, ...]
    kind: QuestionKind
    questions: int
    set_at: float
    due: float
    """The last moment of its day, in the time zone of the tutor who set it."""


class HandIn(NamedTuple):
    """First tries only."""

    asked: int = 0
    correct: int = 0
    finished: float | None = None


class Sitting(Struct, frozen=True, omit_defaults=True):
    """Where a learner has got to in a piece of homework, which is asked in rounds."""

    drill: Drill | None = None
    earlier: tuple[Fact, ...] = ()
    """The facts of the rounds before."""


class HomeworkStatus(StrEnum):
    NOT_STARTED = "not-started"
    STARTED = "started"
    OVERDUE = "overdue"
    DONE = "done"
    LATE = "late"


def standing(homework: Homework, hand_in: HandIn, now: float) -> HomeworkStatus:
    if hand_in.finished is not None:
        return HomeworkStatus.DONE if hand_in.finished <= homework.due else HomeworkStatus.LATE
    if now > homework.due:
        return HomeworkStatus.OVERDUE
    return HomeworkStatus.STARTED if hand_in.asked else HomeworkStatus.NOT_STARTED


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
