"""The parts that a game may have or go without."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol

from msgspec import Struct
from typing_extensions import TypeVar

from bot.matches.remarks import Remark
from bot.pictures import Picture
from bot.pictures.marks import Marks
from bot.workers import Workers
from rules.game import MoveT, StateT

OptionsT = TypeVar("OptionsT", default=object)


AUTO = "auto"
"""The level that fits itself to each player."""


class Packer(Protocol[StateT]):
    """Writes an unfinished position as plain JSON values. Without one, every move replays the whole log."""

    def pack(self, state: StateT) -> list[Any]: ...

    def unpack(self, start: StateT, packed: list[Any]) -> StateT: ...


class Fitting(ABC, Generic[StateT, MoveT]):
    """A computer's play at any strength on the scale of `rules.strength`."""

    strongest: int
    """The top of the scale on this machine."""

    @abstractmethod
    def level_near(self, strength: int) -> str: ...

    @abstractmethod
    async def choose(self, workers: Workers, view: StateT, strength: int, seed: int) -> MoveT: ...


class Computer(ABC, Generic[StateT, MoveT, OptionsT]):
    levels: Sequence[str]
    """The fixed ones that a player may ask for on this machine, the weakest first."""
    level_names: Mapping[str, str]
    """The `N_` name of every level that a seat may have, in the same order."""
    usual_level: str
    fitting: Fitting[StateT, MoveT] | None = None
    """Gives it the level `AUTO`."""

    @property
    def offered(self) -> list[str]:
        """The levels for someone who plays it alone."""
        return [AUTO, *self.levels] if self.fitting else list(self.levels)

    def seated_as(self, level: str, options: OptionsT) -> str:
        """The level that takes the seat when this one is asked for."""
        return level

    def thinks_long(self, level: str) -> bool:
        """Long thinks queue apart, so that they hold up no quick one."""
        return False

    async def warm_up(self, workers: Workers) -> None:
        """Does at the start whatever its first move would otherwise wait for."""

    def ponders(self, view: StateT, level: str) -> bool:
        """Whether it has a use for the time while somebody else is to move."""
        return False

    def ponder(self, workers: Workers, match_id: int, view: StateT, level: str, seed: int) -> None:
        """Starts to prepare for its next turn, and doesn't wait for that."""

    @abstractmethod
    async def choose(self, workers: Workers, view: StateT, level: str, seed: int) -> MoveT: ...

    async def decide(
        self, workers: Workers, view: StateT, level: str, seed: int
    ) -> tuple[MoveT, Remark | None]:
        """The move, and anything that the board should say with it."""
        return await self.choose(workers, view, level, seed), None


@dataclass(frozen=True, slots=True)
class Advice(Generic[MoveT]):
    reason: str
    move: MoveT | None
    """None if a button can't play it, as with real dice."""
    nudge: str | None = None
    """Where to look, without the move. It is shown first."""
    marks: Marks = ()
    """The nudge shows only the line among them."""


class Coach(ABC, Generic[StateT, MoveT, OptionsT]):
    @abstractmethod
    async def advise(self, workers: Workers, view: StateT, options: OptionsT, conceal: bool) -> Advice[MoveT]:
        """With `conceal`, the player is about to be asked for the product."""

    def helps_with(self, live: StateT, shown: StateT) -> bool:
        """Whether an opinion about `shown` would help in a game that stands at `live`."""
        return live == shown


class DailyPuzzle(ABC, Generic[StateT]):
    """One puzzle a day for everyone. The game's cog answers the route `puzzle-day`, which carries the day."""

    @abstractmethod
    async def make(self, workers: Workers, day: int) -> str:
        """Its position, as text. Days count from 1970."""

    @abstractmethod
    def read(self, position: str) -> StateT: ...

    @abstractmethod
    def task(self, state: StateT, day: int) -> str: ...


class Practice(Generic[StateT, MoveT]):
    """Which product a learner works out, and when."""

    tests_recall: bool = True
    """False where the product can be read off the board. Such answers are kept apart from the marks."""

    def first_factor(self, state: StateT, notation: str) -> int | None:
        """The factor that this move's button shows first, so that the question keeps the same order."""
        return None

    def question_before(self, move: MoveT) -> tuple[int, int] | None:
        """The factors whose product must be given before this move is played."""
        return None

    def question_after(self, state: StateT, move: MoveT) -> tuple[int, int] | None:
        """The factors whose product must be given now that this move has led to this state."""
        return None


@dataclass(frozen=True, slots=True)
class Lesson:
    moves: str
    """What has been played since the last lesson."""
    text: str
    choices: Sequence[str] = ()
    right: int = 0
    """The index of the choice that leads on."""
    retry: str = ""


class Tutorial(ABC, Generic[StateT]):
    """A scripted game, in which the learner finds the moves."""

    start: StateT
    emblems: Sequence[str] = ()

    @abstractmethod
    def lessons(self) -> Sequence[Lesson]: ...


class Artist(ABC, Generic[StateT]):
    """The game's slow drawing. Without one, a replay goes a move at a time."""

    def warm_up(self) -> None:
        """Draws at the start whatever the first boards would otherwise wait for."""

    @abstractmethod
    def animate(self, states: Sequence[StateT], emblems: Sequence[str], limit: int) -> Picture:
        """The whole game in at most `limit` bytes."""


@dataclass(frozen=True, slots=True)
class Kit:
    """The game on paper."""

    make: Callable[..., bytes]
    """Takes the paper, and `scrambled` by name. It runs in a worker, which has to import its module."""
    scrambles: bool = False
    """Whether its board can be printed in a random order."""


class Planner(ABC, Generic[StateT, MoveT]):
    """Only for two players, where nothing is hidden or left to chance."""

    example: str
    """A line as it is typed."""

    @abstractmethod
    def split(self, text: str) -> list[str]:
        """A typed line, as the text of each move."""

    @abstractmethod
    def read(self, state: StateT, text: str) -> MoveT:
        """Raises a `RulesError`."""


class Orders(Struct, frozen=True, omit_defaults=True):
    """One player's standing orders in one match. They are stored."""

    roll: str
    """The move that begins each of their turns, with its dice still to be thrown."""
    passing: bool = False
    cards_kept: int = 0
    """How many they have chosen to hold without being asked."""
    stop: str | None = None
    """Why the orders wait for their player, if they do."""
    told: str | None = None
    """The last `stop` that the player was told of, since the orders last acted."""


class Instruction(ABC, Generic[StateT]):
    """A change that a player asks for in their standing orders."""

    @abstractmethod
    def orders(self, old: Orders | None, view: StateT, seat: int) -> Orders | None:
        """As they are to be. None if it takes more than this to give any."""


class Steward(ABC, Generic[StateT, MoveT, OptionsT]):
    """Carries out standing orders. The game's cog answers the route `orders`, which carries the match."""

    @abstractmethod
    def serves(self, options: OptionsT) -> bool: ...

    @abstractmethod
    def follow(
        self, orders: Orders, seat: int, before: StateT, moves: Sequence[MoveT], after: StateT
    ) -> Orders:
        """The orders of this seat, after moves that they did not make."""

    @abstractmethod
    def obstacle(self, orders: Orders, view: StateT) -> str | None:
        """A `stop`, if the turn that begins has a choice that the player has not waived."""

    @abstractmethod
    def passing_move(self, view: StateT) -> MoveT | None:
        """What ends the turn, if the roll is of no use."""

    @abstractmethod
    def report(self, moves: Sequence[MoveT]) -> str:
        """What the orders did."""

    @abstractmethod
    def reason(self, stop: str) -> str:
        """Why they stopped. Everyone may read it."""
