"""Which matches to put before a player: those that wait for them, those just ended, and open tables."""

from sqlalchemy import Connection, bindparam, select

from bot.matches.model import Match, Status
from bot.store import matches, tables
from bot.store.sql import run

_matches, _seats = tables.matches.c, tables.seats.c

_WAITING_ON = select(_matches.id).where(_matches.waits_on == bindparam("user"))


def ids_waiting_on(db: Connection, user: int) -> set[int]:
    """Says whose turn it is without replaying any log."""
    return {match for (match,) in run(db, _WAITING_ON, user=user)}


def latest_finished(db: Connection, user: int, most: int) -> list[Match]:
    """The last to end first."""
    theirs = select(_seats.match_id).where(_seats.user_id == user, _seats.status == Status.FINISHED.value)
    ended = select(_matches.id).where(_matches.id.in_(theirs), _matches.status == Status.FINISHED.value)
    ids = list(db.scalars(ended.order_by(_matches.updated.desc(), _matches.id.desc()).limit(most)))
    found = matches.load_many(db, ids)
    return [found[each] for each in ids if each in found]


def latest_unstarted(db: Connection, guild: int, most: int) -> list[Match]:
    """The newest first."""
    waiting = select(_matches.id).where(_matches.guild_id == guild, _matches.status == Status.WAITING.value)
    ids = list(db.scalars(waiting.order_by(_matches.id.desc()).limit(most)))
    return list(matches.load_many(db, ids).values())[::-1]
