"""Answering an interaction with the public board. Discord hears only after the commit."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from bot.client import Interaction
from bot.client.tokens import GUEST_POSTS
from bot.locales import _
from bot.matches.actions.outcomes import MayVote, Moved, Outvoted, Voted
from bot.matches.inbox import may_move
from bot.matches.model import Match, Status
from bot.matches.snapshot import Snapshot
from bot.matches.timing import is_slow
from bot.people.person import users_among
from cogs.match.screens import ballots
from cogs.match.screens.ballots import verdict
from cogs.match.screens.buttons import play_my_turns
from cogs.match.screens.desk import is_thinking
from cogs.match.surfaces import receipts
from cogs.match.surfaces.fallback import show_somehow
from cogs.ui import place, replies
from cogs.ui.actions import Route
from cogs.ui.double_taps import FINAL, MOVES, guarded
from cogs.ui.exchange import exchange
from cogs.ui.outgoing import DELIVERY_ERRORS, Code, Refused, sorting_failures
from cogs.ui.screen import Button, Screen, route
from cogs.ui.words import game_with, link


class _Answer:
    """Updates the tapped board in place, or posts a new one."""

    def __init__(self, interaction: Interaction, *, new: bool, ping: Collection[int] = ()) -> None:
        self._interaction, self._ping = interaction, ping
        self._tapped = None if new or interaction.message is None else interaction.message.id

    async def show_board(self, snapshot: Snapshot) -> int:
        interaction = self._interaction
        # The moves of a board are refused to all but those whose turn it is.
        final = FINAL if may_move(snapshot.match, interaction.user.id) else FINAL - MOVES
        try:
            message = await show_somehow(
                interaction.client, snapshot, place.abilities(interaction), partial(self._put, final)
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
        note_use(interaction, snapshot.match)
        return message

    async def _put(self, final: Collection[str], screen: Screen, spelling_names: bool) -> int:
        with sorting_failures():
            if self._tapped is None:
                return await replies.post(
                    self._interaction, screen, ping=self._ping, spelling_names=spelling_names
                )
            screen = guarded(self._interaction, screen, final)
            await replies.update(self._interaction, screen, spelling_names=spelling_names)
            return self._tapped


def note_use(interaction: Interaction, match: Match) -> None:
    if interaction.channel_id == match.channel and not match.private:
        interaction.client.app.meanings.note_board(interaction.user.id, match.channel, match)


def lend_token(interaction: Interaction, match: Match, board: int | None = None) -> None:
    """Lets the courier use an answered interaction's token for this match."""
    if interaction.channel_id == match.channel:
        is_original = board is not None and board != exchange(interaction).public_follow_up
        token = interaction.client.tokens.keep(
            match.id, interaction.followup, match.channel, board if is_original else None
        )
        if match.visit:
            token.posts_left = 0 if place.is_hushed(interaction) else GUEST_POSTS
            token.attach = place.abilities(interaction).attach
        if board:
            interaction.client.tokens.note_message(token, board)


class PublicBoard:
    """The surface of a command, or of a tap on a public message. The others differ from it."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.app = interaction, interaction.client.app

    async def answer(self, route: Route) -> None:
        await route.method(self.interaction, *route.arguments)

    async def dress(self, panel: Screen) -> Screen:
        return panel

    def way_back(self, match: Match, label: str) -> list[Button]:
        """Closes a private panel that stands beside its match."""
        return [Button(label, route("aside-close", match.id))]

    async def show(self, seen: Snapshot, done: str | None = None) -> None:
        """The match, after something that they did. `done` is said where its board can't be shown."""
        await self.app.boards.answer_with(seen, _Answer(self.interaction, new=False).show_board)

    async def announce(self, seen: Snapshot) -> None:
        """A new match. It pings only those who are invited."""
        match = seen.match
        is_new = match.status is Status.WAITING and match.board is None
        invited = users_among(seat.user for seat in match.seats if is_new and not seat.accepted)
        await self.app.boards.answer_with(seen, _Answer(self.interaction, new=True, ping=invited).show_board)

    async def moved(self, moved: Moved) -> None:
        await self.show(moved.snapshot)
        if moved.answered and not moved.answered.correct and self.interaction.response.is_done():
            await replies.tell(self.interaction, verdict(moved.answered))
        await self._point_to_next(moved)
        await receipts.withdraw(self.interaction, moved.snapshot.match.id)

    async def _point_to_next(self, moved: Moved) -> None:
        user, match, other = self.interaction.user.id, moved.snapshot.match, moved.next_up
        # It would push up a board that they are about to need again.
        is_left = match.result or (is_slow(match) and not (match.has_teams or is_thinking(match)))
        if (
            other
            and is_left
            and self.interaction.response.is_done()
            and self.app.boards.on_screen.first_offer(user, other)
        ):
            text = _("Next up: your turn in {game}.", game=game_with(other, user))
            await replies.show(self.interaction, Screen([text, [play_my_turns()]], accent=None), new=True)

    async def voted(self, outcome: Voted | Outvoted) -> None:
        match = outcome.snapshot.match
        await self.show_privately(match, Screen([ballots.receipt(outcome)], accent=None))
        await self.keep_receipt(match)

    async def may_vote(self, outcome: MayVote) -> None:
        match = outcome.snapshot.match
        paper = await ballots.paper(self.interaction, outcome.snapshot, note=verdict(outcome.answered))
        await self.show_privately(match, paper)
        await self.keep_receipt(match)

    async def show_privately(self, match: Match, screen: Screen) -> None:
        """A job brings the public board up to date. It waits for this answer, to use its token."""
        with self.app.boards.on_screen.answering(match) as answer:
            # Being private, it takes the place of no public board.
            answer.delivered = True
            await replies.show(self.interaction, screen)
            lend_token(self.interaction, match)
        note_use(self.interaction, match)

    async def keep_receipt(self, match: Match) -> None:
        """What was just shown is a receipt, and takes the place of their last."""
        await receipts.replace(self.interaction, match)


class HushedChat(PublicBoard):
    """A command in a server that makes all our new messages private."""

    async def show(self, seen: Snapshot, done: str | None = None) -> None:
        # A new board would be private, and the others would lose the game from sight.
        text = _("This server shows my answers only to you, so play on with the board's buttons.")
        await self.show_privately(seen.match, Screen([f"{text} {link(seen.match, _('Go to the board'))}"]))
        self.app.boards.redraw(seen.match.id)
