"""Work that is due later: one row for each kind and subject.

A claimed row has an `owner`, and its `due` is the end of the lease, so the work of a dead process simply
falls due again. A request that arrives while the job runs is kept in `again`.

A job's `home` is the process that asked for it. Only that one holds the tokens that spare Discord's limits,
so the others wait a little before they take it.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection, bindparam, case, delete, exists, func, select, text, update

from bot.store.sql import run
from bot.store.tables import jobs

HEAD_START_SECONDS = 5.0


class JobKind(StrEnum):
    CLOCK = "clock"
    """Notices and timeouts for the slow matches that wait on one subject (`Match.waits_on`), and its news."""
    QUICK_CLOCK = "quick-clock"
    """The same for clocks of under a day, which must never queue behind a morning's notices."""
    DIGEST = "digest"
    SHARED_NEWS = "shared-news"
    """One message for all who read the same news of a match or tournament in its channel."""
    BOARD = "board"
    """Redraws or reposts a match's board, opens its thread, and updates private messages that follow it."""
    DELETE_MESSAGE = "delete-message"
    """Clears an old board or notice away."""
    COMPUTER = "computer"
    SLOW_COMPUTER = "slow-computer"
    VOTE = "vote"
    """Closes a side's vote."""
    EXPIRY = "expiry"
    """Closes an invitation, or an abandoned private game."""
    TOURNAMENT = "tournament"
    """Settles pairings, starts games or a league's season, and redraws the message."""
    CLASS_GAMES = "class-games"
    """Redraws the message of a round of `/class play`, and calls off a roll call that was never dealt."""
    HOMEWORK_REMINDER = "homework-reminder"
    """Posts a piece of homework's one reminder as news, to those who have not finished."""
    HOMEWORK_DUE = "homework-due"
    """Sums a piece of homework up for its tutors, and sets the next if it repeats."""
    HOMEWORK_POSTS = "homework-posts"
    """Posts a piece of homework where its class reads, and keeps its posts up to date."""
    CLASS_INVITATIONS = "class-invitations"
    """Keeps a class's invitations up to date."""
    CLASS_TIDY = "class-tidy"
    """Deletes a closed class, and the marks of those who left it, once their time is up."""
    CLASS_HELD_WORK = "class-held-work"
    """Asks Discord whether a learner is still in a class's server, before it sees what they did elsewhere."""
    ERASE_USER = "erase-user"
    SERVER = "erase-server"
    """Asks Discord whether the bot is in a server, and stops, restarts or at last erases its games."""
    LOOK_OVER_SHARD = "look-over-shard"
    """Finds the servers of which the gateway and the database say different things."""
    CHANNEL_DELETED = "channel-deleted"
    """Its subject is the channel, and its `channel_id` the server."""
    THREAD_LOCKED = "thread-locked"
    TIDY = "tidy"
    """Clears away old copies of the database, and what an erasure left in its files."""
    REBUILD_RATINGS = "rebuild-ratings"
    """Mends a server's ratings, if release 0.1.0 counted a game there that it should not have."""
    SET_ASIDE = "set-aside"
    """Cancels a match whose log can't be replayed. The match keeps its log."""
    LEARN_NAME = "learn-name"
    """Asks Discord for a name that a message lacked."""
    DAILY_PUZZLE = "daily-puzzle"
    """Posts the day's puzzle in a server, and keeps its list of solvers up to date."""
    PAIRING = "pairing"
    """Looks for opponents for the request in a server that is due first, or drops it."""


@dataclass(frozen=True, slots=True)
class Job:
    kind: JobKind
    subject: int
    channel_id: int | None
    attempts: int
    """How many runs in a row have failed."""


_REQUEST = text("""
    INSERT INTO jobs (kind, subject, channel_id, due, home, attempts)
    VALUES (:kind, :subject, :channel_id, :due, :home, 0)
    ON CONFLICT (kind, subject) DO UPDATE SET
        home = excluded.home,
        due = CASE WHEN jobs.owner IS NULL AND excluded.due < jobs.due THEN excluded.due ELSE jobs.due END,
        again = CASE WHEN jobs.owner IS NULL THEN NULL
                     WHEN jobs.again < excluded.due THEN jobs.again ELSE excluded.due END
""")
_DUE = (jobs.c.kind == bindparam("job_kind")) & (jobs.c.due <= bindparam("now"))
_OPEN_TO_ME = (
    (func.coalesce(jobs.c.home, bindparam("me")) == bindparam("me"))
    | jobs.c.owner.is_not(None)
    | (jobs.c.due <= bindparam("unclaimed_since"))
)
_EACH_DUE = select(
    *(
        exists().where(jobs.c.kind == kind.value, jobs.c.due <= bindparam("now"), _OPEN_TO_ME)
        for kind in JobKind
    )
)
_OLDEST_DUE = (
    select(jobs.c.subject, jobs.c.channel_id, jobs.c.attempts)
    .where(_DUE, _OPEN_TO_ME)
    .order_by(jobs.c.due)
    .limit(bindparam("most"))
    .with_for_update(skip_locked=True)
)
_THIS = (jobs.c.kind == bindparam("job_kind")) & (jobs.c.subject == bindparam("job_subject"))
_MINE = _THIS & (jobs.c.owner == bindparam("me"))
_UPDATE = update(jobs).where(_THIS)
_RENEW = update(jobs).where(_MINE)
_AGAIN = select(jobs.c.again).where(_MINE)
_WHEN = select(jobs.c.due).where(_THIS)
_DELETE = delete(jobs).where(_THIS)


def _key(job: Job) -> dict[str, object]:
    return {"job_kind": job.kind.value, "job_subject": job.subject}


def request(
    db: Connection,
    kind: JobKind,
    subject: int,
    due: float,
    channel_id: int | None = None,
    home: str | None = None,
) -> None:
    """Makes sure that the job runs at `due` or sooner. A handler that is run early asks for more time."""
    run(db, _REQUEST, kind=kind.value, subject=subject, due=due, channel_id=channel_id, home=home)


def is_scheduled(db: Connection, kind: JobKind, subject: int) -> bool:
    return bool(run(db, _WHEN, job_kind=kind.value, job_subject=subject))


def due_among(db: Connection, kinds: Collection[JobKind], now: float, owner: str) -> list[JobKind]:
    (found,) = run(db, _EACH_DUE, now=now, me=owner, unclaimed_since=now - HEAD_START_SECONDS)
    return [kind for kind, due in zip(JobKind, found, strict=True) if due and kind in kinds]


def claim(db: Connection, kind: JobKind, now: float, most: int, owner: str, until: float) -> list[Job]:
    rows = run(
        db,
        _OLDEST_DUE,
        job_kind=kind.value,
        now=now,
        most=most,
        me=owner,
        unclaimed_since=now - HEAD_START_SECONDS,
    )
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


def cancel(db: Connection, kind: JobKind, subject: int) -> None:
    db.execute(_DELETE, {"job_kind": kind.value, "job_subject": subject})


def release(db: Connection, owner: str, now: float, longest_lease: float) -> None:
    """Frees an owner's leases. Only rows that end within a lease can be leased, which spares a full scan."""
    leased = jobs.c.kind.in_([kind.value for kind in JobKind]) & (jobs.c.due <= now + longest_lease)
    db.execute(update(jobs).where(leased, jobs.c.owner == owner).values(owner=None, again=None, due=now))


def count_overdue(db: Connection, kind: JobKind, now: float) -> int:
    return db.scalar(select(func.count()).where(_DUE), {"job_kind": kind.value, "now": now}) or 0


def bring_forward(db: Connection, now: float, seconds: float) -> None:
    """Makes all work due so much sooner, and has what is running look again."""
    sooner = jobs.c.due - seconds
    waiting = update(jobs).where(jobs.c.due > now, jobs.c.owner.is_(None))
    db.execute(waiting.values(due=case((sooner > now, sooner), else_=now)))
    db.execute(update(jobs).where(jobs.c.owner.is_not(None)).values(due=now, again=now))
