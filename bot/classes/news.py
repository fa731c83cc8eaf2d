"""One reminder of each piece of homework, and its place in the digest.

It follows the learner's notice settings and quiet hours. For someone who takes the digest, that is the
reminder.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.classes import homework
from bot.classes.homework import Task
from bot.classes.model import Role
from bot.news import facts
from bot.news.facts import Fact, Subject
from bot.people.actor import Venue
from bot.store import classes, preferences
from bot.store.jobs import Job
from bot.store.transaction import Transaction


class HomeworkDue(Fact, frozen=True, tag="homework-due"):
    def recall(self, tx: Transaction, user: int) -> Subject | None:
        for task in homework.to_do(tx, user):
            if task.homework.id == self.about:
                venue = Venue(task.group.guild, task.homework.channel, language=task.group.language)
                return Subject(task, venue, shared=True)
        return None


def remind(tx: Transaction, job: Job) -> float | None:
    work = classes.load_homework(tx.db, job.subject)
    group = classes.load(tx.db, work.class_id) if work else None
    if work is None or group is None:
        return None
    if tx.now < homework.reminder_time(work):
        return homework.reminder_time(work)
    players = preferences.many_players(tx.db, classes.roll_of(tx.db, group).having(Role.LEARNER))
    # The digest lists it already. Those who have finished drop out when the news is recalled.
    readers = (user for user, player in players.items() if not player.takes_digest)
    facts.post(tx, HomeworkDue(work.id), readers, group.guild, wait=0)
    return None


@dataclass(frozen=True, slots=True)
class OpenHomework:
    """A section of the digest."""

    tasks: Sequence[Task]


def open_homework(tx: Transaction, user: int) -> OpenHomework | None:
    """Overdue work is left out, or it would bring a message every day for weeks."""
    tasks = [task for task in homework.to_do(tx, user) if task.homework.due >= tx.now]
    return OpenHomework(tasks) if tasks else None
