"""Why one move of Clan Lines is better than another, in figures that can be checked on the board."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from rules.clanlines import Move, State
from rules.clanlines.moves import Nudge, Place, PlayMultiplier, PlayNudge, Roll
from rules.clanlines.parts import NUMBERS, neighbours, on_board
from rules.clanlines.standing import longest_rows
from rules.clanlines.state import ROLLS
from rules.computer.clans import odds
from rules.computer.clans.odds import Goal
from rules.computer.clans.planner import Planner, throws
from rules.computer.clans.prospects import SQUARES, fullest_lines, mask_of, turns_on_empty_board
from rules.computer.masks import members
from rules.grid import Square


class Reason(Enum):
    """What the better move does, as a figure for it and one for what it is compared with."""

    WINS = auto()
    WINS_ON_ROWS = auto()
    DRAWS_ON_ROWS = auto()
    """These two end a short game."""
    LONGER_ROW = auto()
    """The player's longest unbroken row, in the closing rounds of a short game."""
    BREAKS_ROW = auto()
    """The rival's."""
    THROWS = auto()
    """Throws in 36 that reach the goal this turn, or with none, that reach the best squares."""
    SECOND_ROLL = auto()
    """Useful throws in 36 on a second roll, against none."""
    LONGER_LINE = auto()
    """The player's pieces in line."""
    BREAKS_LINE = auto()
    """The rival's."""
    NEW_CARD = auto()
    NEXT_THROWS = auto()
    """Throws in 36 that add to the player's line next turn."""
    RIVAL_THROWS = auto()
    """Throws in 36 that add to the rival's line."""


@dataclass(frozen=True, slots=True)
class Figures:
    reason: Reason
    better: int = 0
    played: int = 0
    goal: Goal | None = None
    line: tuple[Square, ...] = ()
    """The line or row that is counted. Throws have one only if all their targets lie on it."""
    targets: tuple[Square, ...] = ()
    """Where the throws that are counted lead."""
    anchors: tuple[Square, ...] = ()
    """The player's own pieces that some of those throws hit, to go beside them."""


class _Help(NamedTuple):
    """A useful way to use a throw."""

    square: Square
    goals: set[Goal]
    gain: float
    throw: tuple[int, int]
    move: Move


_Chances = list[list[_Help]]
"""For each of 36 throws."""


def landing(move: Move | None) -> Square | None:
    """Where the move puts a piece."""
    match move:
        case Place(square):
            return square
        case Nudge(square, way) | PlayNudge(square, way) if on_board(square.step(way)):
            return square.step(way)
    return None


def anchor(state: State, move: Move | None) -> Square | None:
    """The mover's piece on a rolled square, if it is what lets the move go to another square."""
    match move:
        case Nudge(square):
            return square
        case Place(square, piece) if square not in state.rolled_squares:
            moved = state.pieces[state.to_move][piece]
            return next(at for at in state.anchors if square in neighbours(at) and at != moved)
    return None


def of_dice(planner: Planner, pick: Roll | PlayMultiplier, others: Sequence[Roll]) -> Figures | None:
    """The count in which these dice lead the others to the greatest effect, or failing that, equal them."""
    helps = cache(lambda throw: list(_helps(planner, throw)))

    def chances(dice: Roll | PlayMultiplier) -> _Chances:
        if isinstance(dice, Roll):
            return [helps((min(throw), max(throw))) for throw in throws(dice)]
        faces = dice.die.faces
        return [[each for n in NUMBERS for each in helps((face, n))] for face in faces] * len(faces)

    mine, rest = chances(pick), [chances(other) for other in others]

    def weighed(goal: Goal | None, counts: Callable[[_Help], bool]) -> tuple[float, Figures]:
        own, *theirs = (
            [max(each.gain for each in found) for ways in dice if (found := list(filter(counts, ways)))]
            for dice in (mine, *rest)
        )
        # A goal speaks for itself. Without one, the others' count is of the marked squares too.
        marked = mine if goal else [ways for dice in (mine, *rest) for ways in dice]
        targets = tuple(sorted({each.square for ways in marked for each in ways if counts(each)}))
        figures = Figures(Reason.THROWS, len(own), max(map(len, theirs)), goal=goal, targets=targets)
        return sum(own) - max(map(sum, theirs)), figures

    def reaching(goal: Goal) -> tuple[float, Figures]:
        return weighed(goal, lambda each: goal in each.goals)

    def landing_on(squares: set[Square]) -> tuple[float, Figures]:
        return weighed(None, lambda each: each.square in squares)

    def with_its_line(figures: Figures) -> Figures:
        goal = figures.goal
        found = [
            each
            for ways in mine
            for each in ways
            if each.square in figures.targets and (goal is None or goal in each.goals)
        ]
        line = _line_at_stake(planner, found, goal) if goal in (Goal.ADD, Goal.BREAK) else ()
        is_one_line = set(figures.targets) <= set(line)
        return replace(figures, line=line if is_one_line else (), anchors=_anchors(planner, found))

    by_goal = [reaching(goal) for goal in Goal]
    if leads := [each for each in by_goal if each[1].better > each[1].played]:
        return with_its_line(max(leads, key=lambda each: (each[1].goal is Goal.WIN, each[0]))[1])
    ranked = sorted((each for dice in (mine, *rest) for ways in dice for each in ways), key=lambda h: -h.gain)
    squares = list(dict.fromkeys(each.square for each in ranked))
    by_square = [landing_on(set(squares[: count + 1])) for count in range(len(squares))]
    level = [each for _gain, each in (*by_goal, *by_square) if each.better >= max(each.played, 1)]
    return with_its_line(max(level, key=lambda each: each.better - each.played)) if level else None


def _rolled(planner: Planner, throw: tuple[int, int]) -> State:
    return replace(planner.view, roll=throw, lone_die=None)


def _anchors(planner: Planner, helps: Iterable[_Help]) -> tuple[Square, ...]:
    return tuple(sorted({at for each in helps if (at := anchor(_rolled(planner, each.throw), each.move))}))


def _line_at_stake(planner: Planner, helps: Iterable[_Help], goal: Goal | None) -> tuple[Square, ...]:
    """The line that the best of these makes longer or breaks. It shows why their squares would help."""
    view, best = planner.view, max(helps, key=lambda each: each.gain)
    after = _rolled(planner, best.throw).apply(best.move)
    if goal is Goal.ADD:
        return _line(after, view.to_move, after)
    return _line(view, view.occupants[best.square][0], after)


def _helps(planner: Planner, throw: tuple[int, int]) -> Iterator[_Help]:
    for move in planner.actions(throw):
        board = planner.after(move)
        if (square := landing(move)) and (goals := odds.goals(planner, board)):
            yield _Help(
                square, goals, min(planner.worth(board), 1) - planner.worth(planner.board), throw, move
            )


def of_second_roll(after: State) -> Iterator[Figures]:
    """For the position in which **Roll again** is about to give its roll."""
    planner = Planner(after)
    best = max(ROLLS, key=lambda roll: odds.useful_throws(planner, roll))
    if count := odds.useful_throws(planner, best):
        targets = {each.square for throw in throws(best) for each in _helps(planner, throw)}
        yield Figures(Reason.SECOND_ROLL, count, targets=tuple(sorted(targets)))


def compared(planner: Planner, instead: State, actual: State) -> Iterator[Figures]:
    """How the position after the better move beats another, the weightiest first."""
    view, seat = planner.view, planner.view.to_move
    if instead.outcome and instead.outcome.winner == seat:
        reason = Reason.WINS_ON_ROWS if instead.rounds_left == 0 else Reason.WINS
        yield Figures(reason, line=instead.winning_line)
        return
    if instead.outcome and instead.outcome.winner is None:
        yield Figures(Reason.DRAWS_ON_ROWS)
        return
    if planner.turns_to_come:
        yield from _rows_compared(seat, instead, actual)
    # A line is of use only to a clan that has a turn to come.
    seats = [each for each in view.playing if planner.turns_to_come.get(each) != 0]
    found = [figures for each in seats for figures in _lines_compared(seat, each, instead, actual)]
    if seat in seats and len(instead.hands[seat]) > len(actual.hands[seat]):
        rows = longest_rows(instead.squares_of(seat))
        newest = min(rows, key=lambda row: set(row) <= set(view.squares_of(seat)))
        found.append(Figures(Reason.NEW_CARD, line=newest))
    yield from sorted(found, key=lambda figures: figures.reason.value)


def _rows_compared(seat: int, instead: State, actual: State) -> Iterator[Figures]:
    for other, (had, _rows) in actual.standings.items():
        could = instead.standings[other].length
        if other == seat and could > had:
            yield Figures(Reason.LONGER_ROW, could, had, line=longest_rows(instead.squares_of(seat))[0])
        elif other != seat and could < had:
            yield Figures(Reason.BREAKS_ROW, could, had, line=longest_rows(actual.squares_of(other))[0])


def _lines_compared(seat: int, owner: int, instead: State, actual: State) -> Iterator[Figures]:
    could, had = odds.outlook(instead, owner), odds.outlook(actual, owner)
    is_level = could.in_line == had.in_line
    if owner == seat:
        if could.in_line > had.in_line:
            yield Figures(Reason.LONGER_LINE, could.in_line, had.in_line, line=_line(instead, seat, instead))
        elif is_level and could.throws > had.throws:
            yield Figures(Reason.NEXT_THROWS, could.throws, had.throws, line=_line(instead, seat, instead))
    elif had.in_line >= odds.DANGEROUS_LINE:
        line = _line(actual, owner, instead)
        if could.in_line < had.in_line:
            yield Figures(Reason.BREAKS_LINE, could.in_line, had.in_line, line=line)
        elif is_level and could.throws < had.throws:
            yield Figures(Reason.RIVAL_THROWS, could.throws, had.throws, line=line)


def _line(state: State, seat: int, after: State) -> tuple[Square, ...]:
    """The seat's fullest line: of several, one that the better move bears on, and then the easiest."""
    own, kept, everyone = map(mask_of, (state.squares_of(seat), after.squares_of(seat), after.occupants))
    most, lines = fullest_lines(own)
    if most < 2:
        return ()

    def order(line: int) -> tuple[int, int, float]:
        in_the_way = (line & everyone & ~kept).bit_count() * (1 if state is after else -1)
        return -(line & kept).bit_count(), in_the_way, turns_on_empty_board(line, own & line, state.anywhere)

    return tuple(SQUARES[index] for index in members(min(lines, key=order)))
