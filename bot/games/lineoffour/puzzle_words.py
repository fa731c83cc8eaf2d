"""What the coach says about a try at a puzzle."""

from bot.games.lineoffour import reasons
from bot.games.lineoffour.puzzle_service import Tried
from bot.games.lineoffour.reviews import marks_of
from bot.locales import _, ngettext
from bot.pictures.marks import Marks
from bot.pictures.text.lineoffour_words import side_name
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


def wrong_try(tried: Tried, move: Move) -> tuple[str, Marks]:
    """The board goes back to before the try. It is marked with the try, and with what spoils it."""
    state = tried.puzzle.state
    after = state.apply(move)
    spoilers: tuple[int | None, ...] = ()
    if tried.loss:
        why = reasons.harm(state, tried.loss, side_name(state.colour_of(after.to_move)))
        spoilers = tried.loss.line if len(tried.loss.moves) == 2 else (tried.loss.states(state)[2].last_cell,)
    elif tried.defence is None:
        why = _("That only draws.")
    elif tried.puzzle.moves_left == 1:
        why = _("That doesn't finish a line, but another move does.")
    else:
        why = _spoiled(after, tried.defence, tried.puzzle.moves_left - 1)
        spoilers = (after.apply(tried.defence).last_cell,)
    text = _("❌ Not **{move}**. {why} Have another go.", move=reasons.as_keyed(state, move), why=why)
    return text, marks_of(state, [cell for cell in spoilers if cell is not None], played=move)


def _spoiled(state: State, defence: Move, moves_left: int) -> str:
    player, after, reply = 1 - state.to_move, state.apply(defence), reasons.as_keyed(state, defence)
    if after.outcome:
        return _("The computer would answer **{reply}**, and that draws.", reply=reply)
    if after.last_cell in tactics.squares_needed(state, player):
        return _("The computer would answer **{reply}**, which covers a square that you need.", reply=reply)
    if (needed := tactics.squares_needed(after, player)) and moves_left == 1:
        return _(
            "The computer would answer **{reply}**, which leaves no marker that can make {numbers}.",
            reply=reply,
            numbers=reasons.any_of(state, needed),
        )
    return ngettext(
        "The computer would answer **{reply}**, and then you can't finish a line with your last move.",
        "The computer would answer **{reply}**, and then you can't force a line in the {count} moves left.",
        moves_left,
        reply=reply,
    )
