"""A tournament. It is stored field by field, so a new field needs a default."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.locales.languages import DEFAULT
from bot.matches.game.game import GameOptions
from bot.matches.game.registry import GAMES
from bot.matches.model import Options, Status, Stored
from bot.people.person import Person

KNOCKOUT = "knockout"
ROUND_ROBIN = "round-robin"
FEWEST, MOST = 3, 32


class Pairing(Stored, frozen=True):
    round: int
    players: tuple[Person, ...]
    """In the order of play. Fewer than two is a bye."""
    match: int | None = None
    replayed: bool = False
    settled: str | None = None
    """How: played, draw, bye, withdrawal, walkover, no-show or lot."""
    winner: Person | None = None
    idle: bool = False
    """Nobody has made a move in it. That is noted as each of its matches ends."""


class Tournament(Stored, frozen=True):
    id: int
    game: str
    format: str
    guild: int
    channel: int
    host: Person
    created: float
    options: Options
    game_options: GameOptions
    status: Status = Status.WAITING
    cancelled: bool = False
    entrants: tuple[Person, ...] = ()
    """In the order of the draw, once it has started."""
    withdrawn: tuple[Person, ...] = ()
    pairings: tuple[Pairing, ...] = ()
    message: int | None = None
    announced: bool = False
    """The channel has been told who won."""
    language: str = DEFAULT

    @property
    def ladder(self) -> str:
        return GAMES[self.game].ladder(self.game_options)

    @property
    def round(self) -> int:
        return self.pairings[-1].round if self.pairings else 0

    @property
    def rounds(self) -> int:
        count = len(self.entrants)
        return (count - 1).bit_length() if self.format == KNOCKOUT else count - 1 + count % 2

    def is_playing(self, user: int) -> bool:
        """Not once they have withdrawn or been knocked out."""
        lost = (
            each for each in self.pairings if each.settled and user in each.players and user != each.winner
        )
        knocked_out = self.format == KNOCKOUT and any(lost)
        return user in self.entrants and user not in self.withdrawn and not knocked_out

    def in_round(self, number: int) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == number]


@dataclass(frozen=True, slots=True)
class Bracket:
    """A tournament with all else that its message shows."""

    tournament: Tournament
    threads: Mapping[int, int]
    """The thread of each match in play."""
