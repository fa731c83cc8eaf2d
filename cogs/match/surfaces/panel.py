"""A private panel beside a public board, such as **More…** or a hand of cards."""

from bot.locales import _
from bot.matches.actions.finding import ById
from bot.matches.actions.outcomes import Moved
from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from cogs.match.screens import buttons
from cogs.match.screens.ballots import verdict
from cogs.match.surfaces import receipts
from cogs.match.surfaces.board import PublicBoard, lend_token, note_use
from cogs.match.surfaces.guest import guest_match
from cogs.ui import replies
from cogs.ui.actions import Route
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, Screen
from cogs.ui.words import game_with


class Panel(PublicBoard):
    """It says that the thing is done, and a job shows it on the public board."""

    async def answer(self, route: Route) -> None:
        before = await guest_match(self.interaction, route)
        await super().answer(route)
        if before:
            await self._lend_if_changed(before.match)

    async def _lend_if_changed(self, before: Match) -> None:
        """Where the bot is a guest, this token may be all that can reach the board."""
        if self.interaction.client.tokens.to_post(before.id, before.channel):
            return
        now = (await self.app.matches.look(actor(self.interaction), ById(before.id))).match
        if now.revision != before.revision:
            lend_token(self.interaction, before)
            self.app.boards.redraw(before.id)

    async def show(self, seen: Snapshot, done: str | None = None) -> None:
        await self.show_privately(seen.match, Screen([done or _("✅ Done.")], GREEN))

    async def announce(self, seen: Snapshot) -> None:
        """A post in answer to this tap would show as a reply to a message that nobody else can see."""
        match, bot = seen.match, self.interaction.client
        if match.guild is None or bot.holds(match.guild) is False:
            await super().announce(seen)
            return
        self.app.boards.redraw(match.id)
        note_use(self.interaction, match)
        text = _("✅ It's in the channel: {game}.", game=game_with(match, self.interaction.user.id))
        await replies.show_as_it_is(self.interaction, Screen([text, [buttons.menu()]], GREEN))

    async def moved(self, moved: Moved) -> None:
        match = moved.snapshot.match
        await self.show(moved.snapshot, verdict(moved.answered) or _("✅ Done. The board has your move."))
        await self._point_to_next(moved)
        if match.has_teams:
            await self.keep_receipt(match)
        else:
            await receipts.withdraw(self.interaction, match.id)
