"""Tournaments, and the index of who is in them."""

from sqlalchemy import Connection, delete, insert, select

from bot.features.tournaments.model import Tournament
from bot.matches.rows.bodies import decode_tournament, encode_tournament
from bot.store.ids import person_column
from bot.store.sql import upsert
from bot.store.tables import entrants, tournaments


def lock(db: Connection, tournament_id: int) -> Tournament | None:
    body = db.scalar(select(tournaments.c.body).where(tournaments.c.id == tournament_id).with_for_update())
    return decode_tournament(body) if body else None


def load(db: Connection, tournament_id: int) -> Tournament | None:
    body = db.scalar(select(tournaments.c.body).where(tournaments.c.id == tournament_id))
    return decode_tournament(body) if body else None


def of_user(db: Connection, user: int) -> list[Tournament]:
    """Those that they host or have entered."""
    mine = select(entrants.c.tournament_id).where(entrants.c.user_id == user)
    return [
        decode_tournament(body)
        for body in db.scalars(select(tournaments.c.body).where(tournaments.c.id.in_(mine)))
    ]


def save(db: Connection, tournament: Tournament) -> None:
    upsert(
        db,
        tournaments,
        {"id": tournament.id, "guild_id": tournament.guild, "body": encode_tournament(tournament)},
    )
    db.execute(delete(entrants).where(entrants.c.tournament_id == tournament.id))
    people = set(map(person_column, (tournament.host, *tournament.entrants)))
    db.execute(insert(entrants), [{"user_id": user, "tournament_id": tournament.id} for user in people])
