"""Boards in chats that the bot is not in. They fall behind once the last token dies, until the next tap.

A typed command posts a new board. The old one is deleted if its token lives, and otherwise stays and works.
"""

from contextlib import suppress

from bot.client import Answer, Factorline, Interaction
from bot.errors import NoMatch, Refusal
from bot.matches.actions.finding import ById
from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from cogs.match.surfaces import board
from cogs.ui import place
from cogs.ui.actions import Cog
from cogs.ui.screen import route

_MOVES = route("play", ""), route("step", "")
"""Their own answer is the board."""


class Visits(Cog):
    async def cog_load(self) -> None:
        self.bot.around_taps.append(self._around_tap)

    async def _around_tap(self, interaction: Interaction, tapped: str, answer: Answer) -> None:
        seen = await self._match_here(interaction, tapped)
        if seen is None:
            await answer()
        elif place.from_private_panel(interaction):
            await answer()
            await self._lend_if_changed(interaction, seen.match)
        else:
            await self._on_board(interaction, seen, answer, is_move=tapped.startswith(_MOVES))

    async def _on_board(
        self, interaction: Interaction, seen: Snapshot, answer: Answer, *, is_move: bool
    ) -> None:
        """Only the first response can change the tapped message, so a board that is behind gets that."""
        is_retired = interaction.message is not None and interaction.message.id != seen.match.board
        if (seen.match.repost or is_retired) and not is_move:
            await board.present(interaction, seen)
        try:
            await answer()
        except Refusal:
            latest = await self._look(interaction, seen.match.id)
            is_behind = is_retired or not self.app.showings.is_current(latest)
            if is_behind and not interaction.response.is_done():
                await board.present(interaction, latest)
            raise

    async def _lend_if_changed(self, interaction: Interaction, before: Match) -> None:
        """**Play my turns** answers with the next game, which leaves this one's board to a job."""
        if self.bot.tokens.to_post(before.id, before.channel):
            return
        if (await self._look(interaction, before.id)).match.revision != before.revision:
            board.lend_token(interaction, before)
            await self.app.boards.redraw(before.id)

    async def _match_here(self, interaction: Interaction, tapped: str) -> Snapshot | None:
        """The match that the control names, if it is played in this chat and the bot is a guest to it."""
        first_argument = "".join(tapped.split(":")[2:3])
        if place.visit(interaction) and first_argument.isdecimal():
            with suppress(NoMatch):
                seen = await self._look(interaction, int(first_argument))
                if seen.match.visit and seen.match.channel == interaction.channel_id:
                    return seen
        return None

    async def _look(self, interaction: Interaction, match_id: int) -> Snapshot:
        return await self.app.matches.look(place.actor(interaction), ById(match_id))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Visits(bot))
