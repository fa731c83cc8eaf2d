"""What players are called: in each server where they play, and elsewhere."""

from collections.abc import Collection

from sqlalchemy import BigInteger, Connection, bindparam, delete, select

from bot.store.ids import NO_SERVER, guild_column
from bot.store.sql import first, upsert
from bot.store.tables import class_members, entrants, matches, names, puzzle_solvers, seats, tournaments

_USER, _GUILD = bindparam("user", type_=BigInteger), bindparam("guild", type_=BigInteger)
_SEATED = select(seats.c.match_id).where(seats.c.user_id == _USER)
_ENTERED = select(entrants.c.tournament_id).where(entrants.c.user_id == _USER)
_SOLVED = select(puzzle_solvers.c.day).where(puzzle_solvers.c.user_id == _USER)
_ENROLLED = select(class_members.c.class_id).where(class_members.c.user_id == _USER)
_ANYWHERE = select(_SEATED.exists() | _ENTERED.exists() | _SOLVED.exists() | _ENROLLED.exists())
_GUILD_OF_SEAT = select(matches.c.guild_id).where(matches.c.id == seats.c.match_id).scalar_subquery()
_HERE = select(
    _SEATED.where(_GUILD_OF_SEAT == _GUILD).exists()
    | _ENTERED.where(tournaments.c.id == entrants.c.tournament_id, tournaments.c.guild_id == _GUILD).exists()
    | _SOLVED.where(puzzle_solvers.c.guild_id == _GUILD).exists()
    | _ENROLLED.where(class_members.c.guild_id == _GUILD).exists()
)
_NAMES = (
    select(names.c.user_id, names.c.name)
    .where(names.c.user_id.in_(bindparam("users")), names.c.guild_id.in_([NO_SERVER, _GUILD]))
    .order_by(names.c.guild_id)
)


def load(db: Connection, guild: int | None, users: Collection[int]) -> dict[int, str]:
    """A nickname never leaves its server: elsewhere a player goes by their own name."""
    return dict(db.execute(_NAMES, {"users": list(users), "guild": guild_column(guild)}).all())


def is_needed(db: Connection, user: int) -> bool:
    """Whether any message may have to name them."""
    return bool(first(db, _ANYWHERE, user=user))


def save(db: Connection, guild: int | None, user: int, name: str) -> bool:
    """Only for those with a match, tournament, class or solved puzzle there: no message names others."""
    plays = is_needed(db, user) if guild is None else first(db, _HERE, user=user, guild=guild)
    if plays:
        upsert(db, names, {"user_id": user, "guild_id": guild_column(guild), "name": name})
    return bool(plays)


def forget_unneeded(db: Connection, users: Collection[int]) -> None:
    """The own names of those whom no message can name any more."""
    for user in users:
        if not is_needed(db, user):
            db.execute(delete(names).where(names.c.user_id == user, names.c.guild_id == NO_SERVER))
