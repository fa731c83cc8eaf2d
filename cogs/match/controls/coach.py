"""Hints in a game against the computer, and such a game from a position of a review."""

from bot.client import Factorline, Interaction
from bot.locales import _
from bot.matches.actions.finding import ById
from bot.pictures.marks import Mark
from cogs.match.presenter import MatchView, move_button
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
            text, marks = advice.nudge, [each for each in advice.marks if each[1] is Mark.LINE]
            buttons = [Button(_("Show me the move"), route("hint", match_id, version, 1))]
        else:
            text, marks = advice.reason, list(advice.marks)
            buttons = [] if advice.move is None else [move_button(match, advice.move, _("Play it"))]
        view = await MatchView.for_reader(interaction, match)
        # With nothing marked there is nothing to add to the game's own board, which may hide its products.
        board = view.marked(marks) if marks else None
        await replies.show(interaction, Screen([board, f"💡 {view.style.coached(text)}", buttons]))

    @action("retry")
    async def retry(self, interaction: Interaction, match_id: int, index: int) -> None:
        await replies.think(interaction, new=True)
        begun = await self.app.coach.try_again(actor(interaction), match_id, index)
        await show_match(interaction, begun)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Coach(bot))
