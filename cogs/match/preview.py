"""A move on the board, for its player alone, before it is played."""

from discord import ButtonStyle

from bot.client import Interaction
from bot.locales import _
from bot.matches.actions.outcomes import Previewed
from cogs.match.controls import side_panels
from cogs.match.surfaces import board as answers
from cogs.ui.screen import Button, Screen, lines, route, small


async def show_preview(interaction: Interaction, preview: Previewed, note: str | None) -> None:
    match = preview.snapshot.match
    presenter = await side_panels.own_presenter(interaction, match)
    board = presenter.board(preview.after, match.emblems, conceal=preview.conceal)
    move = _("**Your move: {move}**", move=match.kind.label(preview.move, conceal=preview.conceal))
    caution = small(_("Nothing happens until you confirm."))
    confirm = Button(
        _("Confirm vote") if match.ballot else _("Confirm move"),
        route("confirm", match.id, match.version, preview.move),
        ButtonStyle.success,
    )
    buttons = [confirm, *side_panels.way_back(interaction, match, _("Cancel"))]
    await answers.show_privately(interaction, match, Screen([note, board, lines(move, caution), buttons]))
