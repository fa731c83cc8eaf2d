"""What a class tells one person. None of it ever goes to a channel.

It follows their quiet hours. For someone who takes the digest, that is the reminder of homework.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from bot.clock import DAY
from bot.features.classes import homework, markbook, rows
from bot.features.classes.homework import Task
from bot.features.classes.model import Class, Role
from bot.notices import untold
from bot.notices.untold import Story, Untold
from bot.people.actor import Venue
from bot.people.news import News, Subject
from bot.store.transaction import Transaction

SUMMARY_LIFE = 7 * DAY
_MOST_AT_ONCE = 1
"""A summary of homework can fill a phone."""


class _ClassNews(News, frozen=True):
    private: ClassVar[bool] = True


def _subject(thing: object, group: Class) -> Subject:
    return Subject(thing, Venue(group.guild, group.channel, language=group.language))


class _OfATask(_ClassNews, frozen=True):
    def recall(self, tx: Transaction, user: int) -> Subject | None:
        for task in homework.to_do(tx, user):
            if task.homework.id == self.about and task.homework.due > tx.now:
                return _subject(task, task.group)
        return None


class HomeworkSet(_OfATask, frozen=True, tag="homework-set"):
    """For homework that no channel shows."""


class HomeworkDue(_OfATask, frozen=True, tag="homework-due"):
    pass


class HomeworkSummary(_ClassNews, frozen=True, tag="homework-summary"):
    def recall(self, tx: Transaction, user: int) -> Subject | None:
        if (found := rows.load_homework_and_class(tx.db, self.about)) is None:
            return None
        group, work = found
        if not 0 <= tx.now - work.due < SUMMARY_LIFE:
            return None
        roll = rows.roll_of(tx.db, group)
        return _subject(markbook.summary(tx, roll, work), group) if roll.role_of(user) is Role.TUTOR else None


class NewTutor(_ClassNews, frozen=True, tag="new-tutor"):
    def recall(self, tx: Transaction, user: int) -> Subject | None:
        group = next((each for each in rows.learning_in(tx.db, user) if each.id == self.about), None)
        return _subject(rows.roll_of(tx.db, group), group) if group else None


class ClassClosed(_ClassNews, frozen=True, tag="class-closed"):
    def recall(self, tx: Transaction, user: int) -> Subject | None:
        group = next(
            (each for each in rows.of_user(tx.db, user, [Role.TUTOR]) if each.id == self.about), None
        )
        return _subject(group, group) if group and group.closed is not None else None


def waiting(tx: Transaction, user: int) -> list[Untold]:
    """What no DM has told them yet. Homework has a list of its own."""
    news = (each for each in untold.of(tx, user).untold if isinstance(each.story.piece, _ClassNews))
    return [each for each in news if not isinstance(each.story.piece, _OfATask)]


def read(tx: Transaction, user: int) -> tuple[list[Story], int]:
    """A screenful, which then counts as told, and how much is left."""
    found = waiting(tx, user)
    untold.told(tx, found[:_MOST_AT_ONCE])
    return [each.story for each in found[:_MOST_AT_ONCE]], len(found[_MOST_AT_ONCE:])


@dataclass(frozen=True, slots=True)
class OpenHomework:
    """A section of the digest."""

    tasks: Sequence[Task]


def open_homework(tx: Transaction, user: int) -> OpenHomework | None:
    """Overdue work is left out, or it would bring a message every day for weeks."""
    tasks = [task for task in homework.to_do(tx, user) if task.homework.due >= tx.now]
    return OpenHomework(tasks) if tasks else None
