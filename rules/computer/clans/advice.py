"""The coach's pick in Clan Lines, and its reasons.

It is the move of `hard`, but never one that passes over a useful square for no reason that can be shown.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.clanlines import Move, State
from rules.clanlines.moves import CardPlay, ChooseNumber, Pass, PlayAgain, PlayMultiplier, Roll
from rules.clanlines.parts import NUMBERS
from rules.clanlines.state import ROLLS
from rules.computer.clans import odds, reasons
from rules.computer.clans.planner import Planner
from rules.computer.clans.rating import rated_moves
from rules.computer.clans.reasons import Figures, Reason

_OUTLOOKS = (Reason.NEXT_THROWS, Reason.RIVAL_THROWS)
_MOST_REASONS = 2


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    figures: tuple[Figures, ...]
    """Those of throws compare it with the next best choice, and the others with the board as it is."""
    then: Move | None = None
    """The use of the roll that the move leaves, which the figures count in."""


class _Use(NamedTuple):
    """One way to use a throw."""

    worth: float
    is_useful: bool
    throw: tuple[int, int]
    move: Move

    def after(self, view: State) -> State:
        return replace(view, roll=self.throw, lone_die=None).apply(self.move)


def advise(view: State) -> Advice:
    planner = Planner(view)
    move = pick(planner)[1]
    if isinstance(move, CardPlay) and (figures := _for_a_card(planner, move)):
        return Advice(move, figures, follow_up(view, move))
    if view.roll is None and view.lone_die is None:
        return _dice(planner)
    uses = _uses(planner)
    best = _best(planner, uses)
    if view.roll:
        return Advice(best.move, _for_a_use(planner, best, uses))
    return Advice(ChooseNumber(best.throw[1]), _for_a_use(planner, best, uses), best.move)


def pick(planner: Planner) -> tuple[float, Move]:
    """With its worth."""
    worth, move = max(rated_moves(planner), key=lambda pair: pair[0])
    if isinstance(move, Roll | CardPlay):
        return worth, move
    best = _best(planner, _uses(planner))
    return best.worth, best.move if planner.view.roll else ChooseNumber(best.throw[1])


def follow_up(view: State, move: Move) -> Move | None:
    """A card or a chosen number leaves a roll to use, and the best use of it is part of the move."""
    if isinstance(move, ChooseNumber | CardPlay) and not isinstance(move, PlayMultiplier):
        planner = Planner(view.apply(move))
        return _best(planner, _uses(planner)).move if planner.view.roll else None
    return None


def followed_through(view: State, move: Move) -> State:
    after, then = view.apply(move), follow_up(view, move)
    return after.apply(then) if then else after


def _uses(planner: Planner) -> list[_Use]:
    """The best first. Of equals, a useful one, and then a pass."""
    view = planner.view
    possible = [view.roll] if view.roll else [(view.lone_die or 0, number) for number in NUMBERS]
    uses = [
        _Use(planner.worth(board := planner.after(move)), bool(odds.goals(planner, board)), throw, move)
        for throw in possible
        for move in planner.actions(throw)
    ]
    return sorted(uses, key=lambda use: (use.worth, use.is_useful, isinstance(use.move, Pass)), reverse=True)


def _best(planner: Planner, uses: list[_Use]) -> _Use:
    """A useful one gives way only to a better result, or to a move that stands in a rival's way."""
    best, view = uses[0], planner.view
    useful = next((use for use in uses if use.is_useful), best)
    if useful is best or (after := best.after(view)).outcome:
        return best
    blocks = (
        each.reason is Reason.RIVAL_THROWS for each in reasons.compared(planner, after, useful.after(view))
    )
    return best if any(blocks) else useful


def _dice(planner: Planner) -> Advice:
    has_a_piece = bool(planner.view.squares_of(planner.view.to_move))
    choices = [roll for roll in ROLLS if has_a_piece or roll.first is roll.second]
    ranked = sorted(choices, key=planner.worth_of_roll, reverse=True)
    for roll in ranked:
        figures = reasons.of_dice(planner, roll, [other for other in ROLLS if other != roll])
        # Any square will do for a first piece, and marking all 144 would help nobody.
        if not has_a_piece and not (figures and figures.goal and figures.better > figures.played):
            break
        if figures:
            return Advice(roll, (figures,))
    return Advice(ranked[0], ())


def _for_a_card(planner: Planner, card: CardPlay) -> tuple[Figures, ...]:
    if isinstance(card, PlayMultiplier):
        figures = reasons.of_dice(planner, card, ROLLS)
        return (figures,) if figures and figures.better > figures.played else ()
    view = planner.view
    after = followed_through(view, card)
    if isinstance(card, PlayAgain):
        return tuple(reasons.of_second_roll(after))
    without = _best(planner, _uses(planner)).after(view) if view.roll else view
    # Only what the roll could not do alone speaks for spending the card.
    gained = list(reasons.compared(planner, after, without))
    achieved = [each for each in _achieved(planner, after) if each.reason in {g.reason for g in gained}]
    return tuple((achieved or [each for each in gained if each.reason in _OUTLOOKS])[:1])


def _achieved(planner: Planner, after: State) -> list[Figures]:
    return [each for each in reasons.compared(planner, after, planner.view) if each.reason not in _OUTLOOKS]


def _for_a_use(planner: Planner, best: _Use, uses: Iterable[_Use]) -> tuple[Figures, ...]:
    """What it achieves, and what sets it above the next best square if that would achieve as much."""
    view, square = planner.view, reasons.landing(best.move)
    after = best.after(view)
    found = _achieved(planner, after)
    elsewhere = [use for use in uses if reasons.landing(use.move) != square]
    runner_up = next((use for use in elsewhere if use.is_useful), next(iter(elsewhere), None))
    is_idle = isinstance(best.move, Pass) or after.outcome
    if runner_up and not is_idle and (runner_up.is_useful or not found):
        margins = [
            each
            for each in reasons.compared(planner, after, runner_up.after(view))
            if each.reason in _OUTLOOKS
        ]
        # A rival's chances come first when they are why a useful square is passed over.
        margins.sort(key=lambda each: best.is_useful == (each.reason is Reason.RIVAL_THROWS))
        found = [*found, *margins[:1]] if best.is_useful else [*margins[:1], *found]
    return tuple(found[:_MOST_REASONS])
