"""The one interface that every game offers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol, Self, TypeVar

MoveT = TypeVar("MoveT")

Setup = dict[str, Any]
"""All that was fixed before the first move, shuffles included, as plain JSON values."""


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None
    """A seat, or None for a draw."""
    reason: str


class GameState(Protocol[MoveT]):
    """A frozen position. Seats count from 0, in the order of play; `str(move)` is a move's notation."""

    @property
    def to_move(self) -> int: ...

    @property
    def turn(self) -> int:
        """How many turns have ended. One turn may hold several moves."""

    @property
    def outcome(self) -> Outcome | None: ...

    def legal_moves(self) -> Sequence[MoveT]:
        """What the seat to move may choose. Dice in these are still to be thrown: see `Rules.throw`."""

    def apply(self, move: MoveT) -> Self:
        """The next state, or an `IllegalMove`."""

    def view(self, seat: int | None) -> Self:
        """This state without anything that the seat, or an onlooker, may not see."""


class Rules(Protocol):
    """How a game begins and how its log is read."""

    def deal(self, options: Mapping[str, str], seats: int, rng: Random) -> Setup: ...

    def start(self, setup: Setup) -> GameState[Any]: ...

    def throw(self, move: Any, rng: Random) -> Any:
        """The move with its dice thrown, ready to apply and to log."""

    def read_move(self, notation: str) -> Any:
        """The inverse of `str(move)`. Raises `MalformedMove`."""


def replay(rules: Rules, setup: Setup, log: Sequence[str]) -> list[GameState[Any]]:
    """Every state of a game, from before the first move to after the last."""
    states = [rules.start(setup)]
    for notation in log:
        states.append(states[-1].apply(rules.read_move(notation)))
    return states
