"""The part of a game that looks back over a finished one. It keeps facts, and words them for each reader."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, Self

from bot.pictures.marks import Marks
from bot.workers import Workers
from rules.game import MoveT, StateT

FEWEST_MOVES = 2
"""A shorter game has nothing to review."""


@dataclass(frozen=True, slots=True)
class Reader:
    seat: int | None
    """None for an onlooker."""
    names: Sequence[str]
    """By seat."""
    badges: Sequence[str] = ()
    """An emoji for each seat, or none for a reader who wants only words."""


class Line(StrEnum):
    """Which move a proof follows. Controls carry the values."""

    PLAYED = "played"
    BETTER = "better"


@dataclass(frozen=True, slots=True)
class Comment:
    """On one position. The text says all that the marks do."""

    text: str
    marks: Marks = ()
    proofs: Mapping[Line, str] = field(default_factory=dict)
    """The label of each proof that can be stepped through."""


@dataclass(frozen=True, slots=True)
class Step(Generic[StateT]):
    """The position after one move of a proof."""

    state: StateT
    note: str | None
    marks: Marks = ()


class Review(ABC, Generic[StateT]):
    """An index names the position after so many moves, and the move that was played from it."""

    states: Sequence[StateT]

    @abstractmethod
    def lessons(self, seat: int | None) -> list[int]:
        """The indexes that are most worth this seat's or an onlooker's time, the best first."""

    @abstractmethod
    def comment(self, index: int, reader: Reader) -> Comment: ...

    @abstractmethod
    def summary(self, reader: Reader) -> list[str]:
        """Lines of small print about the whole game."""

    @abstractmethod
    def without(self, is_secret: Callable[[StateT], bool]) -> Self:
        """The review with no opinion about these positions."""

    def can_retry(self, index: int) -> bool:
        """Whether to offer a game against the computer from there. It must show nobody's secrets."""
        return False

    def proof(self, index: int, line: Line, reader: Reader) -> Sequence[Step[StateT]]:
        return ()


class Reviewer(ABC, Generic[StateT, MoveT]):
    @abstractmethod
    async def review(
        self, workers: Workers, states: Sequence[StateT], moves: Sequence[MoveT], loser: int | None
    ) -> Review[StateT]:
        """`states` run from before the first move to after the last. `loser` is set in a game of two."""
