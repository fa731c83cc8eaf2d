"""Matches, and the index of who is in them."""

from collections.abc import Collection
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from bot.errors import Stale
from bot.matches.model import Match, Status
from bot.store.sql import encode, first, run
from bot.store.tables import matches, seats

OPEN = (Status.WAITING.value, Status.ACTIVE.value)

_decode = msgspec.json.Decoder(Match).decode
_LOAD = select(matches.c.body).where(matches.c.id == bindparam("match"))
_LOCK = _LOAD.with_for_update()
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
_HERE = (
    select(seats.c.match_id)
    .where(seats.c.user_id == bindparam("user"), seats.c.channel_id == bindparam("channel"))
    .where(seats.c.game == bindparam("game"))
)
_HELD_HERE = _HERE.where(seats.c.held == bindparam("yes", True))
_SEATS = select(seats.c.status, seats.c.hosts, seats.c.match_id).where(
    seats.c.user_id == bindparam("user"),
    seats.c.status == bindparam("wanted"),
    seats.c.match_id >= bindparam("since"),
)


def load(db: Connection, match_id: int, *, lock: bool = False) -> Match | None:
    body = first(db, _LOCK if lock else _LOAD, match=match_id)
    return _decode(body) if body else None


def revision(db: Connection, match_id: int) -> int | None:
    found: int | None = first(db, _REVISION, match=match_id)
    return found


def _where(db: Connection, *conditions: ColumnElement[bool]) -> list[Match]:
    bodies = db.scalars(select(matches.c.body).where(*conditions).order_by(matches.c.id))
    return [_decode(body) for body in bodies]


def load_many(db: Connection, match_ids: Collection[int]) -> dict[int, Match]:
    return {match.id: match for match in _where(db, matches.c.id.in_(match_ids))}


def waiting_on(db: Connection, subject: int) -> list[Match]:
    return [_decode(body) for (body,) in run(db, _WAITING_ON, subject=subject)]


def open_in_server(db: Connection, guild_id: int) -> list[Match]:
    return _where(db, matches.c.guild_id == guild_id, matches.c.status.in_(OPEN))


def open_in_channel(db: Connection, channel_id: int) -> list[Match]:
    return _where(db, matches.c.channel_id == channel_id, matches.c.status.in_(OPEN))


def open_for(db: Connection, user_id: int) -> list[Match]:
    mine = select(seats.c.match_id).where(seats.c.user_id == user_id, seats.c.status.in_(OPEN))
    return _where(db, matches.c.id.in_(mine))


def ids_for(db: Connection, user_id: int, most: int | None = None) -> list[int]:
    return list(db.scalars(select(seats.c.match_id).where(seats.c.user_id == user_id).limit(most)))


def updated_since(db: Connection, since: float) -> list[tuple[int, int]]:
    """Each match's id and server."""
    rows = db.execute(select(matches.c.id, matches.c.guild_id).where(matches.c.updated >= since))
    return [(match, guild) for match, guild in rows]


def latest_active(db: Connection, most: int) -> list[tuple[int, int]]:
    """The id and server of those in play, among the matches that changed last."""
    latest = select(matches.c.id, matches.c.guild_id, matches.c.status).order_by(matches.c.updated.desc())
    return [
        (match, guild) for match, guild, status in db.execute(latest.limit(most)) if status == Status.ACTIVE
    ]


def held_here(db: Connection, user_id: int, channel_id: int, game: str) -> int | None:
    found: int | None = first(db, _HELD_HERE, user=user_id, channel=channel_id, game=game)
    return found


def latest_here(db: Connection, user_id: int, channel_id: int, game: str, status: Status) -> int | None:
    newest = _HERE.where(seats.c.status == status.value).order_by(seats.c.match_id.desc()).limit(1)
    found: int | None = db.scalar(newest, {"user": user_id, "channel": channel_id, "game": game})
    return found


def commitments(db: Connection, user_id: int, since_id: int) -> tuple[int, int, int]:
    """How many matches a player is playing, how many invitations they have out, and how many are recent."""
    rows = [
        row
        for status in Status
        for row in run(db, _SEATS, user=user_id, wanted=status.value, since=0 if status in OPEN else since_id)
    ]
    return (
        sum(status == Status.ACTIVE for status, _, _ in rows),
        sum(status == Status.WAITING and hosts for status, hosts, _ in rows),
        sum(hosts and match_id >= since_id for _, hosts, match_id in rows),
    )


def row_of(match: Match) -> dict[str, Any]:
    return {
        "channel_id": match.channel,
        "status": match.status.value,
        "waits_on": match.waits_on,
        "updated": match.updated,
        "revision": match.revision,
        "body": encode(match),
    }


def seat_rows(match: Match) -> list[dict[str, Any]]:
    shared = {"match_id": match.id, "channel_id": match.channel, "game": match.game}
    holders = match.holders
    return [
        {
            **shared,
            "user_id": user,
            "status": match.status_for(user).value,
            "hosts": user == match.host,
            "held": user in holders or None,
        }
        for user in match.people
    ]


def save(db: Connection, old: Match | None, new: Match) -> None:
    if old is None:
        run(db, _INSERT, id=new.id, guild_id=new.guild, **row_of(new))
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
    if not run(db, _UPDATE, match=new.id, read=old.revision, **row):
        raise Stale
