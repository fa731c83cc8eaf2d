"""A server's daily puzzle post."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.clock import DAY
from bot.locales.languages import DEFAULT
from bot.matches.game.game import Game
from bot.matches.model import Stored
from rules.game import Position

IDLE_DAYS = 7


class Feed(Stored, frozen=True):
    channel: int
    zone: str
    """Its days begin at midnight here."""
    played: float
    """When someone last opened a daily puzzle in the server, or a manager chose the channel."""
    day: int | None = None
    """That of the latest post."""
    message: int | None = None
    refused: bool = False
    """Discord would not take that day's post, or it has been deleted."""
    shown: int | None = None
    """A checksum of what the post says."""
    edited: float = 0.0
    streak: int = 0
    """The days in a row before `day` on which someone solved it."""
    language: str = DEFAULT
    """Unless the server has chosen one."""

    def is_idle(self, now: float) -> bool:
        return now - self.played >= IDLE_DAYS * DAY


@dataclass(frozen=True, slots=True)
class Finisher:
    user: int
    tries: int


@dataclass(frozen=True, slots=True)
class Post:
    guild: int
    feed: Feed
    day: int
    style: str
    language: str
    solvers: Sequence[Finisher]
    """The fewest tries first, then the earliest. Those who keep off the leaderboard are left out."""
    streak: int


@dataclass(frozen=True, slots=True)
class PostedPuzzle:
    game: Game
    state: Position
