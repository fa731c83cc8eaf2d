"""What someone has asked to be paired for."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.clock import DAY, MINUTE, seconds_in
from bot.matches.model import Match
from bot.matches.timing import is_slow
from bot.people.actor import Venue

CLOCKS = ("1m", "5m", "1h", "1d", "3d", "7d")
"""With no clock, a stranger who stayed away would hold up a place for two months."""
_SHORTEST_WAIT = 10 * MINUTE


class Pool(NamedTuple):
    """Only requests for the same game and clock are paired."""

    ladder: str
    clock: str

    @property
    def is_quick(self) -> bool:
        """A quick game needs both players there now, so its request is for one game, and soon lapses."""
        return seconds_in(self.clock) < DAY

    @property
    def quick_wait(self) -> int:
        return max(seconds_in(self.clock), _SHORTEST_WAIT)


@dataclass(frozen=True, slots=True)
class Request:
    user_id: int
    guild_id: int
    ladder: str
    clock: str
    games: int
    """How many to keep going."""
    rating: int
    channel_id: int
    """Never a thread."""
    language: str
    heard: float
    """The last sign of them: asking, opening `/play`, or finishing a game."""
    free: bool
    """Whether it may want a game, so that others' searches pass over the rest. Pairing checks again."""
    due: float
    """When the job looks at it next."""

    @property
    def pool(self) -> Pool:
        return Pool(self.ladder, self.clock)

    @property
    def venue(self) -> Venue:
        return Venue(self.guild_id, self.channel_id, language=self.language)

    def is_kept_going_by(self, match: Match) -> bool:
        """Also by the games of an earlier request for another slow clock."""
        is_its_game = match.paired and (match.guild, match.ladder) == (self.guild_id, self.ladder)
        return is_its_game and is_slow(match) and not self.pool.is_quick
