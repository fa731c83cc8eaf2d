"""Work that is due later: one row for each kind and subject.

A claimed row has an `owner`, and its `due` is the end of the lease, so the work of a dead process simply
falls due again. A request that arrives while the job runs is kept in `again`.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection, bindparam, delete, exists, func, select, text, update

from bot.store.sql import run
from bot.store.tables import jobs


class Kind(StrEnum):
    CLOCK = "clock"
    """Notices and timeouts for all the matches that wait on one subject: see `Match.waits_on`."""
    BOARD = "board"
    DELETE_MESSAGE = "delete-message"
    COMPUTER = "computer"
    SLOW_COMPUTER = "slow-computer"
    VOTE = "vote"
    EXPIRY = "expiry"
    TOURNAMENT = "tournament"
    ERASE_USER = "erase-user"
    ERASE_SERVER = "erase-server"


@dataclass(frozen=True, slots=True)
class Job:
    kind: Kind
    subject: int
    channel_id: int | None
    attempts: int
    """How many runs in a row have failed."""


_REQUEST = text("""
    INSERT INTO jobs (kind, subject, channel_id, due, attempts) VALUES (:kind, :subject, :channel_id, :due, 0)
    ON CONFLICT (kind, subject) DO UPDATE SET
        due = CASE WHEN jobs.owner IS NULL AND excluded.due < jobs.due THEN excluded.due ELSE jobs.due END,
        again = CASE WHEN jobs.owner IS NULL THEN NULL
                     WHEN jobs.again < excluded.due THEN jobs.again ELSE excluded.due END
""")
_DUE = (jobs.c.kind == bindparam("job_kind")) & (jobs.c.due <= bindparam("now"))
_EACH_DUE = select(
    *(exists().where(jobs.c.kind == kind.value, jobs.c.due <= bindparam("now")) for kind in Kind)
)
_OLDEST_DUE = (
    select(jobs.c.subject, jobs.c.channel_id, jobs.c.attempts)
    .where(_DUE)
    .order_by(jobs.c.due)
    .limit(bindparam("most"))
    .with_for_update(skip_locked=True)
)
_THIS = (jobs.c.kind == bindparam("job_kind")) & (jobs.c.subject == bindparam("job_subject"))
_MINE = _THIS & (jobs.c.owner == bindparam("me"))
_UPDATE = update(jobs).where(_THIS)
_RENEW = update(jobs).where(_MINE)
_AGAIN = select(jobs.c.again).where(_MINE).with_for_update()
_DELETE = delete(jobs).where(_THIS)


def _key(job: Job) -> dict[str, object]:
    return {"job_kind": job.kind.value, "job_subject": job.subject}


def request(db: Connection, kind: Kind, subject: int, due: float, channel_id: int | None = None) -> None:
    """Makes sure that the job runs at `due` or sooner. A handler that is run early asks for more time."""
    run(db, _REQUEST, kind=kind.value, subject=subject, due=due, channel_id=channel_id)


def due_among(db: Connection, kinds: Collection[Kind], now: float) -> list[Kind]:
    (found,) = run(db, _EACH_DUE, now=now)
    return [kind for kind, due in zip(Kind, found, strict=True) if due and kind in kinds]


def any_due(db: Connection, kinds: Collection[Kind], now: float) -> bool:
    return bool(due_among(db, kinds, now))


def claim(db: Connection, kind: Kind, now: float, most: int, owner: str, until: float) -> list[Job]:
    rows = run(db, _OLDEST_DUE, job_kind=kind.value, now=now, most=most)
    claimed = [Job(kind, *row) for row in rows]
    if claimed:
        db.execute(_UPDATE, [{**_key(job), "owner": owner, "due": until, "again": None} for job in claimed])
    return claimed


def renew(db: Connection, running: Sequence[Job], owner: str, until: float) -> None:
    if running:
        db.execute(_RENEW, [{**_key(job), "me": owner, "due": until} for job in running])


def finish(db: Connection, job: Job, owner: str, next_due: float | None, attempts: int) -> None:
    for (again,) in run(db, _AGAIN, **_key(job), me=owner):
        if times := [due for due in (again, next_due) if due is not None]:
            run(db, _UPDATE, **_key(job), due=min(times), owner=None, again=None, attempts=attempts)
        else:
            run(db, _DELETE, **_key(job))


def cancel(db: Connection, kind: Kind, subject: int) -> None:
    db.execute(_DELETE, {"job_kind": kind.value, "job_subject": subject})


def release(db: Connection, owner: str, now: float, longest_lease: float) -> None:
    """Frees an owner's leases. Only rows that end within a lease can be leased, which spares a full scan."""
    leased = jobs.c.kind.in_([kind.value for kind in Kind]) & (jobs.c.due <= now + longest_lease)
    db.execute(update(jobs).where(leased, jobs.c.owner == owner).values(owner=None, again=None, due=now))


def count_overdue(db: Connection, kind: Kind, now: float) -> int:
    return db.scalar(select(func.count()).where(_DUE), {"job_kind": kind.value, "now": now}) or 0
