"""Matches, and the index of who is in them."""

import logging
from collections.abc import Collection, Iterable
from contextlib import suppress

import msgspec
from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from bot.errors import Damaged, Stale
from bot.matches.model import Match, Status
from bot.matches.rows.bodies import decode_match, encode_match
from bot.people.person import person_column
from bot.store.sql import first, guild_column, guild_in, run
from bot.store.tables import matches, seats

log = logging.getLogger(__name__)

OPEN = (Status.WAITING.value, Status.ACTIVE.value)

_LOAD = select(matches.c.body).where(matches.c.id == bindparam("match"))
_REVISION = select(matches.c.revision).where(matches.c.id == bindparam("match"))
_INSERT = insert(matches)
_UPDATE = (
    update(matches)
    .where(matches.c.id == bindparam("match"), matches.c.revision == bindparam("read"))
    .returning(matches.c.id)
)
_UNSEAT = delete(seats).where(seats.c.match_id == bindparam("match"))
_SEAT = insert(seats)
_WAITING_ON = select(matches.c.body).where(matches.c.waits_on == bindparam("subject"))
_BY_ROLE = select(matches.c.body).where(matches.c.role_guild_id == bindparam("guild")).order_by(matches.c.id)
_HERE = (
    select(seats.c.match_id)
    .where(seats.c.user_id == bindparam("user"), seats.c.status == bindparam("wanted"))
    .where(seats.c.channel_id == bindparam("channel"), seats.c.game == bindparam("game"))
    .order_by(seats.c.match_id.desc())
)
_SEATS = select(seats.c.status, seats.c.hosts, seats.c.match_id).where(
    seats.c.user_id == bindparam("user"),
    seats.c.status == bindparam("wanted"),
    seats.c.match_id >= bindparam("since"),
)


def decode(body: str) -> Match:
    try:
        return decode_match(body)
    except (msgspec.MsgspecError, LookupError) as error:
        log.error("A stored match can't be read (%r): %.60s", error, body)
        raise Damaged from error


def _readable(bodies: Iterable[str]) -> list[Match]:
    """One match that can't be read must not take its players' others with it."""
    found = []
    for body in bodies:
        with suppress(Damaged):
            found.append(decode(body))
    return found


def load(db: Connection, match_id: int) -> Match | None:
    body = first(db, _LOAD, match=match_id)
    return decode(body) if body else None


def revision(db: Connection, match_id: int) -> int | None:
    found: int | None = first(db, _REVISION, match=match_id)
    return found


def _where(db: Connection, *conditions: ColumnElement[bool]) -> list[Match]:
    bodies = db.scalars(select(matches.c.body).where(*conditions).order_by(matches.c.id))
    return _readable(bodies)


def load_many(db: Connection, match_ids: Collection[int]) -> dict[int, Match]:
    return {match.id: match for match in _where(db, matches.c.id.in_(match_ids))}


def waiting_on(db: Connection, subject: int) -> list[Match]:
    return _readable(body for (body,) in run(db, _WAITING_ON, subject=subject))


def open_in_server(db: Connection, guild_id: int) -> list[Match]:
    return _where(db, matches.c.guild_id == guild_id, matches.c.status.in_(OPEN))


def open_between_roles(db: Connection, guild_id: int) -> list[Match]:
    return _readable(body for (body,) in run(db, _BY_ROLE, guild=guild_id))


def open_in_channel(db: Connection, channel_id: int) -> list[Match]:
    return _where(db, matches.c.channel_id == channel_id, matches.c.status.in_(OPEN))


def open_for(db: Connection, user_id: int, statuses: Collection[str] = OPEN) -> list[Match]:
    mine = select(seats.c.match_id).where(seats.c.user_id == user_id, seats.c.status.in_(statuses))
    return _where(db, matches.c.id.in_(mine))


def ids_for(db: Connection, user_id: int, most: int | None = None) -> list[int]:
    return list(db.scalars(select(seats.c.match_id).where(seats.c.user_id == user_id).limit(most)))


def updated_since(db: Connection, since: float) -> list[tuple[int, int | None]]:
    """Each match's id and server."""
    rows = db.execute(select(matches.c.id, matches.c.guild_id).where(matches.c.updated >= since))
    return [(match, guild_in(guild)) for match, guild in rows]


def last_change_in(db: Connection, guild_id: int) -> float:
    return db.scalar(select(func.max(matches.c.updated)).where(matches.c.guild_id == guild_id)) or 0.0


def latest_active(db: Connection, most: int) -> list[tuple[int, int | None]]:
    """The id and server of those in play, among the matches that changed last."""
    latest = select(matches.c.id, matches.c.guild_id, matches.c.status).order_by(matches.c.updated.desc())
    return [
        (match, guild_in(guild))
        for match, guild, status in db.execute(latest.limit(most))
        if status == Status.ACTIVE
    ]


def ids_here(db: Connection, user_id: int, channel_id: int, game: str, status: Status) -> list[int]:
    """The newest first."""
    return [
        each for (each,) in run(db, _HERE, user=user_id, wanted=status.value, channel=channel_id, game=game)
    ]


def last_finished_here(db: Connection, user_id: int, channel_id: int, game: str) -> int | None:
    wanted = {"user": user_id, "wanted": Status.FINISHED.value, "channel": channel_id, "game": game}
    found: int | None = db.scalar(_HERE.limit(1), wanted)
    return found


def latest_finished(db: Connection, user_id: int, game: str, most: int) -> list[int]:
    """Finished for this user, that is: one that they have left may still be going."""
    theirs = select(seats.c.match_id).where(
        seats.c.user_id == user_id, seats.c.status == Status.FINISHED.value, seats.c.game == game
    )
    return list(db.scalars(theirs.order_by(seats.c.match_id.desc()).limit(most)))


def count_playing(db: Connection, user_id: int) -> int:
    return len(run(db, _SEATS, user=user_id, wanted=Status.ACTIVE.value, since=0))


def hosted_by(db: Connection, user_id: int, since_id: int) -> tuple[int, list[int]]:
    """How many invitations a player has out, and the matches that they hosted lately."""
    rows = [
        (status, match_id)
        for each in Status
        for status, hosts, match_id in run(
            db, _SEATS, user=user_id, wanted=each.value, since=0 if each is Status.WAITING else since_id
        )
        if hosts
    ]
    lately = sorted(match_id for _, match_id in rows if match_id >= since_id)
    return sum(status == Status.WAITING for status, _ in rows), lately


def row_of(match: Match) -> dict[str, object]:
    return {
        "channel_id": match.channel,
        "status": match.status.value,
        "waits_on": match.waits_on,
        "updated": match.updated,
        "revision": match.revision,
        "body": encode_match(match),
        "role_guild_id": _role_guild(match),
    }


def _role_guild(match: Match) -> int | None:
    return match.guild if match.goes_by_role and match.status in OPEN else None


def seat_rows(match: Match) -> list[dict[str, object]]:
    shared = {"match_id": match.id, "channel_id": match.channel, "game": match.game}
    return [
        {
            **shared,
            "user_id": person_column(user),
            "status": match.status_for(user).value,
            "hosts": user == match.host,
        }
        for user in match.people
    ]


def save(db: Connection, old: Match | None, new: Match) -> None:
    if old is None:
        run(db, _INSERT, id=new.id, guild_id=guild_column(new.guild), **row_of(new))
    else:
        _update(db, old, new)
    if (rows := seat_rows(new)) != (seat_rows(old) if old else []):
        run(db, _UNSEAT, match=new.id)
        for row in rows:
            run(db, _SEAT, **row)


def _update(db: Connection, old: Match, new: Match) -> None:
    row = row_of(new)
    # SQLite rewrites the index of every column that is set, changed or not.
    if (new.channel, new.status) == (old.channel, old.status):
        del row["channel_id"], row["status"]
    if _role_guild(new) == _role_guild(old):
        del row["role_guild_id"]
    if not run(db, _UPDATE, match=new.id, read=old.revision, **row):
        raise Stale
