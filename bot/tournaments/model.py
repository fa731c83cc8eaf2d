"""A tournament, exactly as it is stored."""

from bot.games import LADDERS
from bot.matches.model import Options, Status, Stored

KNOCKOUT = "knockout"
ROUND_ROBIN = "round-robin"
FEWEST, MOST = 3, 32


class Pairing(Stored, frozen=True):
    round: int
    players: tuple[int, ...]
    """In the order of play. Fewer than two is a bye."""
    match: int | None = None
    replayed: bool = False
    settled: str | None = None
    """How: played, draw, bye, walkover, no-show or lot."""
    winner: int | None = None


class Tournament(Stored, frozen=True):
    id: int
    game: str
    format: str
    guild: int
    channel: int
    host: int
    created: float
    options: Options
    status: Status = Status.WAITING
    cancelled: bool = False
    entrants: tuple[int, ...] = ()
    """In the order of the draw, once it has started."""
    withdrawn: tuple[int, ...] = ()
    pairings: tuple[Pairing, ...] = ()
    message: int | None = None

    @property
    def title(self) -> str:
        return f"{LADDERS[self.options.ladder(self.game)]} {self.format.replace('-', ' ')}"

    @property
    def round(self) -> int:
        return self.pairings[-1].round if self.pairings else 0

    @property
    def rounds(self) -> int:
        count = len(self.entrants)
        return (count - 1).bit_length() if self.format == KNOCKOUT else count - 1 + count % 2

    def is_playing(self, user: int) -> bool:
        return user in self.entrants and user not in self.withdrawn

    def in_round(self, number: int) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == number]
