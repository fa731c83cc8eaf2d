"""What application code is given while a transaction is open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from sqlalchemy import Connection

from bot.store import jobs

P = ParamSpec("P")
R = TypeVar("R")

Hooked = tuple[object, Callable[..., Any]]
"""A `Hook`, and what a feature does at it."""


@dataclass(slots=True)
class Transaction:
    db: Connection
    now: float
    rng: Random
    process: str | None = None
    """Who has the first claim on the jobs that it schedules."""
    damaged: set[int] = field(default_factory=set)
    """The matches that were found not to replay. They are set aside afterwards."""
    hooks: Sequence[Hooked] = ()
    made_work_due: bool = False

    def schedule(
        self, kind: jobs.JobKind, subject: int, due: float | None = None, *, channel: int | None = None
    ) -> None:
        due = self.now if due is None else due
        jobs.request(self.db, kind, subject, due, channel, self.process)
        self.made_work_due |= due <= self.now


class Hook(Generic[P, R]):
    """A point at which features join in a transaction, in the order in which `bot.app` lists them."""

    def calls(self, work: Callable[Concatenate[Transaction, P], R]) -> Hooked:
        return self, work

    def __call__(self, tx: Transaction, /, *arguments: P.args, **named: P.kwargs) -> list[R]:
        return [work(tx, *arguments, **named) for hook, work in tx.hooks if hook is self]
