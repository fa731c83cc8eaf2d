"""One reminder of each piece of homework, and its place in the digest.

It follows the learner's notice settings and quiet hours. For someone who takes the digest, that is the
reminder.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.features.classes import homework, rows
from bot.features.classes.homework import Task
from bot.features.classes.model import Role
from bot.people import news, preferences
from bot.people.actor import Venue
from bot.people.news import News, Subject
from bot.store.jobs import Job
from bot.store.transaction import Transaction


class HomeworkDue(News, frozen=True, tag="homework-due"):
    def recall(self, tx: Transaction, user: int) -> Subject | None:
        for task in homework.to_do(tx, user):
            if task.homework.id == self.about:
                venue = Venue(task.group.guild, task.homework.channel, language=task.group.language)
                return Subject(task, venue, shared=True)
        return None


def remind(tx: Transaction, job: Job) -> float | None:
    work = rows.load_homework(tx.db, job.subject)
    group = rows.load(tx.db, work.class_id) if work else None
    if work is None or group is None:
        return None
    if tx.now < homework.reminder_time(work):
        return homework.reminder_time(work)
    players = preferences.many_players(tx.db, rows.roll_of(tx.db, group).having(Role.LEARNER))
    # The digest lists it already. Those who have finished drop out when the news is recalled.
    readers = (user for user, player in players.items() if not player.takes_digest)
    news.post(tx, HomeworkDue(work.id), readers, group.guild, wait=0)
    return None


@dataclass(frozen=True, slots=True)
class OpenHomework:
    """A section of the digest."""

    tasks: Sequence[Task]


def open_homework(tx: Transaction, user: int) -> OpenHomework | None:
    """Overdue work is left out, or it would bring a message every day for weeks."""
    tasks = [task for task in homework.to_do(tx, user) if task.homework.due >= tx.now]
    return OpenHomework(tasks) if tasks else None
