"""Rows by user and by server. This goes by column names, so it covers a new table by itself."""

from sqlalchemy import Connection, delete, select, union, update

from bot.people.names import forget_unneeded
from bot.people.person import FormerPlayer, person_column
from bot.store.sql import NO_SERVER
from bot.store.tables import entrants, matches, metadata, names, records, results, rivals, seats, tournaments

_OF_A_USER = [table for table in metadata.sorted_tables if "user_id" in table.c]
_OF_A_SERVER = [table for table in metadata.sorted_tables if "guild_id" in table.c]
_SHARED_HISTORY = (results.c.user_id, records.c.user_id, rivals.c.user_id, rivals.c.opponent_id)
"""Other people's ratings rest on these, so they stay under an alias."""


def rows_of(db: Connection, user: int) -> dict[str, list[dict[str, object]]]:
    return {
        table.name: [dict(row) for row in db.execute(select(table).where(table.c.user_id == user)).mappings()]
        for table in _OF_A_USER
    }


def forget_user(db: Connection, user: int, former: FormerPlayer) -> None:
    for totals in (records, rivals):
        db.execute(delete(totals).where(totals.c.user_id == user, totals.c.guild_id == NO_SERVER))
    for column in _SHARED_HISTORY:
        db.execute(update(column.table).where(column == user).values({column.name: person_column(former)}))
    for table in _OF_A_USER:
        db.execute(delete(table).where(table.c.user_id == user))


def forget_matches(db: Connection, match_ids: list[int]) -> None:
    for column in (seats.c.match_id, results.c.match_id, matches.c.id):
        db.execute(delete(column.table).where(column.in_(match_ids)))


def forget_some_of_server(db: Connection, guild: int, most: int) -> bool:
    """Deletes up to `most` matches or tournaments, or once there are none all the rest. True when done."""
    if some := list(db.scalars(select(matches.c.id).where(matches.c.guild_id == guild).limit(most))):
        forget_matches(db, some)
        return False
    if some := list(db.scalars(select(tournaments.c.id).where(tournaments.c.guild_id == guild).limit(most))):
        for column in (entrants.c.tournament_id, tournaments.c.id):
            db.execute(delete(column.table).where(column.in_(some)))
        return False
    people = [select(table.c.user_id).where(table.c.guild_id == guild) for table in (names, records)]
    named = list(db.scalars(union(*people)))
    for table in _OF_A_SERVER:
        db.execute(delete(table).where(table.c.guild_id == guild))
    forget_unneeded(db, named)
    return True
