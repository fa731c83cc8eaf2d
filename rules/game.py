"""The one interface that every game offers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol, Self, cast

from typing_extensions import TypeVar

MoveT = TypeVar("MoveT", default=object)

Setup = dict[str, Any]
"""All that was fixed before the first move, shuffles included, as plain JSON values."""


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None
    """A seat, or None for a draw."""
    reason: str


class Position(Protocol):
    """What can be read from a frozen position of any game. Seats count from 0, in the order of play."""

    @property
    def to_move(self) -> int: ...

    @property
    def turn(self) -> int:
        """How many turns have ended. One turn may hold several moves."""

    @property
    def outcome(self) -> Outcome | None: ...

    def legal_moves(self) -> Sequence[object]:
        """What the seat to move may choose. Dice in these are still to be thrown: see `Rules.throw`."""

    def view(self, seat: int | None) -> Self:
        """This state without anything that the seat, or an onlooker, may not see."""


class GameState(Position, Protocol[MoveT]):
    """A position together with its game's own moves. `str(move)` is a move's notation."""

    def legal_moves(self) -> Sequence[MoveT]: ...

    def apply(self, move: MoveT) -> Self:
        """The next state, or an `IllegalMove`."""


StateT_co = TypeVar("StateT_co", bound=Position, default=Position, covariant=True)
StateT = TypeVar("StateT", bound=Position, default=Position)


class Rules(Protocol[StateT_co, MoveT]):
    """How a game begins and how its log is read. Its states are `GameState`s of its moves."""

    def deal(self, options: Mapping[str, str], seats: int, rng: Random) -> Setup: ...

    def start(self, setup: Setup) -> StateT_co: ...

    def throw(self, move: MoveT, rng: Random) -> MoveT:
        """The move with its dice thrown, ready to apply and to log."""

    def read_move(self, notation: str) -> MoveT:
        """The inverse of `str(move)`. Raises `MalformedMove`."""


def applied(state: StateT, move: object) -> StateT:
    """`state.apply(move)`, for code that serves every game. Python can't type a state by its moves."""
    return cast(StateT, cast(GameState[object], state).apply(move))


def replay(rules: Rules[StateT, MoveT], setup: Setup, log: Sequence[str]) -> list[StateT]:
    """Every state of a game, from before the first move to after the last."""
    states = [rules.start(setup)]
    for notation in log:
        states.append(applied(states[-1], rules.read_move(notation)))
    return states
