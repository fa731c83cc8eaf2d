"""Luck and choice in a finished game of Clan Lines. A choice is judged by what its player could see then."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
    Roll,
)
from rules.computer.clans import advice, odds, reasons
from rules.computer.clans.planner import WON, Planner
from rules.computer.clans.reasons import Figures

CHOICES_KEPT = 5
"""For each seat."""
_GAIN_WORTH_A_WORD = 0.02
"""As a share of the chance to win. The estimates are too rough to quibble about less."""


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
    best, better = advice.pick(planner)
    if worth == WON or better == played or best - worth < _GAIN_WORTH_A_WORD:
        return None
    # A move that the player can be given no checkable reason for is left unmentioned.
    figures = tuple(_figures(planner, played, better))
    if not figures:
        return None
    view = planner.view
    return Choice(index, view.to_move, played, better, best - worth, figures, advice.follow_up(view, better))


def _figures(planner: Planner, played: Move, better: Move) -> Iterator[Figures]:
    view = planner.view
    if isinstance(better, Roll | PlayMultiplier):
        assert isinstance(played, Roll)
        figures = reasons.of_dice(planner, better, [played])
        if figures and figures.goal and figures.better > figures.played:
            yield figures
    elif isinstance(better, PlayAgain):
        yield from reasons.of_second_roll(advice.followed_through(view, better))
    else:
        instead, actual = (advice.followed_through(view, move) for move in (better, played))
        yield from reasons.compared(planner, instead, actual)
