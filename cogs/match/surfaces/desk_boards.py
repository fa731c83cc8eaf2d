"""Puts a private game, or the next waiting turn, in front of a player."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.client import Interaction
from bot.errors import Refusal
from bot.locales import _
from bot.matches.actions.finding import ById
from bot.matches.inbox import QueueSpot
from bot.matches.model import Match, Status
from bot.matches.snapshot import Snapshot
from cogs.match.screens import desk as screens
from cogs.match.screens.desk_address import DeskAddress
from cogs.match.screens.endings import result_text
from cogs.ui import replies
from cogs.ui.outgoing import DELIVERY_ERRORS
from cogs.ui.place import actor
from cogs.ui.screen import Screen, lines, small
from cogs.ui.words import game_with

log = logging.getLogger(__name__)

Put = Callable[[Interaction, Screen], Awaitable[None]]


async def private_game(
    interaction: Interaction, seen: Snapshot, note: str | None = None, put: Put = replies.show_as_it_is
) -> None:
    """Takes the place of the private panel that was tapped, or else is a new message."""
    view = await screens.own_board(interaction, seen, note)
    await put(interaction, screens.private_game(view, seen.match))
    await _note_use(interaction, seen.match, put)
    await _follow(interaction, seen.match, partial(_show_again, DeskAddress(seen.match.id), note))


async def turns(
    interaction: Interaction,
    skipped_to: QueueSpot,
    note: str | None = None,
    put: Put = replies.show_as_it_is,
    *,
    last: Match | None = None,
    acted: bool = False,
    skip: int = 0,
) -> None:
    """Stays on the match `last` while that needs them, and otherwise goes on to the next."""
    app, user = interaction.client.app, interaction.user.id
    step = await app.inbox.step(actor(interaction), skipped_to, stay_on=last.id if last else 0, skip=skip)
    seen = step.current
    left = None if last is None or (seen and seen.match.id == last.id) else last
    said = lines(note, result_text(left, user) if left and left.result else None)
    done = (
        small(_("✅ Done: {game}.", game=game_with(left, user)))
        if left and acted and not left.result
        else None
    )
    if seen is None:
        await put(interaction, screens.all_done(step, user, lines(said, done)))
    elif left and left.result:
        await put(interaction, screens.between_games(said, seen.match, step))
    else:
        in_play = seen.match.status is Status.ACTIVE
        arrival = screens.arrival(seen.match, user, after_a_move=bool(done)) if in_play else None
        view = await screens.own_board(interaction, seen, said if in_play else lines(said, done), arrival)
        await put(interaction, screens.waiting_turn(view, seen.match, step))
        await _note_use(interaction, seen.match, put)
        await _follow(
            interaction, seen.match, partial(_show_again, DeskAddress(seen.match.id, step.skipped_to), note)
        )
    if left:
        await _follow(interaction, left, partial(_tell_if_over, left.id))


async def desk(
    interaction: Interaction, at: DeskAddress, note: str | None = None, put: Put = replies.show_as_it_is
) -> None:
    """The desk as it should be now."""
    seen = await interaction.client.app.matches.look(actor(interaction), ById(at.match))
    if at.skipped_to is None:
        await private_game(interaction, seen, note, put)
    else:
        await turns(interaction, at.skipped_to, note, put, last=seen.match)


async def _note_use(interaction: Interaction, match: Match, put: Put) -> None:
    # A desk that changes by itself may be far up their screen.
    if interaction.channel_id and put is not replies.show_again:
        await interaction.client.app.meanings.note_desk(interaction.user.id, interaction.channel_id, match)


async def _follow(
    interaction: Interaction, match: Match, then: Callable[[Interaction], Awaitable[None]]
) -> None:
    """If the computer is to move, calls `then` once it has."""
    if screens.is_thinking(match):
        await on_change(interaction, match, then)


async def on_change(
    interaction: Interaction, match: Match, then: Callable[[Interaction], Awaitable[None]]
) -> None:
    """Calls `then` once, if the match changes while the interaction's token lives."""

    async def when_changed() -> None:
        try:
            await then(interaction)
        except (Refusal, *DELIVERY_ERRORS) as error:
            # They may have dismissed the message. If not, it catches up at its next tap.
            log.warning("A private message could not follow match %d: %r", match.id, error)

    await interaction.client.app.boards.watch(match, interaction.user.id, when_changed)


async def _show_again(at: DeskAddress, note: str | None, interaction: Interaction) -> None:
    await desk(interaction, at, note, replies.show_again)


async def _tell_if_over(match_id: int, interaction: Interaction) -> None:
    """They have gone on to another board, so they would not see the computer win."""
    match = (await interaction.client.app.matches.look(actor(interaction), ById(match_id))).match
    if match.result:
        await replies.tell(interaction, result_text(match, interaction.user.id))
    else:
        await _follow(interaction, match, partial(_tell_if_over, match_id))
