"""Puts a private game, or the next waiting turn, in front of a player."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.client import Interaction
from bot.errors import Refusal
from bot.locales import _
from bot.matches.finding import ById
from bot.matches.inbox import Place
from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from cogs.match.endings import ending, rating_changes
from cogs.private import desk as desks
from cogs.private import screens
from cogs.private.desk import Desk
from cogs.ui import replies
from cogs.ui.outgoing import DELIVERY_ERRORS
from cogs.ui.place import actor
from cogs.ui.screen import Screen, lines, small
from cogs.ui.words import game_with

log = logging.getLogger(__name__)

Put = Callable[[Interaction, Screen], Awaitable[None]]


async def _in_answer(interaction: Interaction, screen: Screen) -> None:
    replies.surround(interaction, None)
    await replies.show(interaction, screen)


async def private_game(
    interaction: Interaction, seen: Snapshot, note: str | None = None, put: Put = _in_answer
) -> None:
    """Takes the place of the private panel that was tapped, or else is a new message."""
    view = await screens.own_view(interaction, seen)
    await put(interaction, screens.private_game(view, seen.match, note))
    await _follow_computer(interaction, seen.match, Desk(seen.match.id), note)


async def turns(
    interaction: Interaction,
    skipped_to: Place,
    note: str | None = None,
    put: Put = _in_answer,
    *,
    stay_on: int = 0,
    skip: int = 0,
    parting: str | None = None,
) -> None:
    """`parting` is said only if it goes on from the match `stay_on` to something else."""
    step = await interaction.client.app.inbox.step(actor(interaction), skipped_to, stay_on=stay_on, skip=skip)
    seen = step.current
    said = note if seen and seen.match.id == stay_on else lines(note, parting)
    if seen is None:
        await put(interaction, screens.all_done(step, interaction.user.id, said))
        return
    await put(
        interaction, screens.waiting_turn(await screens.own_view(interaction, seen), seen.match, step, said)
    )
    await _follow_computer(interaction, seen.match, Desk(seen.match.id, step.skipped_to), note)


async def desk(interaction: Interaction, at: Desk, note: str | None = None, put: Put = _in_answer) -> None:
    """The desk as it should be now."""
    seen = await interaction.client.app.matches.look(actor(interaction), ById(at.match))
    if at.skipped_to is None:
        await private_game(interaction, seen, note, put)
        return
    parting = _parting(seen.match, interaction.user.id, acted=False)
    await turns(interaction, at.skipped_to, note, put, stay_on=at.match, parting=parting)


def is_at_desk(interaction: Interaction, match: Match) -> bool:
    """Whether what they did to this match is answered with a desk, rather than with its public board."""
    at = desks.tapped(interaction)
    return match.private or (at is not None and at.match == match.id)


async def after_deed(interaction: Interaction, seen: Snapshot, note: str | None = None) -> None:
    """The same board while it needs them, and otherwise the next."""
    match, at = seen.match, desks.tapped(interaction)
    if match.private:
        await private_game(interaction, seen, note)
        return
    parting = _parting(match, interaction.user.id, acted=True)
    await turns(interaction, (at and at.skipped_to) or Place(), note, stay_on=match.id, parting=parting)


def _parting(match: Match, user: int, *, acted: bool) -> str | None:
    game = game_with(match, user)
    if match.result:
        return lines(ending(match), small(game), rating_changes(match))
    return small(_("✅ Done: {game}.", game=game)) if acted else None


async def _follow_computer(interaction: Interaction, match: Match, at: Desk, note: str | None) -> None:
    if screens.is_thinking(match):
        again = partial(_show_again, interaction, at, note)
        await interaction.client.app.boards.watch(match, interaction.user.id, again)


async def _show_again(interaction: Interaction, at: Desk, note: str | None) -> None:
    try:
        await desk(interaction, at, note, replies.show_again)
    except (Refusal, *DELIVERY_ERRORS) as error:
        # They may have dismissed it. If not, it has a Refresh button.
        log.warning("The private board of match %d could not follow the computer: %r", at.match, error)
