"""Changing a match from an interaction, and answering with its board. Discord hears only after the commit."""

import logging
from collections.abc import Callable, Collection
from contextlib import suppress

from msgspec.structs import replace

from bot.client import Interaction
from bot.errors import Stale, Unavailable
from bot.matches import changes, finding, snapshot, teams
from bot.matches.changes import Decision
from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from bot.store import matches
from bot.store.transaction import Transaction
from cogs.boards.board import match_screen
from cogs.ui import place, replies
from cogs.ui.screen import GREEN, Screen, render
from cogs.ui.words import link, opponents

log = logging.getLogger(__name__)

Target = int | str
"""A match's id, from a control. Or a game's key, from a command: "my match of this game here"."""


def _finder(interaction: Interaction, target: Target, or_latest: bool) -> Callable[[Transaction], int]:
    user, channel, roles = interaction.user.id, place.venue(interaction).channel, place.roles(interaction)

    def find(tx: Transaction) -> int:
        if isinstance(target, str):
            found = finding.current_id(tx, user, channel, target, roles, or_latest=or_latest)
        else:
            found = target
        interaction.extras["match"] = found
        return found

    return find


async def look(interaction: Interaction, target: Target, *, or_latest: bool = False) -> Snapshot:
    find = _finder(interaction, target, or_latest)
    return await interaction.client.app.read(lambda tx: snapshot.take(tx, changes.load(tx, find(tx))))


async def change(interaction: Interaction, target: Target, decide: Decision) -> Snapshot:
    find, user, roles = _finder(interaction, target, False), interaction.user.id, place.roles(interaction)
    private = replies.from_private_panel(interaction)

    def admitted(tx: Transaction, match: Match) -> Match:
        changed = decide(tx, teams.admit(tx, match, user, roles))
        if not private or changed is match:
            return changed
        moved = changed.version != match.version
        teams.redraw(tx, changed, merged=not moved)
        # The spent panel has pushed the board off a phone's screen, so a move brings it back down.
        return replace(changed, repost=True) if moved and not match.has_teams else changed

    app = interaction.client.app
    try:
        return await app.write(lambda tx: snapshot.take(tx, changes.change(tx, find(tx), admitted)))
    except Stale:
        if isinstance(target, int):
            await _catch_up(interaction, target)
        raise


async def _catch_up(interaction: Interaction, match_id: int) -> None:
    """A stale tap may mean that the live board itself is behind, as when an edit was lost."""
    tapped, app = interaction.message, interaction.client.app
    if tapped is None or tapped.flags.ephemeral or app.showings.is_answering(match_id):
        return
    with suppress(Unavailable):
        match = await app.read(lambda tx: matches.load(tx.db, match_id))
        if match and match.board in (None, tapped.id):
            await app.write(lambda tx: teams.redraw(tx, match))


async def act(interaction: Interaction, target: Target, decide: Decision, done: str = "✅ Done.") -> None:
    """`done` replaces the private panel, if one was tapped."""
    await answer(interaction, await change(interaction, target, decide), done)


async def answer(interaction: Interaction, taken: Snapshot, done: str) -> None:
    if replies.from_private_panel(interaction):
        await replies.show(interaction, Screen([done], GREEN))
    else:
        await present(interaction, taken)


async def present(
    interaction: Interaction,
    taken: Snapshot,
    *,
    new: bool = False,
    ping: Collection[int] = (),
    step: str = "",
) -> None:
    """Updates the tapped board in place, or posts a new one, which retires the old."""
    app, match = interaction.client.app, taken.match
    interaction.extras["match"] = match.id
    with app.showings.answering(match) as mine, suppress(Unavailable):
        screen = match_screen(taken, place.abilities(interaction), step)
        try:
            message = await _deliver(interaction, screen, new, ping)
        except replies.DELIVERY_ERRORS as error:
            log.warning("The board of match %d will catch up after a failed answer: %r", match.id, error)
            await app.redraw(match.id)
            return
        mine.delivered = True
        if message == match.board:
            revision = await app.read(lambda tx: matches.revision(tx.db, match.id))
        else:
            revision = (await app.write(lambda tx: changes.note_shown(tx, match, message))).revision
        # This answer may have overwritten a newer board, unless a newer answer is still on its way.
        if revision != match.revision and not app.showings.newer_on_its_way(match):
            await app.redraw(match.id)


async def _deliver(interaction: Interaction, screen: Screen, new: bool, ping: Collection[int]) -> int:
    if interaction.message and not new:
        await interaction.response.edit_message(**render(screen, "attachments"))
        return interaction.message.id
    mentions = replies.only(*ping)
    sent = await interaction.response.send_message(allowed_mentions=mentions, **render(screen))
    assert sent.message_id is not None
    return sent.message_id


async def offer_next(interaction: Interaction, match: Match) -> None:
    """Once a player's turn is over, points them to another match that waits for them."""
    user = interaction.user.id
    if match.waits_on == user or not interaction.response.is_done():
        return
    other = await interaction.client.app.read(lambda tx: finding.next_waiting(tx, user, match.id))
    if other and interaction.client.app.showings.first_offer(user, other):
        rivals = opponents(other, user)
        await replies.tell(interaction, f"Next up: your turn in {link(other, other.title)} with {rivals}.")
