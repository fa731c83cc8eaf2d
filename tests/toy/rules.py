"""Players take turns to add a double to one total. Whoever brings it to the goal wins.

Its secrets are raffle tickets: each seat is dealt one, and draws another by doubling 2 or 3.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from random import Random
from typing import Self

from rules.errors import IllegalMove, MalformedMove
from rules.game import Outcome, Setup
from rules.phrases import N_, Phrase

GOALS = {"near": 50, "far": 100}


@dataclass(frozen=True, slots=True)
class Double:
    number: int
    ticket: int | None = None
    """None until it is drawn."""

    def __str__(self) -> str:
        return f"double:{self.number}" + (f":{self.ticket}" if self.ticket else "")


@dataclass(frozen=True, slots=True)
class Leave:
    seat: int

    def __str__(self) -> str:
        return f"leave:{self.seat}"


Move = Double | Leave


class Fault(Enum):
    NOT_ON_OFFER = N_("Double 1, 2 or 3.")


@dataclass(frozen=True, slots=True)
class State:
    goal: int
    playing: tuple[int, ...]
    """The seats in the order of play, the one to move first."""
    tickets: tuple[tuple[int, ...], ...] = ((), ())
    """By seat."""
    total: int = 0
    turn: int = 0
    outcome: Outcome | None = None

    @property
    def to_move(self) -> int:
        return self.playing[0]

    def legal_moves(self) -> list[Move]:
        return [] if self.outcome else [Double(1), Double(2), Double(3)]

    def view(self, seat: int | None) -> Self:
        return replace(
            self, tickets=tuple(own if each == seat else () for each, own in enumerate(self.tickets))
        )

    def apply(self, move: Move) -> Self:
        if isinstance(move, Leave):
            others = tuple(seat for seat in self.playing if seat != move.seat)
            return replace(self, playing=others, turn=self.turn + (move.seat == self.to_move))
        if Double(move.number) not in self.legal_moves():
            raise IllegalMove(Fault.NOT_ON_OFFER)
        total = self.total + 2 * move.number
        outcome = Outcome(self.to_move, "goal reached") if total >= self.goal else None
        playing = (*self.playing[1:], self.to_move)
        drawn = (move.ticket,) if move.ticket else ()
        tickets = tuple(own + drawn * (seat == self.to_move) for seat, own in enumerate(self.tickets))
        return replace(
            self, tickets=tickets, total=total, playing=playing, turn=self.turn + 1, outcome=outcome
        )


def _ticket(rng: Random) -> int:
    return rng.randrange(10**8, 10**9)


def deal(options: Mapping[str, str], seats: int, rng: Random) -> Setup:
    return {"goal": GOALS[options["goal"]], "tickets": [_ticket(rng) for _seat in range(seats)]}


def start(setup: Setup) -> State:
    return State(
        setup["goal"], tuple(range(len(setup["tickets"]))), tuple((each,) for each in setup["tickets"])
    )


def throw(move: Move, rng: Random) -> Move:
    return Double(move.number, _ticket(rng)) if isinstance(move, Double) and move.number > 1 else move


def read_move(notation: str) -> Move:
    match notation.split(":"):
        case ["double", number] if number.isdecimal():
            return Double(int(number))
        case ["double", number, ticket] if (number + ticket).isdecimal():
            return Double(int(number), int(ticket))
        case ["leave", seat] if seat.isdecimal():
            return Leave(int(seat))
    raise MalformedMove(Phrase("I can't read that as a move. Tap one on the board."))
