"""Players' names. Discord can't show a mention that pings nobody, so messages spell names out."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from cachetools import TTLCache
from sqlalchemy import BigInteger, Connection, bindparam, delete, select

from bot.clock import HOUR
from bot.core import Core
from bot.errors import Unavailable
from bot.store.sql import NO_SERVER, first, guild_column, guild_in, run, upsert
from bot.store.tables import (
    class_members,
    entrants,
    game_requests,
    matches,
    names,
    puzzle_solvers,
    seats,
    tournaments,
)
from bot.store.transaction import Transaction

_KEPT = 4000


@dataclass(frozen=True, slots=True)
class Name:
    guild: int | None
    """None for the name that they go by outside servers."""
    user: int
    text: str


class Names:
    def __init__(self, core: Core) -> None:
        self._core = core
        # Another process may learn a new name, so none is trusted for long.
        self._known = TTLCache[tuple[int | None, int], tuple[str, bool]](_KEPT, HOUR, core.clock)
        """Each name, and whether it is stored."""

    def hear(self, heard: Sequence[Name]) -> list[Name]:
        """Makes these names usable at once. Gives those that `keep` has yet to store."""
        news = self._unstored(heard)
        for name in news:
            self._known[name.guild, name.user] = name.text, False
        return news

    def _unstored(self, heard: Sequence[Name]) -> list[Name]:
        return [name for name in heard if self._known.get((name.guild, name.user)) != (name.text, True)]

    async def keep(self, heard: Sequence[Name]) -> None:
        unstored = self._unstored(heard)
        with suppress(Unavailable):
            for name in await self._core.write(_save, unstored) if unstored else ():
                self._known[name.guild, name.user] = name.text, True

    async def of(self, guild: int | None, users: Collection[int]) -> dict[int, str]:
        """Leaves out those whose names are not known."""
        found = {user: known[0] for user in users if (known := self._known.get((guild, user)))}
        if missing := [user for user in users if user not in found]:
            with suppress(Unavailable):
                rows = await self._core.read(lambda tx: _stored(tx.db, guild, users))
                # Seeing that what was just heard is stored already spares `keep` a write.
                for name in rows:
                    if self._known.get((name.guild, name.user)) == (name.text, False):
                        self._known[name.guild, name.user] = name.text, True
                stored = {name.user: name.text for name in rows if name.user in missing}
                self._known.update({(guild, user): (name, True) for user, name in stored.items()})
                found |= stored
        # In a server without the bot, only their own name was heard, and it may not be stored yet.
        own = {user: known[0] for user in missing if (known := self._known.get((None, user)))}
        return own | found

    def forget(self, user: int) -> None:
        for key in [key for key in self._known if key[1] == user]:
            del self._known[key]


def _save(tx: Transaction, heard: Sequence[Name]) -> list[Name]:
    return [name for name in heard if save(tx.db, name.guild, name.user, name.text)]


_USER, _GUILD = bindparam("user", type_=BigInteger), bindparam("guild", type_=BigInteger)
_SEATED = select(seats.c.match_id).where(seats.c.user_id == _USER)
_ENTERED = select(entrants.c.tournament_id).where(entrants.c.user_id == _USER)
_SOLVED = select(puzzle_solvers.c.day).where(puzzle_solvers.c.user_id == _USER)
_ENROLLED = select(class_members.c.class_id).where(class_members.c.user_id == _USER)
_ASKED = select(game_requests.c.ladder).where(game_requests.c.user_id == _USER)
_ANYWHERE = select(
    _ASKED.exists() | _SEATED.exists() | _ENTERED.exists() | _SOLVED.exists() | _ENROLLED.exists()
)
_GUILD_OF_SEAT = select(matches.c.guild_id).where(matches.c.id == seats.c.match_id).scalar_subquery()
_HERE = select(
    _SEATED.where(_GUILD_OF_SEAT == _GUILD).exists()
    | _ENTERED.where(tournaments.c.id == entrants.c.tournament_id, tournaments.c.guild_id == _GUILD).exists()
    | _ASKED.where(game_requests.c.guild_id == _GUILD).exists()
    | _SOLVED.where(puzzle_solvers.c.guild_id == _GUILD).exists()
    | _ENROLLED.where(class_members.c.guild_id == _GUILD).exists()
)
_NAMES = (
    select(names.c.guild_id, names.c.name)
    .where(names.c.user_id == _USER, (names.c.guild_id == NO_SERVER) | (names.c.guild_id == _GUILD))
    .order_by(names.c.guild_id)
)


def _stored(db: Connection, guild: int | None, users: Collection[int]) -> list[Name]:
    """Each one's own name, and then their nickname in this server."""
    return [
        Name(guild_in(where), user, text)
        for user in users
        for where, text in run(db, _NAMES, user=user, guild=guild_column(guild))
    ]


def load(db: Connection, guild: int | None, users: Collection[int]) -> dict[int, str]:
    """A nickname never leaves its server: elsewhere a player goes by their own name."""
    return {name.user: name.text for name in _stored(db, guild, users)}


def is_needed(db: Connection, user: int) -> bool:
    """Whether any message may have to name them."""
    return bool(first(db, _ANYWHERE, user=user))


def save(db: Connection, guild: int | None, user: int, name: str) -> bool:
    """Only for those with a match, request, tournament, class or puzzle there: no message names others."""
    plays = is_needed(db, user) if guild is None else first(db, _HERE, user=user, guild=guild)
    if plays:
        upsert(db, names, {"user_id": user, "guild_id": guild_column(guild), "name": name})
    return bool(plays)


def forget_unneeded(db: Connection, users: Collection[int]) -> None:
    """The own names of those whom no message can name any more."""
    for user in users:
        if not is_needed(db, user):
            db.execute(delete(names).where(names.c.user_id == user, names.c.guild_id == NO_SERVER))
