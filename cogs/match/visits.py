"""Boards in chats that the bot is not in. They fall behind once the last token dies, until the next tap."""

from contextlib import suppress

from bot.client import Answer, Factorline, Interaction
from bot.errors import NoMatch, Refusal
from bot.matches.finding import ById
from bot.matches.snapshot import Snapshot
from cogs.match import answers
from cogs.ui import place
from cogs.ui.actions import Cog


class Visits(Cog):
    async def cog_load(self) -> None:
        self.bot.around_taps.append(self._around_tap)

    async def _around_tap(self, interaction: Interaction, tapped: str, answer: Answer) -> None:
        """Only the first response can change the tapped message, so a board that is behind gets that."""
        seen = await self._on_board(interaction, tapped)
        if seen is None or interaction.message is None:
            await answer()
            return
        if seen.match.repost or seen.match.board != interaction.message.id:
            await answers.present(interaction, seen)
        try:
            await answer()
        except Refusal:
            if not interaction.response.is_done() and (seen := await self._on_board(interaction, tapped)):
                await self._catch_up(interaction, seen)
            raise

    async def _catch_up(self, interaction: Interaction, seen: Snapshot) -> None:
        if not self.app.showings.is_current(seen):
            await answers.present(interaction, seen)

    async def _on_board(self, interaction: Interaction, tapped: str) -> Snapshot | None:
        """The match, if this is a tap on its public board in such a chat. Every control there names it."""
        first_argument = "".join(tapped.split(":")[2:3])
        if not place.visit(interaction) or place.from_private_panel(interaction):
            return None
        with suppress(NoMatch):
            if first_argument.isdecimal():
                seen = await self.app.matches.look(place.actor(interaction), ById(int(first_argument)))
                if seen.match.visit and seen.match.channel == interaction.channel_id:
                    return seen
        return None


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Visits(bot))
