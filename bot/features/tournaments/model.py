"""A tournament. It is stored field by field, so a new field needs a default.

A league is one that has `seasons` and no games. Each of its divisions, in each season, is a round robin.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot import limits
from bot.locales import N_
from bot.locales.languages import DEFAULT
from bot.matches.game.game import GameOptions
from bot.matches.game.registry import GAMES, LADDERS
from bot.matches.model import Options, Status, Stored
from bot.matches.timing import is_slow_clock
from bot.people.actor import Venue
from bot.people.events import Event
from bot.people.person import Person

KNOCKOUT = "knockout"
ROUND_ROBIN = "round-robin"
LEAGUE = "league"
FEWEST, MOST, MOST_IN_A_LEAGUE = 3, 32, 200

_KINDS = {KNOCKOUT: N_("{game} knockout"), ROUND_ROBIN: N_("{game} round robin"), LEAGUE: N_("{game} league")}


class Pairing(Stored, frozen=True):
    round: int
    players: tuple[Person, ...]
    """In the order of play. Fewer than two is a bye."""
    match: int | None = None
    replayed: bool = False
    settled: str | None = None
    """How: played, time, left, draw, bye, withdrawal, walkover, no-show or lot."""
    winner: Person | None = None
    idle: bool = False
    """Nobody has made a move in it. That is noted as each of its matches ends."""
    slot: int | None = None
    """Its place in a knockout's round. Without one, that is its place in the list."""

    @property
    def is_waiting(self) -> bool:
        return self.match is None and self.settled is None

    @property
    def loser(self) -> Person | None:
        return (
            None
            if self.winner is None
            else next((each for each in self.players if each != self.winner), None)
        )


class Seasons(Stored, frozen=True):
    next_start: float
    number: int = 0
    """Of the latest one to have started."""
    paused: str | None = None
    """Why: too-few, or barred from its channel."""
    newcomers: tuple[int, ...] = ()
    """Those who have joined since the latest one started."""


class Division(Stored, frozen=True):
    league: int
    season: int
    level: int
    """1 is the highest."""
    levels: int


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
    """In the order of the draw, once it has started. In a league, those who are in for its next season."""
    withdrawn: tuple[Person, ...] = ()
    pairings: tuple[Pairing, ...] = ()
    message: int | None = None
    announced: bool = False
    """The channel has been told who won."""
    language: str = DEFAULT
    name: str | None = None
    started: float = 0.0
    host_reminded: bool = False
    """That the sign-up is about to lapse."""
    lapsed: bool = False
    seasons: Seasons | None = None
    division: Division | None = None

    @property
    def ladder(self) -> str:
        return GAMES[self.game].ladder(self.game_options)

    @property
    def venue(self) -> Venue:
        return Venue(self.guild, self.channel, language=self.language)

    @property
    def event_id(self) -> int:
        """That of the tournament which people joined, and which has the message."""
        return self.division.league if self.division else self.id

    @property
    def event(self) -> Event:
        kind = _KINDS[LEAGUE if self.division else self.format]
        return Event(self.name, kind, LADDERS[self.ladder], self.guild, self.channel, self.message)

    @property
    def most_players(self) -> int:
        return MOST_IN_A_LEAGUE if self.seasons else MOST

    @property
    def games_at_once(self) -> int:
        """For each player. A league's seasons share theirs."""
        return limits.GAMES_AT_ONCE if self.format != KNOCKOUT and is_slow_clock(self.options) else 1

    @property
    def rounds(self) -> int:
        count = len(self.entrants)
        return (count - 1).bit_length() if self.format == KNOCKOUT else count - 1 + count % 2

    @property
    def games(self) -> list[Pairing]:
        """Its pairings without the byes."""
        return [each for each in self.pairings if len(each.players) == 2]

    @property
    def in_play(self) -> dict[int, Pairing]:
        """By match. Some of these may have ended a moment ago."""
        return {each.match: each for each in self.pairings if each.match and not each.settled}

    def is_playing(self, user: int) -> bool:
        """Not once they have withdrawn or been knocked out."""
        knocked_out = self.format == KNOCKOUT and any(each.loser == user for each in self.pairings)
        return user in self.entrants and user not in self.withdrawn and not knocked_out

    def in_round(self, number: int) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == number]


@dataclass(frozen=True, slots=True)
class Bracket:
    """A tournament with all else that its message shows."""

    tournament: Tournament
    threads: Mapping[int, int] = field(default_factory=dict)
    """The thread of each match in play that it lists."""
    table: Tournament | None = None
    """In a league, the division to show."""
