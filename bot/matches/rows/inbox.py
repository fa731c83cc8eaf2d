"""Which matches to put before a player: those that wait for them, those just ended, and open tables."""

from contextlib import suppress
from functools import lru_cache

from sqlalchemy import Connection, bindparam, or_, select

from bot.errors import Damaged
from bot.matches.model import Match, Status
from bot.matches.rows import matches
from bot.store import tables
from bot.store.sql import run

_matches, _seats = tables.matches.c, tables.seats.c

_THEIRS = select(_matches.body, _matches.waits_on).where(
    _matches.id.in_(
        select(_seats.match_id).where(
            _seats.user_id == bindparam("user"),
            or_(*(_seats.status == bindparam(status, status) for status in matches.OPEN)),
        )
    )
)

# Each step through a player's turns reads all their matches again, and only one of those has changed.
_decode = lru_cache(maxsize=1000)(matches.decode)


def open_for(db: Connection, user: int) -> tuple[list[Match], set[int]]:
    """Their open matches, and the ids of those in which it is their turn, found without replaying a log."""
    theirs, on_move = [], set()
    for body, waits_on in run(db, _THEIRS, user=user):
        with suppress(Damaged):
            theirs.append(match := _decode(body))
            if waits_on == user:
                on_move.add(match.id)
    return theirs, on_move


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
