"""Luck and choice in a finished game of Clan Lines. A choice is judged by what its player could see then."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate

from rules.clanlines import Move, State
from rules.clanlines.moves import (
    CardPlay,
    ChooseNumber,
    Nudge,
    Pass,
    Place,
    PlayAgain,
    PlayMultiplier,
    PlayNudge,
    PlayRemove,
    Roll,
)
from rules.clanlines.state import ROLLS
from rules.computer.clans import odds
from rules.computer.clans.planner import WON, Planner
from rules.computer.clans.rating import rated_moves

CHOICES_KEPT = 5
"""For each seat."""
_GAIN_WORTH_A_WORD = 0.02
"""As a share of the chance to win. The estimates are too rough to quibble about less."""


class Reason(Enum):
    """What the better move does, as a figure for it and one for the move that was played."""

    WINS = auto()
    WINS_ON_ROWS = auto()
    DRAWS_ON_ROWS = auto()
    """These two end a short game."""
    LONGER_ROW = auto()
    """The player's longest unbroken row, in the closing rounds of a short game."""
    BREAKS_ROW = auto()
    """The rival's."""
    THROWS = auto()
    """Useful throws in 36, this turn."""
    SECOND_ROLL = auto()
    """Useful throws in 36 on a second roll, against none."""
    LONGER_LINE = auto()
    """The player's pieces in line."""
    NEXT_THROWS = auto()
    """Throws in 36 that add to the player's line next turn."""
    BREAKS_LINE = auto()
    """The rival's pieces in line."""
    RIVAL_THROWS = auto()
    """Throws in 36 that add to the rival's line."""


@dataclass(frozen=True, slots=True)
class Figures:
    reason: Reason
    better: int = 0
    played: int = 0
    rival: int | None = None


@dataclass(frozen=True, slots=True)
class Choice:
    """A decision at which another move would have helped."""

    index: int
    seat: int
    played: Move
    better: Move
    gain: float
    """An estimate, which only puts the choices in order."""
    figures: tuple[Figures, ...]
    then: Move | None = None
    """The use of the roll that the better move leaves, which the figures count in."""

    @property
    def shows_a_card(self) -> bool:
        return isinstance(self.better, CardPlay)


@dataclass(frozen=True, slots=True)
class Throw:
    index: int
    seat: int
    odds: int
    """How many of the 36 throws of the chosen dice were useful."""
    was_useful: bool


@dataclass(frozen=True, slots=True)
class Review:
    choices: tuple[Choice, ...]
    """The greatest gain first."""
    throws: tuple[Throw, ...]


def review(start: State, moves: Sequence[Move]) -> Review:
    choices, thrown = [], []
    states = accumulate(moves, State.apply, initial=start)
    for index, (state, move) in enumerate(zip(states, moves, strict=False)):
        seat = state.to_move
        planner = Planner(state.view(seat))
        if isinstance(move, Roll) and move.values:
            useful = odds.useful_throws(planner, move)
            thrown.append(Throw(index, seat, useful, odds.is_useful(planner, move.values)))
        if choice := _choice(planner, index, move):
            choices.append(choice)
    choices.sort(key=lambda choice: choice.gain, reverse=True)
    kept = [
        choice
        for rank, choice in enumerate(choices)
        if sum(other.seat == choice.seat for other in choices[:rank]) < CHOICES_KEPT
    ]
    return Review(tuple(kept), tuple(thrown))


def _choice(planner: Planner, index: int, played: Move) -> Choice | None:
    match played:
        case Roll():
            worth = planner.worth_of_roll(played)
        case ChooseNumber(number) if planner.view.lone_die is not None:
            worth = planner.best_action((planner.view.lone_die, number))[0]
        case Place() | Nudge() | Pass():
            worth = planner.worth(planner.after(played))
        case _:
            return None
    best, better = max(rated_moves(planner), key=lambda pair: pair[0])
    if worth == WON or best - worth < _GAIN_WORTH_A_WORD:
        return None
    # A move that the player can be given no checkable reason for is left unmentioned.
    figures = tuple(_figures(planner, played, better))
    if not figures:
        return None
    view = planner.view
    return Choice(index, view.to_move, played, better, best - worth, figures, _follow_up(view, better))


def _figures(planner: Planner, played: Move, better: Move) -> Iterator[Figures]:
    view = planner.view
    if isinstance(better, Roll | PlayMultiplier):
        assert isinstance(played, Roll)
        had = odds.useful_throws(planner, played)
        if isinstance(better, Roll):
            could = odds.useful_throws(planner, better)
        else:
            could = odds.useful_with_multiplier(planner, better.die)
        if could > had:
            yield Figures(Reason.THROWS, could, had)
    elif isinstance(better, PlayAgain):
        second = Planner(view.apply(better).apply(played))
        if could := max(odds.useful_throws(second, roll) for roll in ROLLS):
            yield Figures(Reason.SECOND_ROLL, could)
    else:
        instead, actual = _followed_through(view, better), _followed_through(view, played)
        if instead.outcome is None:
            on_rows = list(_rows_compared(view.to_move, instead, actual)) if planner.turns_to_come else []
            yield from on_rows or _compared(view, instead, actual)
        elif instead.outcome.winner == view.to_move:
            yield Figures(Reason.WINS_ON_ROWS if instead.rounds_left == 0 else Reason.WINS)
        elif instead.outcome.winner is None:
            yield Figures(Reason.DRAWS_ON_ROWS)


def _follow_up(view: State, move: Move) -> Move | None:
    """A card or a chosen number leaves a roll to use, and the best use of it is part of the move."""
    if isinstance(move, ChooseNumber | PlayRemove | PlayNudge) and (after := view.apply(move)).roll:
        return Planner(after).best_action(after.roll)[1]
    return None


def _followed_through(view: State, move: Move) -> State:
    after, then = view.apply(move), _follow_up(view, move)
    return after.apply(then) if then else after


def _rows_compared(seat: int, instead: State, actual: State) -> Iterator[Figures]:
    for other, (had, _rows) in actual.standings.items():
        could = instead.standings[other].length
        if other == seat and could > had:
            yield Figures(Reason.LONGER_ROW, could, had)
        elif other != seat and could < had:
            yield Figures(Reason.BREAKS_ROW, could, had, other)


def _compared(view: State, instead: State, actual: State) -> Iterator[Figures]:
    """A line is of use only to a clan that has a turn to come."""
    seat = view.to_move
    could, had = odds.outlook(instead, seat), odds.outlook(actual, seat)
    if view.turns_to_come(seat) != 0:
        if could.in_line > had.in_line:
            yield Figures(Reason.LONGER_LINE, could.in_line, had.in_line)
        elif could.in_line == had.in_line and could.throws > had.throws:
            yield Figures(Reason.NEXT_THROWS, could.throws, had.throws)
    for rival in set(actual.playing) - {seat}:
        could, had = odds.outlook(instead, rival), odds.outlook(actual, rival)
        if had.in_line < odds.DANGEROUS_LINE or view.turns_to_come(rival) == 0:
            continue
        if could.in_line < had.in_line:
            yield Figures(Reason.BREAKS_LINE, could.in_line, had.in_line, rival)
        elif could.in_line == had.in_line and could.throws < had.throws:
            yield Figures(Reason.RIVAL_THROWS, could.throws, had.throws, rival)
