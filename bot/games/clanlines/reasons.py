"""The coach's figures for Clan Lines, in words and as marks on the board."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot.games.clanlines import words
from bot.locales import _, series
from bot.pictures.marks import Mark, Marks
from rules.clanlines import Move, State
from rules.clanlines.moves import Nudge, Pass, Place, PlayMultiplier, PlayNudge, PlayRemove, Roll
from rules.clanlines.parts import LETTERS
from rules.computer.clans.odds import Goal
from rules.computer.clans.reasons import Figures, Reason, anchor, landing
from rules.grid import Square

Anchors = dict[Square, str]
"""The letters of the player's own pieces on rolled squares."""


def origin(state: State, move: Move | None) -> Square | None:
    """Where the piece that the move shifts now stands."""
    match move:
        case Place(_square, piece):
            place = state.pieces[state.to_move][piece]
            return place if isinstance(place, Square) else None
        case Nudge(square) | PlayNudge(square) | PlayRemove(square):
            return square
    return None


def _steps(state: State, move: Move, then: Move | None) -> Iterator[tuple[State, Move]]:
    yield state, move
    if then and not isinstance(then, Pass):
        yield state.apply(move), then


def _letter(state: State, square: Square) -> str:
    return LETTERS[state.occupants[square][1]]


def named(state: State, move: Move) -> str:
    """Unlike a key's label, it says what the move takes."""
    if isinstance(move, Place) and move.square in state.occupants:
        return _(
            "Take their {taken} with {piece} on {square}",
            taken=_letter(state, move.square),
            piece=LETTERS[move.piece],
            square=words.spot(move.square),
        )
    return words.label(move)


def with_faces(label: str, move: Roll | PlayMultiplier) -> str:
    """Says which numbers low and high stand for."""
    dice = (move.first, move.second) if isinstance(move, Roll) else (move.die,)
    faces = series(f"{die.faces[0]}\N{EN DASH}{die.faces[-1]}" for die in dict.fromkeys(dice))
    return f"**{label}** ({faces})"


def in_steps(state: State, move: Move, then: Move | None) -> str:
    if isinstance(move, Roll | PlayMultiplier):
        return with_faces(words.label(move), move)
    first, *rest = (named(*step) for step in _steps(state, move, then))
    return _("**{move}**, then **{then}**", move=first, then=rest[0]) if rest else f"**{first}**"


def marks_of_move(state: State, move: Move, then: Move | None) -> Marks:
    marks = []
    for before, step in _steps(state, move, then):
        start, end = origin(before, step), landing(step)
        if start and end:
            marks += [(start, Mark.SOURCE), (end, Mark.BETTER)]
        elif square := start or end:
            marks.append((square, Mark.BETTER))
    return marks


def marks_of_figures(figures: Figures) -> Marks:
    return [*((at, Mark.LINE) for at in figures.line), *((at, Mark.TARGET) for at in figures.targets)]


def anchors(state: State, figures: Iterable[Figures], move: Move, then: Move | None = None) -> Anchors:
    """Those that the move goes beside, or that the counted throws would."""
    counted = {at: _letter(state, at) for each in figures for at in each.anchors}
    steps = _steps(state, move, then)
    return counted | {at: _letter(before, at) for before, step in steps if (at := anchor(before, step))}


def beside(pieces: Anchors) -> tuple[list[str], Marks]:
    """Why a square that was not rolled is within reach, if any is."""
    if not pieces:
        return [], []
    letter, *others = pieces.values()
    text = (
        _("Rolling a 🎲 piece's square lets you go beside it.")
        if others
        else _("Rolling your 🎲 **{piece}**'s square lets you go beside it.", piece=letter)
    )
    return [text], [(at, Mark.ROLLED) for at in pieces]


def is_urgent(state: State, figures: Figures) -> bool:
    """Whether the figures are about a rival's line that lacks only one piece."""
    if figures.reason not in (Reason.BREAKS_LINE, Reason.RIVAL_THROWS) and figures.goal is not Goal.BREAK:
        return False
    held = Counter(map(state.owner, figures.line))
    return any(held[seat] == len(LETTERS) - 1 for seat in state.playing if seat != state.to_move)


def warning(state: State, figures: Figures) -> list[str]:
    return [_("They are one away from five.")] if is_urgent(state, figures) else []


def without_line(text: str) -> str:
    """For words about a line that is not the marked one."""
    return text.replace(f"{Mark.LINE.value} ", "")


def hindrance(figures: Figures, *moves: Move | None) -> str:
    if any(landing(move) in figures.line for move in moves):
        return _("That blocks their 🟨 line.")
    return _("That slows their 🟨 line.")


def reason(figures: Figures, *moves: Move | None) -> str:
    text = _reason(figures, moves)
    return text if figures.line else without_line(text)


def _reason(figures: Figures, moves: Iterable[Move | None]) -> str:
    facts = {"better": figures.better, "played": figures.played}
    match figures.reason:
        case Reason.WINS:
            return _("That makes five in a row.")
        case Reason.WINS_ON_ROWS:
            return _("That wins, as the rounds are over.")
        case Reason.DRAWS_ON_ROWS:
            return _("That draws, as the rounds are over.")
        case Reason.LONGER_ROW:
            return _("Your unbroken row is then **{better}** long, not {played}.", **facts)
        case Reason.BREAKS_ROW:
            return _("Their unbroken row is then **{better}** long, not {played}.", **facts)
        case Reason.THROWS:
            return _aim(figures)
        case Reason.SECOND_ROLL:
            return _("The second roll reaches a useful 🟩 square with **{better} in 36** throws.", **facts)
        case Reason.LONGER_LINE:
            return _("Your 🟨 line then has **{better} of 5**, not {played}.", **facts)
        case Reason.BREAKS_LINE:
            return _("That breaks their 🟨 line: **{better} of 5**, not {played}.", **facts)
        case Reason.NEW_CARD:
            return _("That makes **{count}** in a 🟨 row, which earns a card.", count=len(figures.line))
        case Reason.NEXT_THROWS:
            return _(
                "Next turn your chance to add to your line is **{better} in 36**, not {played}.", **facts
            )
        case Reason.RIVAL_THROWS:
            count = _("**{better} in 36** throws add to it, not {played} in 36.", **facts)
            return f"{hindrance(figures, *moves)} {count}"


def _aim(figures: Figures) -> str:
    """What the marked squares have in common."""
    match figures.goal:
        case Goal.WIN:
            return _("Each 🟩 square wins the game.")
        case Goal.ADD if figures.line:
            return _("Each 🟩 square adds to your 🟨 line.")
        case Goal.ADD:
            return _("Each 🟩 square adds to one of your lines.")
        case Goal.LENGTHEN:
            return _("Each 🟩 square lengthens your unbroken row.")
        case Goal.BREAK | Goal.SHORTEN:
            return _("On a 🟩 square you take a piece from their 🟨 line.")
        case None:
            return _("The 🟩 squares would help you most.")
