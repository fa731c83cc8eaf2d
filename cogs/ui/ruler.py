"""Measures a list that names people, before their names and its dates are spelled out."""

import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from bot.client import Factorline
from bot.matches.model import Match
from bot.people.person import users_among

_CHARACTERS = 1950
"""What Discord allows a plain message, less a little for tappable commands."""
_LINE, _GAP, _CHARACTERS_IN_A_LINE = 22, 4, 32
"""In a list on a phone. The first two are pixels."""
_LONGEST_NAME, _DATE, _DELAY = (
    "Wwwwwwwwwwwwwww Wwwwwwwwwwwwwwww",
    "28 September 2026 at 23:59",
    "in 59 minutes",
)
_MENTION, _MOMENT = re.compile(r"<@([0-9]+)>"), re.compile(r"<t:[0-9]+:(.)>")
_UNSEEN = re.compile(r"\]\([^)]*\)|[*[\\]|^-#? ", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Ruler:
    names: Mapping[int, str]

    @classmethod
    async def of(cls, bot: Factorline, guild: int | None, things: Iterable[object]) -> "Ruler":
        """It knows the players of the matches among `things`, and expects the worst of any other name."""
        seats = (seat for each in things if isinstance(each, Match) for seat in each.seats)
        return cls(await bot.app.names.of(guild, set(users_among(seat.user for seat in seats))))

    def height(self, text: str) -> int:
        """An estimate, in pixels."""
        text = _MOMENT.sub(lambda found: _DELAY if found[1] == "R" else _DATE, _UNSEEN.sub("", text))
        text = _MENTION.sub(lambda found: self.names.get(int(found[1]), _LONGEST_NAME), text)
        return sum(
            _GAP + _LINE * len(textwrap.wrap(line, _CHARACTERS_IN_A_LINE)) for line in text.splitlines()
        )

    def fits(self, text: str, room: int) -> bool:
        return len(text) <= _CHARACTERS and self.height(text) <= room

    def most_that_fit(self, worded: Callable[[int], str], of: int, room: int) -> int:
        """`worded` gives the text with so many of the items."""
        return next((count - 1 for count in range(1, of + 1) if not self.fits(worded(count), room)), of)
