"""Tournaments, and the index of who is in them."""

from collections.abc import Collection

import msgspec
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select

from bot.features.tournaments.model import Tournament
from bot.matches.model import Status
from bot.matches.rows import older_bodies
from bot.matches.rows.bodies import Fields, fields_of, game_options_in
from bot.people.person import person_column
from bot.store.sql import encode, first, upsert
from bot.store.tables import entrants, matches, tournaments

_BODY = tournaments.c.body
_UNFINISHED = _BODY.not_like('%"status":"finished"%')
_PLAYED_OUT = ~_UNFINISHED & _BODY.not_like('%"cancelled":true%')
_IS_DIVISION = _BODY.like('%"division":{%')
_LOAD = select(_BODY).where(tournaments.c.id == bindparam("tournament"))


def load(db: Connection, tournament_id: int) -> Tournament | None:
    body = first(db, _LOAD, tournament=tournament_id)
    return _decode(body) if body else None


def with_message(db: Connection, tournament: Tournament) -> Tournament:
    """For showing, never for saving: a division gets its league's message."""
    league = load(db, tournament.event_id) if tournament.division else None
    return replace(tournament, message=league.message) if league else tournament


def load_with_message(db: Connection, tournament_id: int) -> Tournament | None:
    tournament = load(db, tournament_id)
    return with_message(db, tournament) if tournament else None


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


def _newest(db: Connection, *conditions: ColumnElement[bool], most: int | None) -> list[Tournament]:
    wanted = select(_BODY).where(*conditions).order_by(tournaments.c.id.desc()).limit(most)
    return [_decode(body) for body in db.scalars(wanted)]


def _in_league(league: int, season: int | None = None) -> ColumnElement[bool]:
    return _BODY.like(
        f'%"league":{league},%' if season is None else f'%"league":{league},"season":{season},%'
    )


def divisions(db: Connection, league: Tournament, season: int | None = None) -> list[Tournament]:
    """Of one season or of all, the earliest and the highest first."""
    return _where(db, tournaments.c.guild_id == league.guild, _in_league(league.id, season))


def unfinished_divisions(db: Connection, guild: int, league: int) -> list[Tournament]:
    return _where(db, tournaments.c.guild_id == guild, _UNFINISHED, _in_league(league))


def last_division(db: Connection, league: Tournament, user: int) -> Tournament | None:
    # The host is indexed with every division, whether they play in it or not.
    theirs = _newest(db, _theirs(user), _in_league(league.id), most=None if user == league.host else 1)
    return next((each for each in theirs if user in each.entrants), None)


def played_out_by(db: Connection, guild: int, user: int) -> list[Tournament]:
    """The newest first."""
    return _newest(db, _theirs(user), tournaments.c.guild_id == guild, _PLAYED_OUT, most=None)


def latest_played_out(db: Connection, guild: int, channel: int | None, most: int) -> list[Tournament]:
    """Of a league, only its highest division."""
    here = [] if channel is None else [_BODY.like(f'%"channel":{channel},%')]
    on_top = ~_IS_DIVISION | _BODY.like('%"level":1,%')
    return _newest(db, tournaments.c.guild_id == guild, _PLAYED_OUT, on_top, *here, most=most)


def ended_among(db: Connection, match_ids: Collection[int]) -> set[int]:
    ended = select(matches.c.id).where(matches.c.id.in_(match_ids), matches.c.status == Status.FINISHED.value)
    return set(db.scalars(ended)) if match_ids else set()


def save(db: Connection, old: Tournament | None, new: Tournament) -> None:
    upsert(db, tournaments, {"id": new.id, "guild_id": new.guild, "body": _encode(new)})
    if old is None or (old.host, old.entrants) != (new.host, new.entrants):
        db.execute(delete(entrants).where(entrants.c.tournament_id == new.id))
        people = set(map(person_column, (new.host, *new.entrants)))
        db.execute(insert(entrants), [{"user_id": user, "tournament_id": new.id} for user in people])


def _encode(tournament: Tournament) -> str:
    return encode(fields_of(tournament))


def _decode(body: str) -> Tournament:
    fields: Fields = msgspec.json.decode(body)
    if "form" not in fields:
        older_bodies.update_tournament(fields)
    tournament = msgspec.convert(fields | {"game_options": {}}, Tournament)
    return replace(tournament, game_options=game_options_in(fields))
