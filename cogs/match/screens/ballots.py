"""A side's vote in words: its count on the board, and what each voter is shown privately."""

from dataclasses import replace

from bot.client import Interaction
from bot.locales import _, ngettext
from bot.locales.signs import fact
from bot.matches import turns
from bot.matches.actions import voting
from bot.matches.actions.outcomes import Answered, Outvoted, Voted
from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from cogs.match.presenter import MatchView
from cogs.ui import place
from cogs.ui.screen import Screen, lines, small
from cogs.ui.words import soon


def progress(match: Match) -> str | None:
    """It is public, so it never says what was voted for."""
    ballot, team = match.ballot, match.mover.team if match.mover else None
    if ballot is None or team is None:
        return None
    if ballot.closes is None:
        return _("🗳️ No votes yet. The first one starts a last countdown.")
    votes, closes = len(ballot.votes), soon(ballot.closes)
    if not match.questions and turns.only_move(match) is not None:
        return _("There is only one move, so I'll play it {when}.", when=closes)
    if team.role:
        count = ngettext("🗳️ **{count} vote** in.", "🗳️ **{count} votes** in.", votes)
    else:
        count = ngettext(
            "🗳️ **{votes} of {count} vote** in.",
            "🗳️ **{votes} of {count} votes** in.",
            len(team.members),
            votes=votes,
        )
    until = (
        _("Extended: closes {when}.", when=closes) if ballot.extended else _("Closes {when}.", when=closes)
    )
    return f"{count} {until}"


def can_be_closed(match: Match) -> bool:
    return match.ballot is not None and (bool(match.ballot.votes) or turns.only_move(match) is not None)


def receipt(outcome: Voted | Outvoted) -> str:
    return lines(verdict(outcome.answered), _vote(outcome))


def _vote(outcome: Voted | Outvoted) -> str:
    match = outcome.snapshot.match
    move = match.kind.label(outcome.move, conceal=False)
    if isinstance(outcome, Voted):
        if turns.only_move(match) is not None:
            return _("The only move is **{move}**. I'll play it once your side has answered.", move=move)
        return lines(
            _("🗳️ You voted for **{move}**.", move=move), small(_("To change it, pick another move."))
        )
    played = match.kind.label(outcome.played, conceal=False)
    if outcome.by_lot:
        return _(
            "🎲 You voted for **{move}**. It was a tie, and the lot fell on **{played}**.",
            move=move,
            played=played,
        )
    return _("🗳️ You voted for **{move}**, but your side chose **{played}**.", move=move, played=played)


async def paper(interaction: Interaction, seen: Snapshot, step: str = "", note: str | None = None) -> Screen:
    """A voter's own copy of the board and its controls."""
    match = voting.as_seen_by(seen.match, interaction.user.id)
    view = MatchView(match, await place.own_style(interaction), place.own_seat(interaction, match))
    conceal = view.conceals(replace(seen, match=match))
    prompt, controls = view.controls(step, conceal=conceal)
    return view.screen([view.board_in_play(step, conceal=conceal), lines(note, prompt), *controls])


def verdict(answered: Answered | None) -> str:
    """On a product that was asked for in quiz mode."""
    if answered is None:
        return ""
    in_full = fact(answered.question.a, answered.question.b)
    if answered.correct:
        return _("✅ Yes, {fact}!", fact=in_full)
    return _("It's **{fact}**. You lose nothing, so play on!", fact=in_full)
