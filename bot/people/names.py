"""Players' names. Discord can't show a mention that pings nobody, so messages spell names out."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from cachetools import TTLCache

from bot.clock import HOUR
from bot.core import Core
from bot.errors import Unavailable
from bot.store import names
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
        news = [name for name in heard if self._known.get((name.guild, name.user)) != (name.text, True)]
        for name in news:
            self._known[name.guild, name.user] = name.text, False
        return news

    async def keep(self, heard: Sequence[Name]) -> None:
        with suppress(Unavailable):
            for name in await self._core.write(_save, heard) if heard else ():
                self._known[name.guild, name.user] = name.text, True

    async def of(self, guild: int | None, users: Collection[int]) -> dict[int, str]:
        """Leaves out those whose names are not known."""
        found = {user: known[0] for user in users if (known := self._known.get((guild, user)))}
        if missing := [user for user in users if user not in found]:
            with suppress(Unavailable):
                stored = await self._core.read(lambda tx: names.load(tx.db, guild, missing))
                self._known.update({(guild, user): (name, True) for user, name in stored.items()})
                found |= stored
        # In a server without the bot, only their own name was heard, and it may not be stored yet.
        own = {user: known[0] for user in missing if (known := self._known.get((None, user)))}
        return own | found

    def forget(self, user: int) -> None:
        for key in [key for key in self._known if key[1] == user]:
            del self._known[key]


def _save(tx: Transaction, heard: Sequence[Name]) -> list[Name]:
    return [name for name in heard if names.save(tx.db, name.guild, name.user, name.text)]
