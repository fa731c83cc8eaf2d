"""Players' and servers' settings, and the bot's own few notes."""

from collections.abc import Collection

import msgspec
from sqlalchemy import Connection, bindparam, select, update

from bot.people.preferences import Player, Server
from bot.store.ids import NO_SERVER, guild_column
from bot.store.sql import encode, first, run, upsert
from bot.store.tables import memos, players, servers

_PLAYER = select(players.c.body).where(players.c.user_id == bindparam("user"))
_SERVER = select(servers.c.body, servers.c.removed).where(servers.c.guild_id == bindparam("guild"))
_COUNT = (
    update(servers)
    .where(servers.c.guild_id == bindparam("guild"))
    .values(matches_finished=servers.c.matches_finished + bindparam("step"))
    .returning(servers.c.matches_finished)
)


def player(db: Connection, user_id: int) -> Player:
    body = first(db, _PLAYER, user=user_id)
    return msgspec.json.decode(body, type=Player) if body else Player()


def many_players(db: Connection, user_ids: Collection[int]) -> dict[int, Player]:
    rows = db.execute(select(players.c.user_id, players.c.body).where(players.c.user_id.in_(user_ids)))
    stored = {user: msgspec.json.decode(body, type=Player) for user, body in rows}
    return {user: stored.get(user, Player()) for user in user_ids}


def save_player(db: Connection, user_id: int, settings: Player) -> None:
    upsert(db, players, {"user_id": user_id, "listed": settings.listed, "body": encode(settings)})


def server(db: Connection, guild_id: int | None) -> Server:
    body = first(db, _SERVER, guild=guild_column(guild_id))
    return msgspec.json.decode(body, type=Server) if body else Server()


def _change_server(db: Connection, guild_id: int | None, **changes: object) -> None:
    row = {"guild_id": guild_column(guild_id), "matches_finished": 0, "body": "{}", **changes}
    upsert(db, servers, row, replacing=changes)


def remember_server(db: Connection, guild_id: int | None) -> None:
    """Every server with data has a row, so that a removal during downtime is noticed."""
    _change_server(db, guild_id)


def save_server(db: Connection, guild_id: int, settings: Server) -> None:
    _change_server(db, guild_id, body=encode(settings))


def removed_at(db: Connection, guild_id: int | None) -> float | None:
    return next((removed for _, removed in run(db, _SERVER, guild=guild_column(guild_id))), None)


def set_removed(db: Connection, guild_id: int, when: float | None) -> None:
    _change_server(db, guild_id, removed=when)


def known_servers(db: Connection) -> dict[int, bool]:
    """Whether the bot is believed to be in each server that has data."""
    rows = db.execute(select(servers.c.guild_id, servers.c.removed).where(servers.c.guild_id != NO_SERVER))
    return {guild: removed is None for guild, removed in rows}


def next_sequence(db: Connection, guild_id: int | None, step: int = 1) -> int:
    """Numbers a server's results. The row lock also makes processes rate them one at a time."""
    remember_server(db, guild_id)
    return int(first(db, _COUNT, guild=guild_column(guild_id), step=step))


def memo(db: Connection, name: str) -> str | None:
    value: str | None = db.scalar(select(memos.c.value).where(memos.c.name == name))
    return value


def save_memo(db: Connection, name: str, value: str) -> None:
    upsert(db, memos, {"name": name, "value": value})
