"""Long lists, cut to what fits a phone before the names in them are spelled out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from bot.client import Factorline
from bot.matches.model import Match
from bot.people.person import users_among
from cogs.ui import phone
from cogs.ui.names import MENTION
from cogs.ui.screen import Block

Item = TypeVar("Item")

_CHARACTERS = 1950
"""What Discord allows a plain message, less a little for tappable commands."""
_LONGEST_NAME = "Wwwwwwwwwwwwwww Wwwwwwwwwwwwwwww"


@dataclass(frozen=True, slots=True)
class Cutter:
    """It expects the worst of any name that it does not know."""

    names: Mapping[int, str] = field(default_factory=dict)
    width: int = phone.WIDTH_IN_A_LIST

    @classmethod
    async def of(
        cls, bot: Factorline, guild: int | None, things: Iterable[object], users: Iterable[int] = ()
    ) -> "Cutter":
        """It knows `users`, and the players of the matches among `things`."""
        seats = (seat for each in things if isinstance(each, Match) for seat in each.seats)
        return cls(await bot.app.names.of(guild, {*users, *users_among(seat.user for seat in seats)}))

    def height(self, blocks: Iterable[Block]) -> float:
        return phone.height(
            (self._named(each) if isinstance(each, str) else each for each in blocks), self.width
        )

    def _named(self, text: str) -> str:
        return MENTION.sub(lambda found: "@" + self.names.get(int(found[1]), _LONGEST_NAME), text)

    def fits(self, text: str, room: int) -> bool:
        return len(text) <= _CHARACTERS and self.height([text]) <= room

    def most_that_fit(self, worded: Callable[[int], str], of: int, room: int) -> int:
        """`worded` gives the text with so many of the items."""
        return next((count - 1 for count in range(1, of + 1) if not self.fits(worded(count), room)), of)

    def pages(
        self, items: Iterable[Item], shown: Callable[[list[Item]], Sequence[Block]], room: int
    ) -> list[list[Item]]:
        """Each has as many items as `shown` can put in `room` pixels. There is always a first page."""
        filled: list[list[Item]] = [[]]
        for item in items:
            if filled[-1] and self.height(shown([*filled[-1], item])) > room:
                filled.append([])
            filled[-1].append(item)
        return filled
