"""The coach's figures for Clan Lines, in words and as marks on the board."""

from bot.games.clanlines import words
from bot.locales import _
from bot.pictures.marks import Mark, Marks
from rules.clanlines import Move, State
from rules.clanlines.moves import Nudge, Pass, Place, PlayNudge, PlayRemove
from rules.computer.clans.odds import Goal
from rules.computer.clans.reasons import Figures, Reason, landing
from rules.grid import Square


def origin(state: State, move: Move | None) -> Square | None:
    """Where the piece that the move shifts now stands."""
    match move:
        case Place(_square, piece):
            place = state.pieces[state.to_move][piece]
            return place if isinstance(place, Square) else None
        case Nudge(square) | PlayNudge(square) | PlayRemove(square):
            return square
    return None


def in_steps(move: Move, then: Move | None) -> str:
    if then is None or isinstance(then, Pass):
        return f"**{words.label(move)}**"
    return _("**{move}**, then **{then}**", move=words.label(move), then=words.label(then))


def marks_of_move(state: State, move: Move, then: Move | None) -> Marks:
    marks = []
    for step in filter(None, (move, then)):
        start, end = origin(state, step), landing(step)
        if start and end:
            marks += [(start, Mark.SOURCE), (end, Mark.BETTER)]
        elif square := start or end:
            marks.append((square, Mark.BETTER))
        state = state.apply(step) if then else state
    return marks


def marks_of_figures(figures: Figures) -> Marks:
    return [*((at, Mark.LINE) for at in figures.line), *((at, Mark.TARGET) for at in figures.targets)]


def reason(figures: Figures) -> str:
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
            return _chance(figures.goal, figures.better)
        case Reason.SECOND_ROLL:
            return _("The second roll has a **{better} in 36** chance of a useful 🟩 square.", **facts)
        case Reason.LONGER_LINE:
            return _("You then have **{better} of 5** in line, not {played}.", **facts)
        case Reason.BREAKS_LINE:
            return _("They then have **{better} of 5** in line, not {played}.", **facts)
        case Reason.NEW_CARD:
            return _("That makes a new unbroken row, which earns a card.")
        case Reason.NEXT_THROWS:
            return _(
                "Next turn your chance to add to your line is **{better} in 36**, not {played}.", **facts
            )
        case Reason.RIVAL_THROWS:
            return _("Their chance to add to their line is then **{better} in 36**, not {played}.", **facts)


def _chance(goal: Goal | None, count: int) -> str:
    match goal:
        case Goal.WIN:
            return _("Your chance to win on a 🟩 square is **{count} in 36**.", count=count)
        case Goal.ADD:
            return _("Your chance to add to your 🟨 line on a 🟩 square is **{count} in 36**.", count=count)
        case Goal.LENGTHEN:
            return _("Your chance to lengthen your row on a 🟩 square is **{count} in 36**.", count=count)
        case Goal.BREAK | Goal.SHORTEN:
            return _("Your chance to take a 🟩 piece out of their 🟨 line is **{count} in 36**.", count=count)
        case None:
            return _(
                "The 🟩 squares would help you most. Your chance of one is **{count} in 36**.", count=count
            )
