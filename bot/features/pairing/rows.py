"""The requests. Only `looking` and `count_looking` read more than a few, and they only count."""

from dataclasses import asdict

from sqlalchemy import ColumnElement, Connection, Select, delete, distinct, func, select, true, update

from bot.features.pairing.model import Pool, Request
from bot.store.sql import upsert
from bot.store.tables import game_requests

_row = game_requests.c
_ALL = select(game_requests)
_IS_FREE = _row.free == true()


def _read(db: Connection, wanted: Select[*tuple[object, ...]]) -> list[Request]:
    return [Request(**row) for row in db.execute(wanted).mappings()]


def _in_pool(guild: int, pool: Pool) -> ColumnElement[bool]:
    return (_row.guild_id == guild) & (_row.ladder == pool.ladder) & (_row.clock == pool.clock)


def _this(request: Request) -> ColumnElement[bool]:
    return _in_pool(request.guild_id, request.pool) & (_row.user_id == request.user_id)


def save(db: Connection, request: Request) -> None:
    upsert(db, game_requests, asdict(request))


def remove(db: Connection, request: Request) -> None:
    db.execute(delete(game_requests).where(_this(request)))


def reload(db: Connection, request: Request) -> Request | None:
    return next(iter(_read(db, _ALL.where(_this(request)))), None)


def of_user(db: Connection, user: int, guild: int | None = None) -> list[Request]:
    """In this server, or in all."""
    theirs = _read(db, _ALL.where(_row.user_id == user).order_by(*game_requests.primary_key))
    return [each for each in theirs if guild in (None, each.guild_id)]


def due_first(db: Connection, guild: int) -> Request | None:
    """When a game ends, whoever wants more games picks first: they have fewer people left to choose from."""
    in_order = _ALL.where(_row.guild_id == guild).order_by(_row.due, _row.games.desc(), _row.user_id)
    return next(iter(_read(db, in_order.limit(1))), None)


def make_due_in(db: Connection, guild: int, channel: int, now: float) -> bool:
    """Whether there were any in that channel."""
    there = update(game_requests).where(_row.guild_id == guild, _row.channel_id == channel)
    return db.execute(there.values(due=now)).rowcount > 0


def nearest(db: Connection, request: Request, most: int) -> list[Request]:
    """The free ones of others in its pool, up to `most` with a higher rating and as many with a lower."""
    free = _ALL.where(_in_pool(request.guild_id, request.pool), _IS_FREE).limit(most)
    above = free.where(_row.rating >= request.rating).order_by(_row.rating, _row.heard)
    below = free.where(_row.rating <= request.rating).order_by(_row.rating.desc(), _row.heard.desc())
    found = dict.fromkeys([*_read(db, above), *_read(db, below)])
    return [each for each in found if each.user_id != request.user_id]


def _others_looking(guild: int, user: int) -> ColumnElement[bool]:
    return (_row.guild_id == guild) & _IS_FREE & (_row.user_id != user)


def looking(db: Connection, guild: int, besides: int) -> dict[Pool, int]:
    counts = select(_row.ladder, _row.clock, func.count()).where(_others_looking(guild, besides))
    rows = db.execute(counts.group_by(_row.ladder, _row.clock))
    return {Pool(ladder, clock): count for ladder, clock, count in rows}


def count_looking(db: Connection, guild: int, besides: int) -> int:
    """People, for whatever game."""
    return db.scalar(select(func.count(distinct(_row.user_id))).where(_others_looking(guild, besides))) or 0
