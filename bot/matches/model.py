"""A match. It is stored field by field, so a new field needs a default."""

from collections.abc import Collection
from enum import StrEnum
from typing import Generic, Self, cast

from msgspec import Struct, field
from msgspec.structs import replace
from typing_extensions import TypeVar

from bot.clock import seconds_in
from bot.errors import Damaged
from bot.locales.languages import DEFAULT
from bot.matches.game.game import Game, GameOptions, OptionsT
from bot.matches.game.parts import Fitting
from bot.matches.game.registry import GAMES
from bot.matches.play import Play
from bot.matches.remarks import Remark
from bot.people.actor import Venue, Visit
from bot.people.person import Person
from rules.game import MoveT, Outcome, Position, Setup, StateT, StateT_co

OptionsT_co = TypeVar("OptionsT_co", bound=GameOptions, default=GameOptions, covariant=True)


class Status(StrEnum):
    WAITING = "waiting"
    ACTIVE = "active"
    FINISHED = "finished"


class Ending(StrEnum):
    """Why a match ended. The values are stored."""

    PLAYED_OUT = "played-out"
    """By the game's own rules. The last position says how."""
    RESIGNED = "resigned"
    TIME = "time"
    AGREED = "agreed"
    LEFT_SERVER = "left-server"
    RETIRED = "retired"
    """From the whole tournament."""
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"
    NO_SHOW = "no-show"
    UNWARNED = "unwarned"
    IDLE = "idle"
    CHANNEL_GONE = "channel-gone"
    CALLED_OFF = "called-off"
    CLASS_OVER = "class-over"
    MODERATOR = "moderator"
    DAMAGED = "damaged"


class Stored(Struct, frozen=True, omit_defaults=True):
    """Defaults are left out of the JSON, so a released default must never change."""


class Options(Stored, frozen=True):
    """What every game can be played with."""

    first: str = "random"
    """random, me, them, or `seated` for the order of the seats."""
    clock: str = "3d"
    style: str = "picture"
    thread: bool = False
    shares_channel: bool = False
    """It gets no thread even if one of its players has another game in its channel."""
    practice: bool = False
    rated: bool = True
    vote: str = "1m"
    captains: bool = False


class Team(Stored, frozen=True):
    key: str = field(name="name")
    """One of the game's `team_keys`. Controls carry it."""
    members: tuple[Person, ...] = ()
    """The first is the captain."""
    role: int | None = None


class Seat(Stored, frozen=True):
    """Taken by a person, a computer of some level, or a team."""

    user: Person | None = None
    level: str | None = None
    team: Team | None = None
    emblem: str | None = field(default=None, name="clan")
    """One of the game's `emblems`, if it has any."""
    accepted: bool = True
    moved: bool = False
    timeouts: int = 0
    """In a row."""
    left_at: int | None = None
    """The length of the log when they left a match that went on."""
    strength: int | None = None
    """Of the level `auto`, from the start to the end. Only its opponent may see it."""

    @property
    def never_came(self) -> bool:
        """Removed for absence without ever having moved."""
        return self.left_at is not None and self.timeouts > 0 and not self.moved

    @property
    def people(self) -> tuple[Person, ...]:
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
    tried: dict[int, dict[str, int]] = {}
    """The tries that each learner has used up on each move's question, so that none counts twice."""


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


class JoinRequest(Stored, frozen=True):
    """To join a side that has secrets, once the game has started."""

    user: int
    seat: int
    declined: float | None = None
    """When its captain said no."""


class Question(Stored, frozen=True):
    """A product that a player in quiz mode has to give."""

    a: int
    b: int
    move: str | None = None
    """What is played once it is answered."""
    misses: int = 0


class Refit(Stored, frozen=True):
    """What a game against `auto` did to its player's level."""

    before: int
    after: int
    first_win: bool = False
    """By someone who is shown the products."""


class Result(Stored, frozen=True):
    winner: int | None
    reason: Ending
    cancelled: bool = False
    cause: int | None = None
    """The seat that resigned, declined or let the clock run out."""
    rated: bool = False
    ratings: dict[int, tuple[int, int]] = {}
    """For each seat, before and after."""
    refit: Refit | None = None


class Match(Stored, Generic[StateT_co, OptionsT_co], frozen=True):
    """Plain `Match` is a match of any game. A game's own code gets its types from `of`."""

    id: int
    game: str
    guild: int | None
    """None outside a server."""
    channel: int
    host: Person | None
    created: float
    options: Options
    game_options: OptionsT_co
    seats: tuple[Seat, ...]
    """In the order of play, once it has started."""
    status: Status = Status.WAITING
    parent: int | None = None
    """The channel above, if this one is a thread."""
    visit: Visit | None = None
    """Set if the bot is not in its channel, which only interactions' tokens can then reach."""
    open_table: bool = False
    wants_thread: bool = False
    thread_is_late: bool = False
    """Discord has not let the thread open yet, so the match is played in its channel meanwhile."""
    private: bool = False
    """Against the computer, and shown only to its player. `channel` is merely where it was started."""
    head_start: int = 0
    """How many of its moves were given. Such a game counts in no record."""
    play: Play[StateT_co] | None = None
    """None until it starts."""
    version: int = 0
    """Rises whenever the moves on offer change. Controls carry it."""
    revision: int = 0
    """Rises whenever the board may look different."""
    updated: float = 0.0
    """Once it is over, when it finished: nothing moves it then."""
    board: int | None = None
    """The message of the live board."""
    repost: bool = False
    """The board has news that people would miss if it were only edited."""
    leftovers: tuple[tuple[int, int], ...] = ()
    """Messages, each with its channel, that are of use only until the match starts or its turn passes."""
    remark: Remark | None = None
    """Shown on the board until the next move."""
    step: str = ""
    """A choice on the way to a move, such as the first marker, which the board's controls follow."""
    turn: Turn | None = None
    proposals: tuple[Proposal, ...] = ()
    """At most one of each kind."""
    ballot: Ballot | None = None
    questions: dict[int, Question] = {}
    departed: dict[int, int] = {}
    """Those who left a team in mid-game, with its seat: the only one that they may come back to."""
    requests: tuple[JoinRequest, ...] = ()
    took_back: bool = False
    hinted: bool = False
    planned: dict[int, tuple[int, ...]] = {}
    """For each seat, where in the log its plan or its orders have moved since it last moved by hand."""
    result: Result | None = None
    score: tuple[int, ...] = ()
    """In a rematch, each seat's earlier wins against the others, and then the draws."""
    rematch: int | None = None
    tournament: int | None = None
    language: str = DEFAULT
    """Of its public messages, from first to last."""
    class_games: int | None = None
    """The round of `/class play` that dealt it."""
    paired: bool = False
    """By **Find me a game**."""

    @property
    def kind(self) -> Game:
        return GAMES[self.game]

    def of(self, game: Game[StateT, MoveT, OptionsT]) -> "Match[StateT, OptionsT]":
        if self.game != game.key:
            raise TypeError(f"match {self.id} is not one of {game.key}")
        return cast("Match[StateT, OptionsT]", self)

    @property
    def venue(self) -> Venue:
        return Venue(self.guild, self.channel, self.parent, language=self.language)

    @property
    def location(self) -> int | None:
        """The server that its channel is in, even if the bot is not."""
        return self.visit.guild if self.visit else self.guild

    @property
    def has_no_board(self) -> bool:
        """A tournament's game gets one only in its thread, and is played at desks until that opens."""
        unshown = self.tournament is not None and self.board is None and self.parent is None
        return unshown and (self.wants_thread or self.result is not None)

    @property
    def ladder(self) -> str:
        return self.kind.ladder(self.game_options)

    @property
    def title(self) -> str:
        return self.kind.ladders[self.ladder]

    @property
    def started(self) -> Play[StateT_co]:
        """`play`, for code that knows that there is one."""
        assert self.play is not None, "the match has not started"
        return self.play

    @property
    def setup(self) -> Setup | None:
        return self.play.setup if self.play else None

    @property
    def log(self) -> tuple[str, ...]:
        return self.play.log if self.play else ()

    @property
    def state(self) -> StateT_co:
        return self.started.state

    @property
    def is_damaged(self) -> bool:
        """Whether its log fails to replay."""
        try:
            return self.play is not None and self.play.state is None
        except Damaged:
            return True

    @property
    def emblems(self) -> list[str]:
        return [seat.emblem for seat in self.seats if seat.emblem]

    @property
    def clock_seconds(self) -> int | None:
        return None if self.options.clock == "off" else seconds_in(self.options.clock)

    @property
    def mover(self) -> Seat | None:
        return self.seats[self.state.to_move] if self.status is Status.ACTIVE else None

    @property
    def waits_on(self) -> int | None:
        """Whose clock runs: a user's id, or the match's own for a team. A private game hurries nobody."""
        mover = None if self.private else self.mover
        if mover and mover.team:
            return self.id
        return mover.user if mover and isinstance(mover.user, int) else None

    @property
    def has_teams(self) -> bool:
        return self.seats[0].team is not None

    @property
    def goes_by_role(self) -> bool:
        return any(seat.team and seat.team.role for seat in self.seats)

    @property
    def has_computer(self) -> bool:
        return any(seat.level for seat in self.seats)

    @property
    def is_solo(self) -> bool:
        """One person plays, against computers alone."""
        return self.has_computer and sum(seat.level is None for seat in self.seats) == 1

    @property
    def strength(self) -> int | None:
        """That of the level `auto`, if it has a seat."""
        return next((seat.strength for seat in self.seats if seat.strength), None)

    @property
    def fitting(self) -> Fitting | None:
        return self.kind.computer.fitting if self.kind.computer else None

    def fixed_level(self, seat: Seat) -> str | None:
        """A computer's level, or for `auto` the one nearest to it."""
        return self.fitting.level_near(seat.strength) if self.fitting and seat.strength else seat.level

    @property
    def playing(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.left_at is None]

    @property
    def people(self) -> list[Person]:
        """Everyone whom the match names."""
        seated = [*(user for seat in self.seats for user in seat.people), *self.departed]
        seated += dict.fromkeys(each.user for each in self.requests if each.user not in seated)
        return seated if self.host is None or self.host in seated else [*seated, self.host]

    def seat_of(self, user: Person) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if user in seat.people), None)

    def seat_led_by(self, user: int) -> int | None:
        """The seat in play that they speak for: their own, or the team whose captain they are."""
        return next((seat for seat in self.playing if self.seats[seat].people[:1] == (user,)), None)

    def status_for(self, user: Person) -> Status:
        seat = self.seat_of(user)
        if seat is None:
            is_outside = user in self.departed or any(each.user == user for each in self.requests)
            return Status.FINISHED if is_outside and user != self.host else self.status
        return self.status if seat in self.playing else Status.FINISHED

    @property
    def open_requests(self) -> list[JoinRequest]:
        return [each for each in self.requests if each.declined is None and each.seat in self.playing]

    def requests_to(self, captain: int) -> list[JoinRequest]:
        """Those that wait for this person's answer, the oldest first."""
        return [each for each in self.open_requests if each.seat == self.seat_led_by(captain)]

    @property
    def taken_seats(self) -> tuple[Seat, ...]:
        """All but the sides that nobody has joined."""
        return tuple(seat for seat in self.seats if seat.team is None or seat.team.members or seat.team.role)

    def seat_seen_by(self, user: int, roles: Collection[int]) -> int | None:
        """The seat whose secrets they may see. On a side that goes by role, they must still hold it."""
        seat = self.seat_of(user)
        team = None if seat is None else self.seats[seat].team
        return None if team and team.role and team.role not in roles else seat

    def seen_by(self, seat: int | None) -> Self:
        """Without all that this seat, or an onlooker, may not see. For showing, never for saving."""
        ballot = self.ballot and replace(self.ballot, votes={})
        return replace(self, play=self.play and self.play.seen_by(seat), ballot=ballot)

    @property
    def last_position(self) -> Position:
        """It says who won, even if the rules did not end the game."""
        result, state = self.result, self.state
        if result is None or state.outcome:
            return state
        outcome = Outcome(result.winner, "cancelled" if result.cancelled else "cut short")
        return self.kind.cut_short(state, outcome)

    def positions(self) -> list[Position]:
        """From before the first move."""
        return [*self.started.states()[:-1], self.last_position]
