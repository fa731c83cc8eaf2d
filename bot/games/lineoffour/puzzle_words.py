"""What the coach says about a try at a puzzle."""

from bot.games.lineoffour import reasons
from bot.games.lineoffour.puzzle_service import Tried
from bot.games.lineoffour.reasons import Told
from bot.locales import _, ngettext
from bot.pictures.marks import Mark
from rules.computer import tactics
from rules.lineoffour import Cover, Move, State
from rules.lineoffour.board import SIDE


def right_try(tried: Tried) -> str | None:
    if tried.defence is None:
        return None
    before = tried.puzzle.after(tried.puzzle.log[:-1])
    return _(
        "✅ Good move! The computer answered **{reply}**.", reply=reasons.as_keyed(before, tried.defence)
    )


def hint(state: State, move: Move) -> str:
    """Narrows the search to a row of the board."""
    assert isinstance(move, Cover)
    first = state.cell_of(move) // SIDE * SIDE
    return _(
        "💡 The number to cover is in the row from **{first}** to **{last}**.",
        first=state.board[first],
        last=state.board[first + SIDE - 1],
    )


def wrong_try(tried: Tried, move: Move) -> tuple[State, Told]:
    """The position after the try and the computer's answer, marked with what spoils it."""
    state = tried.puzzle.state
    shown = state.apply(move)
    if tried.loss:
        shown, why = shown.apply(tried.loss.moves[1]), reasons.harm(state, tried.loss)
    elif tried.defence is None:
        why = Told(_("That only draws."))
    elif tried.puzzle.moves_left == 1:
        why = Told(_("That doesn't finish a line, but another move does."))
    else:
        shown, why = shown.apply(tried.defence), _spoiled(shown, tried.defence, tried.puzzle.moves_left - 1)
    text = _("❌ **{move}** is not the move. {why}", move=reasons.as_keyed(state, move), why=why.text)
    return shown, Told(text, [*why.marks, *reasons.on_move(Mark.PLAYED, state, move)])


def _spoiled(state: State, defence: Move, moves_left: int) -> Told:
    player, after = 1 - state.to_move, state.apply(defence)
    text = _("They can answer {answer}.", answer=Mark.REPLY.on(f"**{reasons.as_keyed(state, defence)}**"))
    if after.outcome:
        why = Told(_("That only draws."))
    elif after.last_cell in tactics.squares_needed(state, player):
        why = Told(_("That takes a square that you need."))
    elif (needed := tactics.squares_needed(after, player)) and moves_left == 1:
        numbers = Mark.WINS.on(reasons.any_of(state, needed))
        why = Told(
            _("Then no marker can make {numbers}.", numbers=numbers), reasons.on_cells(Mark.WINS, needed)
        )
    else:
        too_late = ngettext(
            "Then you can't finish a line with your last move.",
            "Then you can't force a line in the {count} moves left.",
            moves_left,
        )
        why = Told(too_late)
    return reasons.joined(Told(text, reasons.on_move(Mark.REPLY, state, defence)), why)
