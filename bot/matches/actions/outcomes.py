"""What came of a person's try at a move."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.matches.model import Match, Question
from bot.matches.snapshot import Snapshot
from rules.game import Position


@dataclass(frozen=True, slots=True)
class Answered:
    """A question that is now closed. After the last miss, the player is told the product and plays on."""

    question: Question
    correct: bool


@dataclass(frozen=True, slots=True)
class Moved:
    snapshot: Snapshot
    answered: Answered | None = None
    next_up: Match | None = None
    """Once their turn is over, another match that waits for them."""


@dataclass(frozen=True, slots=True)
class Voted:
    snapshot: Snapshot
    move: object
    answered: Answered | None = None


@dataclass(frozen=True, slots=True)
class Outvoted:
    """Their vote was the last, and another move was played."""

    snapshot: Snapshot
    move: object
    played: object
    by_lot: bool
    answered: Answered | None = None


@dataclass(frozen=True, slots=True)
class MayVote:
    """They have worked out their side's roll, and have yet to vote on what to do with it."""

    snapshot: Snapshot
    answered: Answered | None = None


@dataclass(frozen=True, slots=True)
class Asked:
    """The move waits until they give its product."""

    snapshot: Snapshot
    question: Question


@dataclass(frozen=True, slots=True)
class Missed:
    """A wrong product, with a try left."""

    snapshot: Snapshot
    question: Question


@dataclass(frozen=True, slots=True)
class Which:
    """What they typed fits several moves. Nothing has changed."""

    snapshot: Snapshot
    doubt: str
    candidates: Sequence[object]


@dataclass(frozen=True, slots=True)
class Previewed:
    """The move waits until they confirm it."""

    snapshot: Snapshot
    move: object
    after: Position
    conceal: bool
    answered: Answered | None = None


Outcome = Moved | Voted | Outvoted | MayVote | Asked | Missed | Which | Previewed
