"""When each shard could hear its players, so that downtime is never charged to them."""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, delete, select, update

from bot.clock import Span
from bot.store.sql import guild_column, run, upsert
from bot.store.tables import outages, presence

SILENCE_SECONDS = 15.0
"""A running bot that has not noted its presence for this long counts as having been down."""

_OUTAGES = select(outages).where(outages.c.ended > bindparam("since"))
_PRESENCE = select(presence)


def shard_of(guild_id: int | None, shard_count: int) -> int:
    return (guild_column(guild_id) >> 22) % shard_count


def record(
    db: Connection, shards: Collection[int], shard_count: int, now: float, tolerance: float
) -> float | None:
    """Notes that these shards are up. A silence over `tolerance` was an outage: gives its start."""
    rows = db.execute(_PRESENCE).all()
    starts = []
    for shard in shards:
        # After a change in the number of shards, the old shards' last sign of life counts.
        earlier = [row.seen for row in rows if row.shard_count != shard_count or row.shard == shard]
        key = {"shard_count": shard_count, "shard": shard}
        if earlier and now - max(earlier) > tolerance:
            upsert(db, outages, {**key, "ended": now, "began": max(earlier)}, replacing=())
            starts.append(max(earlier))
        # A clock that is behind must not turn time in which the bot was up into an outage.
        upsert(db, presence, {**key, "seen": max([now, *earlier])})
    return min(starts, default=None)


def last_seen(db: Connection, guild_id: int | None) -> float:
    rows = run(db, _PRESENCE)
    return max((seen for count, shard, seen in rows if shard == shard_of(guild_id, count)), default=0.0)


def outages_since(db: Connection, guild_id: int | None, since: float) -> list[Span]:
    rows = run(db, _OUTAGES, since=since)
    return [(began, ended) for ended, count, shard, began in rows if shard == shard_of(guild_id, count)]


def latest_sign_of_life(db: Connection, shards: Collection[int], shard_count: int) -> float:
    rows = run(db, _PRESENCE)
    return max((seen for count, shard, seen in rows if count != shard_count or shard in shards), default=0.0)


def is_within_an_outage(db: Connection, now: float) -> bool:
    return any(began <= now for _ended, _count, _shard, began in run(db, _OUTAGES, since=now))


def forget_the_future(db: Connection, now: float) -> None:
    """Drops what was noted by a clock that ran fast."""
    db.execute(update(presence).where(presence.c.seen > now).values(seen=now))
    ahead = db.execute(select(outages).where(outages.c.ended > now)).mappings().all()
    db.execute(delete(outages).where(outages.c.ended > now))
    for outage in ahead:
        if outage["began"] < now:
            upsert(db, outages, {**outage, "ended": now})
