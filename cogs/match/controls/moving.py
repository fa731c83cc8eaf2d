"""Shows what came of a person's move: the board, a question, a receipt, or a choice."""

from discord import ButtonStyle

from bot.client import Interaction
from bot.learning.facts import Problem
from bot.learning.hints import question_text
from bot.locales import _
from bot.matches.actions.outcomes import (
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
from bot.matches.model import Question
from cogs.match.presenter import MatchView, move_button
from cogs.match.screens import ballots
from cogs.match.surfaces import receipts
from cogs.match.surfaces.choice import surface_of
from cogs.ui import replies
from cogs.ui.lessons import missed_in_a_game
from cogs.ui.screen import Button, Screen, choices, lines, route, small


async def show_outcome(interaction: Interaction, outcome: Outcome) -> None:
    match = outcome.snapshot.match
    surface = surface_of(interaction, match)
    match outcome:
        case Moved():
            await surface.moved(outcome)
        case Voted() | Outvoted():
            await surface.voted(outcome)
        case MayVote():
            await surface.may_vote(outcome)
        case Previewed():
            await surface.show_privately(match, await _preview(interaction, outcome))
            await receipts.withdraw(interaction, match.id)
        case Asked(_snapshot, question):
            await ask_product(interaction, match.id, question)
        case Missed(_snapshot, Question(a, b)):
            again = Button(_("Try again"), route("ask", match.id), ButtonStyle.primary)
            await replies.show(interaction, await missed_in_a_game(interaction, Problem(a, b), [again]))
            await surface.keep_receipt(match)
        case Which(_snapshot, doubt, candidates):
            buttons = [move_button(match, move, match.kind.label(move, conceal=False)) for move in candidates]
            await replies.show(interaction, Screen([doubt, *choices(_("Pick one…"), buttons)]))


async def _preview(interaction: Interaction, preview: Previewed) -> Screen:
    """The move on the board, for its player alone, before it is played."""
    match = preview.snapshot.match
    board = (await MatchView.for_reader(interaction, match, preview.after)).board(conceal=preview.conceal)
    move = _("**Your move: {move}**", move=match.kind.label(preview.move, conceal=preview.conceal))
    caution = small(_("Nothing happens until you confirm."))
    confirm = Button(
        _("Confirm vote") if match.ballot else _("Confirm move"),
        route("confirm", match.id, match.version, preview.move),
        ButtonStyle.success,
    )
    buttons = [confirm, *surface_of(interaction, match).way_back(match, _("Cancel"))]
    return Screen([ballots.verdict(preview.answered), board, lines(move, caution), buttons])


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
