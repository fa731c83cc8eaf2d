"""Shows what came of a person's move: the board, a question, a receipt, or a choice."""

from discord import ButtonStyle

from bot.client import Interaction
from bot.learning.hints import hint_for, question_text
from bot.locales import _
from bot.locales.signs import fact
from bot.matches.actions.outcomes import (
    Answered,
    Asked,
    MayVote,
    Missed,
    Moved,
    Outcome,
    Outvoted,
    Previewed,
    Voted,
    Which,
)
from bot.matches.model import Match, Question
from cogs.match.presenter import move_button
from cogs.match.preview import show_preview
from cogs.match.screens import ballots
from cogs.match.screens.buttons import play_my_turns
from cogs.match.surfaces import board, desk, receipts
from cogs.ui import place, replies
from cogs.ui.screen import Button, Screen, choices, lines, route
from cogs.ui.words import game_with


async def show_outcome(interaction: Interaction, outcome: Outcome) -> None:
    await _show(interaction, outcome)
    match = outcome.snapshot.match
    is_receipt = isinstance(outcome, Moved) and match.has_teams and place.from_private_panel(interaction)
    if is_receipt or isinstance(outcome, Voted | Outvoted | MayVote | Missed):
        await keep_one_slip(interaction, match)
    elif isinstance(outcome, Moved | Previewed):
        await receipts.withdraw(interaction, match.id)


async def keep_one_slip(interaction: Interaction, match: Match) -> None:
    """A desk stays, whatever it shows."""
    if desk.is_at_desk(interaction, match):
        await receipts.withdraw(interaction, match.id)
    else:
        await receipts.replace(interaction, match)


async def _show(interaction: Interaction, outcome: Outcome) -> None:
    match = outcome.snapshot.match
    match outcome:
        case Moved():
            await _moved(interaction, outcome)
        case Voted() | Outvoted():
            receipt = lines(verdict(outcome.answered), ballots.receipt(outcome))
            if desk.is_at_desk(interaction, match):
                await desk.after_deed(interaction, outcome.snapshot, receipt)
            else:
                await board.show_privately(interaction, match, Screen([receipt], accent=None))
        case MayVote(seen, answered):
            if desk.is_at_desk(interaction, match):
                await desk.after_deed(interaction, seen, verdict(answered))
            else:
                paper = await ballots.paper(interaction, seen, board=True)
                await board.show_privately(interaction, match, Screen([verdict(answered), *paper]))
        case Previewed():
            await show_preview(interaction, outcome, verdict(outcome.answered))
        case Asked(_snapshot, question):
            await ask_product(interaction, match.id, question)
        case Missed(_snapshot, Question(a, b)):
            text = _("Not quite. {hint}", hint=hint_for(a, b)) + f"\n**{question_text(a, b)}**"
            again = Button(_("Try again"), route("ask", match.id), ButtonStyle.primary)
            await replies.show(interaction, Screen([text, [again]]))
        case Which(_snapshot, doubt, candidates):
            buttons = [move_button(match, move, match.kind.label(move, conceal=False)) for move in candidates]
            await replies.show(interaction, Screen([doubt, *choices(_("Pick one…"), buttons)]))


def verdict(answered: Answered | None) -> str | None:
    if answered is None:
        return None
    in_full = fact(answered.question.a, answered.question.b)
    if answered.correct:
        return _("✅ Yes, {fact}!", fact=in_full)
    return _("That's a tricky one: **{fact}**. You lose nothing, so play on!", fact=in_full)


async def _moved(interaction: Interaction, moved: Moved) -> None:
    said = verdict(moved.answered)
    if desk.is_at_desk(interaction, moved.snapshot.match):
        await desk.after_deed(interaction, moved.snapshot, said)
        return
    await board.answer(interaction, moved.snapshot, said or _("✅ Done. The board has your move."))
    if not interaction.response.is_done():
        return
    if said and moved.answered and not moved.answered.correct and not place.from_private_panel(interaction):
        await replies.tell(interaction, said)
    if moved.next_up:
        await _point_to(interaction, moved.next_up)


async def _point_to(interaction: Interaction, other: Match) -> None:
    user = interaction.user.id
    if interaction.client.app.showings.first_offer(user, other):
        text = _("Next up: your turn in {game}.", game=game_with(other, user))
        await replies.show(interaction, Screen([text, [play_my_turns()]]), new=True)


async def ask_product(interaction: Interaction, match_id: int, question: Question) -> None:
    a, b = question.a, question.b
    await replies.ask(
        interaction,
        route("answer", match_id, a, b),
        _("Work it out"),
        question_text(a, b),
        _("Your answer"),
        again=route("ask", match_id),
    )
