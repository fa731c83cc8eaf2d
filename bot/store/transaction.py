"""What application code is given while a transaction is open."""

from dataclasses import dataclass, field
from random import Random

from sqlalchemy import Connection

from bot.store import jobs


@dataclass(slots=True)
class Transaction:
    db: Connection
    now: float
    rng: Random
    process: str | None = None
    """Who has the first claim on the jobs that it schedules."""
    damaged: set[int] = field(default_factory=set)
    """The matches that were found not to replay. They are set aside afterwards."""
    made_work_due: bool = False

    def schedule(
        self, kind: jobs.Kind, subject: int, due: float | None = None, *, channel: int | None = None
    ) -> None:
        due = self.now if due is None else due
        jobs.request(self.db, kind, subject, due, channel, self.process)
        self.made_work_due |= due <= self.now
