"""Tournaments, and the index of who is in them."""

import msgspec
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, delete, insert, select

from bot.features.tournaments.model import Tournament
from bot.matches.rows import older_bodies
from bot.matches.rows.bodies import Fields, fields_of, game_options_in
from bot.people.person import person_column
from bot.store.sql import encode, upsert
from bot.store.tables import entrants, tournaments

_UNFINISHED = tournaments.c.body.not_like('%"status":"finished"%')


def load(db: Connection, tournament_id: int) -> Tournament | None:
    body = db.scalar(select(tournaments.c.body).where(tournaments.c.id == tournament_id))
    return _decode(body) if body else None


def _where(db: Connection, *conditions: ColumnElement[bool], most: int | None = None) -> list[Tournament]:
    wanted = select(tournaments.c.body).where(*conditions).order_by(tournaments.c.id).limit(most)
    return [_decode(body) for body in db.scalars(wanted)]


def _theirs(user: int, since_id: int = 0) -> ColumnElement[bool]:
    mine = (entrants.c.user_id == user, entrants.c.tournament_id >= since_id)
    return tournaments.c.id.in_(select(entrants.c.tournament_id).where(*mine))


def of_user(db: Connection, user: int, *, since_id: int = 0, most: int | None = None) -> list[Tournament]:
    """Those that they host or have entered."""
    return _where(db, _theirs(user, since_id), most=most)


def unfinished_of(db: Connection, user: int) -> list[Tournament]:
    return _where(db, _theirs(user), _UNFINISHED)


def unfinished_in(db: Connection, guild: int) -> list[Tournament]:
    return _where(db, tournaments.c.guild_id == guild, _UNFINISHED)


def save(db: Connection, tournament: Tournament) -> None:
    upsert(
        db,
        tournaments,
        {"id": tournament.id, "guild_id": tournament.guild, "body": _encode(tournament)},
    )
    db.execute(delete(entrants).where(entrants.c.tournament_id == tournament.id))
    people = set(map(person_column, (tournament.host, *tournament.entrants)))
    db.execute(insert(entrants), [{"user_id": user, "tournament_id": tournament.id} for user in people])


def _encode(tournament: Tournament) -> str:
    return encode(fields_of(tournament))


def _decode(body: str) -> Tournament:
    fields: Fields = msgspec.json.decode(body)
    if "form" not in fields:
        older_bodies.update_tournament(fields)
    tournament = msgspec.convert(fields | {"game_options": {}}, Tournament)
    return replace(tournament, game_options=game_options_in(fields))
