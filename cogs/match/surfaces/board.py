"""Answering an interaction with the board that its deed led to. Discord hears only after the commit."""

from collections.abc import Collection
from contextlib import suppress

from bot.client import Interaction
from bot.client.tokens import GUEST_POSTS
from bot.locales import _
from bot.matches.model import Match, Status
from bot.matches.snapshot import Snapshot
from bot.notices.courier import Call
from bot.people.person import users_among
from cogs.match.surfaces import desk
from cogs.match.surfaces.fallback import show_somehow
from cogs.ui import place, replies
from cogs.ui.outgoing import DELIVERY_ERRORS, Code, Refused, sorting_failures
from cogs.ui.screen import GREEN, Screen
from cogs.ui.words import link


class _Answer:
    """The `Outlet` of an interaction: it updates the tapped board in place, or posts a new one."""

    def __init__(self, interaction: Interaction, *, new: bool, ping: Collection[int]) -> None:
        self._interaction, self._ping = interaction, ping
        self._tapped = None if new or interaction.message is None else interaction.message.id

    async def show_board(self, snapshot: Snapshot, call: Call | None) -> int:
        interaction = self._interaction
        try:
            message = await show_somehow(
                interaction.client, snapshot, place.abilities(interaction), self._put
            )
        except Refused as refusal:
            if refusal.code != Code.UNKNOWN_INTERACTION:
                with suppress(*DELIVERY_ERRORS):
                    await replies.tell(
                        interaction, _("✅ That is saved. The board will catch up in a moment.")
                    )
                    lend_token(interaction, snapshot.match)
            raise
        lend_token(interaction, snapshot.match, message)
        return message

    async def _put(self, screen: Screen, spelling_names: bool) -> int:
        with sorting_failures():
            if self._tapped is None:
                return await replies.post(
                    self._interaction, screen, ping=self._ping, spelling_names=spelling_names
                )
            await replies.update(self._interaction, screen, spelling_names=spelling_names)
            return self._tapped


def lend_token(interaction: Interaction, match: Match, board: int | None = None) -> None:
    """Lets the courier use an answered interaction's token for this match."""
    if interaction.channel_id == match.channel:
        is_original = board is not None and board != replies.follow_up_posted(interaction)
        token = interaction.client.tokens.keep(
            match.id, interaction.followup, match.channel, board if is_original else None
        )
        if match.visit:
            token.posts_left = 0 if place.is_hushed(interaction) else GUEST_POSTS
            token.attach = place.abilities(interaction).attach
        if board:
            interaction.client.tokens.note_message(token, board)


async def present(interaction: Interaction, snapshot: Snapshot) -> None:
    if desk.is_at_desk(interaction, snapshot.match):
        await desk.after_deed(interaction, snapshot)
    elif interaction.message is None and place.is_hushed(interaction):
        # A new board would be private, and the others would lose the game from sight.
        text = _("This server shows my answers only to you, so play on with the board's buttons.")
        where = link(snapshot.match, _("Go to the board"))
        await show_privately(interaction, snapshot.match, Screen([f"{text} {where}"]))
        await interaction.client.app.boards.redraw(snapshot.match.id)
    else:
        await interaction.client.app.boards.answer_with(snapshot, _Answer(interaction, new=False, ping=()))


async def announce(interaction: Interaction, snapshot: Snapshot) -> None:
    """Posts a new match, pinging only those who are invited. A private game is shown to its player alone."""
    match = snapshot.match
    if match.private:
        await desk.private_game(interaction, snapshot)
        return
    is_new = match.status is Status.WAITING and match.board is None
    invited = users_among(seat.user for seat in match.seats if is_new and not seat.accepted)
    await interaction.client.app.boards.answer_with(snapshot, _Answer(interaction, new=True, ping=invited))


async def show_privately(interaction: Interaction, match: Match, screen: Screen) -> None:
    """A job brings the public board up to date. It waits for this answer, to use its token."""
    with interaction.client.app.showings.answering(match) as answer:
        # Being private, it takes the place of no public board.
        answer.delivered = True
        await replies.show(interaction, screen)
        lend_token(interaction, match)


async def answer(interaction: Interaction, snapshot: Snapshot, done: str | None = None) -> None:
    """`done` replaces the private panel, if one was tapped."""
    if place.from_private_panel(interaction) and not desk.is_at_desk(interaction, snapshot.match):
        await show_privately(interaction, snapshot.match, Screen([done or _("✅ Done.")], GREEN))
    else:
        await present(interaction, snapshot)
