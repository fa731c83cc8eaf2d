"""The part of a game that looks back over a finished one. It keeps facts, and words them for each reader."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, Self

from bot.pictures.marks import Marks
from bot.workers import Workers
from rules.game import MoveT, StateT

FEWEST_MOVES = 2
"""A shorter game has nothing to review."""


MOST_LESSONS = 5


@dataclass(frozen=True, slots=True)
class Learner:
    """Decides which lessons someone gets."""

    seat: int | None
    """None for an onlooker."""
    follows: Collection[int]
    """The seats whose moves the lessons are about."""
    strength: int | None = None
    """Their level against `auto`, if they have one."""
    since: int = 0
    """A game that was tried again from a position has someone else's moves before this one."""

    def answers_for(self, seat: int, index: int) -> bool:
        return seat in self.follows and index >= self.since


@dataclass(frozen=True, slots=True)
class Reader:
    names: Sequence[str]
    """By seat."""
    badges: Sequence[str] = ()
    """An emoji for each seat, or none for a reader who wants only words."""


class Line(StrEnum):
    """Which move a proof follows. Controls carry the values."""

    PLAYED = "played"
    BETTER = "better"


@dataclass(frozen=True, slots=True)
class Teaching:
    """One lesson. It speaks to the player of `seat` as "you", and its signs match its marks."""

    seat: int
    heading: str
    sentences: Sequence[str]
    marks: Marks = ()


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
    def lessons(self, learner: Learner) -> list[int]:
        """The indexes that are most worth their time, the best first."""

    def harder_lessons(self, learner: Learner) -> list[int]:
        """Those that they could not be expected to see."""
        return []

    @abstractmethod
    def teach(self, index: int) -> Teaching:
        """The lesson at one of those indexes."""

    @abstractmethod
    def comment(self, index: int, reader: Reader) -> str:
        """On any position."""

    def shown(self, index: int) -> StateT:
        """The position to draw."""
        return self.states[index]

    @abstractmethod
    def summary(self, reader: Reader) -> list[str]:
        """Lines of small print about the whole game."""

    @abstractmethod
    def without(self, is_secret: Callable[[StateT], bool]) -> Self:
        """The review with no opinion about these positions."""

    def can_retry(self, index: int) -> bool:
        """Whether to offer a game against the computer from there. It must show nobody's secrets."""
        return False

    def proofs(self, index: int) -> Mapping[Line, str]:
        """The label of each proof that can be stepped through. The first bears out the lesson."""
        return {}

    def proof(self, index: int, line: Line, reader: Reader) -> Sequence[Step[StateT]]:
        return ()


class Reviewer(ABC, Generic[StateT, MoveT]):
    @abstractmethod
    async def review(
        self, workers: Workers, states: Sequence[StateT], moves: Sequence[MoveT], loser: int | None
    ) -> Review[StateT]:
        """`states` run from before the first move to after the last. `loser` is set in a game of two."""
