"""A match, exactly as it is stored. A new field needs a default, so that older databases still open."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from bot.clock import seconds_in
from bot.games import GAMES, LADDERS, LINE_OF_SIX, Game
from bot.matches.positions import position
from rules.game import Setup


class Status(StrEnum):
    WAITING = "waiting"
    ACTIVE = "active"
    FINISHED = "finished"


class Ending(StrEnum):
    """The ways to end that are not the rules' own. The values are stored and exported."""

    RESIGNED = "resignation"
    TIME = "out of time"
    AGREED = "draw agreed"
    LEFT_SERVER = "left the server"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "invitation expired"
    NO_SHOW = "never moved"
    UNWARNED = "no warning could be delivered"
    IDLE = "idle too long"
    CHANNEL_GONE = "channel deleted"
    CALLED_OFF = "tournament called off"
    MODERATOR = "ended by a moderator"


class Stored(Struct, frozen=True, omit_defaults=True):
    """Defaults are left out of the JSON, so a released default must never change."""


class Options(Stored, frozen=True):
    variant: str = "four"
    opening: str = "standard"
    board: str = "standard"
    squares: str = "crossing"
    first: str = "random"
    """random, me, them, or `seated` for the order of the seats."""
    clock: str = "3d"
    style: str = "picture"
    thread: bool = False
    practice: bool = False
    rated: bool = True
    own_dice: bool = False
    vote: str = "1m"
    captains: bool = False

    def ladder(self, game: str) -> str:
        return LINE_OF_SIX if self.variant == "six" else game


class Team(Stored, frozen=True):
    name: str
    members: tuple[int, ...] = ()
    """The first is the captain."""
    role: int | None = None


class Seat(Stored, frozen=True):
    """Taken by a person, a computer of some level, or a team."""

    user: int | None = None
    level: str | None = None
    team: Team | None = None
    clan: str | None = None
    accepted: bool = True
    moved: bool = False
    timeouts: int = 0
    """In a row."""
    left_at: int | None = None
    """The length of the log when they left a match that went on."""

    @property
    def never_came(self) -> bool:
        """Removed for absence without ever having moved."""
        return self.left_at is not None and self.timeouts > 0 and not self.moved

    @property
    def people(self) -> tuple[int, ...]:
        if self.team:
            return self.team.members
        return () if self.user is None else (self.user,)


class Turn(Stored, frozen=True):
    started: float
    acted: float
    """The turn's latest move, or its start."""
    stage: int = 0
    """The last notice that was dealt with: see `timing`."""
    noticed: float = 0.0
    """When that was."""
    warned: bool = False
    extra: float = 0.0
    """Time given because a warning came late, or Discord was failing at the deadline."""
    notice: tuple[int, int] | None = None
    """The channel and message of the notice that is showing."""


class Proposal(Stored, frozen=True):
    kind: str
    """draw or takeback."""
    serial: int
    agreed: tuple[int, ...]
    """Seats, the proposer first."""


class Ballot(Stored, frozen=True):
    closes: float | None
    """None once it has fallen to the clock."""
    votes: dict[int, str] = {}
    extended: bool = False


class Question(Stored, frozen=True):
    """A product that a player in practice mode has to give."""

    a: int
    b: int
    move: str | None = None
    """What is played once it is answered."""
    misses: int = 0


class Result(Stored, frozen=True):
    winner: int | None
    reason: str
    cancelled: bool = False
    cause: int | None = None
    """The seat that resigned, declined or let the clock run out."""
    rated: bool = False
    ratings: dict[int, tuple[int, int]] = {}
    """For each seat, before and after."""


class Match(Stored, frozen=True):
    id: int
    game: str
    guild: int
    channel: int
    host: int | None
    created: float
    options: Options
    seats: tuple[Seat, ...]
    """In the order of play, once it has started."""
    status: Status = Status.WAITING
    parent: int | None = None
    """The channel above, if this one is a thread."""
    open_table: bool = False
    wants_thread: bool = False
    taps_only: bool = False
    """It had to move to a channel where one of its players already has a match, which commands mean."""
    setup: Setup | None = None
    log: tuple[str, ...] = ()
    version: int = 0
    """Rises whenever the moves on offer change. Controls carry it."""
    revision: int = 0
    """Rises whenever the board may look different."""
    updated: float = 0.0
    board: int | None = None
    """The message of the live board."""
    repost: bool = False
    """The board has news that people would miss if it were only edited."""
    remark: str | None = None
    """Shown on the board until the next move."""
    turn: Turn | None = None
    proposal: Proposal | None = None
    ballot: Ballot | None = None
    questions: dict[int, Question] = {}
    departed: dict[int, int] = {}
    """Those who left a team in mid-game, with its seat: the only one that they may come back to."""
    took_back: bool = False
    result: Result | None = None
    score: tuple[int, ...] = ()
    """In a rematch, each seat's earlier wins against the others, and then the draws."""
    rematch: int | None = None
    tournament: int | None = None

    @property
    def kind(self) -> Game:
        return GAMES[self.game]

    @property
    def ladder(self) -> str:
        return self.options.ladder(self.game)

    @property
    def title(self) -> str:
        return LADDERS[self.ladder]

    @property
    def state(self) -> Any:
        """The position, secrets included, as the game's own `State`."""
        assert self.setup is not None, "the match has not started"
        return position(self.id, self.kind.rules, self.setup, self.log)

    @property
    def clock_seconds(self) -> int | None:
        return None if self.options.clock == "off" else seconds_in(self.options.clock)

    @property
    def mover(self) -> Seat | None:
        return self.seats[self.state.to_move] if self.status is Status.ACTIVE else None

    @property
    def waits_on(self) -> int | None:
        """Whose clock runs: a user's id, or the match's own for a team."""
        mover = self.mover
        return None if mover is None else self.id if mover.team else mover.user

    @property
    def has_teams(self) -> bool:
        return self.seats[0].team is not None

    @property
    def has_computer(self) -> bool:
        return any(seat.level for seat in self.seats)

    @property
    def is_solo(self) -> bool:
        """One person plays, against computers alone."""
        return self.has_computer and sum(seat.level is None for seat in self.seats) == 1

    @property
    def playing(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.left_at is None]

    @property
    def people(self) -> list[int]:
        """Everyone whose id the match holds."""
        seated = [*(user for seat in self.seats for user in seat.people), *self.departed]
        return seated if self.host is None or self.host in seated else [*seated, self.host]

    @property
    def holders(self) -> set[int]:
        """Those for whom this is "my match here". Being invited takes no seat."""
        if self.status is Status.FINISHED or self.wants_thread or self.taps_only:
            return set()
        return {user for seat in self.seats if seat.accepted and seat.left_at is None for user in seat.people}

    def seat_of(self, user: int) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if user in seat.people), None)

    def status_for(self, user: int) -> Status:
        seat = self.seat_of(user)
        if seat is None:
            return Status.FINISHED if user in self.departed and user != self.host else self.status
        return self.status if seat in self.playing else Status.FINISHED
