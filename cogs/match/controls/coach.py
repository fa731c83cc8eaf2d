"""Hints in a game against the computer, and such a game from a position of a review."""

from bot.client import Factorline, Interaction
from bot.locales import _
from bot.matches.actions.finding import ById
from cogs.match.presenter import move_button
from cogs.match.surfaces.choice import show_match
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Button, Screen, route


class Coach(Cog):
    @action("hint")
    async def hint(self, interaction: Interaction, match_id: int, version: int, reveal: int) -> None:
        await replies.think(interaction)
        match, advice = await self.app.coach.hint(actor(interaction), ById(match_id, version))
        if advice.nudge and not reveal:
            text, buttons = advice.nudge, [Button(_("Show me the move"), route("hint", match_id, version, 1))]
        else:
            text = advice.reason
            buttons = [] if advice.move is None else [move_button(match, advice.move, _("Play it"))]
        await replies.show(interaction, Screen([f"💡 {text}", buttons]))

    @action("retry")
    async def retry(self, interaction: Interaction, match_id: int, index: int) -> None:
        await replies.think(interaction, new=True)
        begun = await self.app.coach.try_again(actor(interaction), match_id, index)
        await show_match(interaction, begun)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Coach(bot))
