"""Watching a game again: as an animation, or a move at a time."""

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.locales import _
from bot.matches.actions.finding import ById
from bot.matches.model import Status
from cogs.match.presenter import MatchView
from cogs.match.screens.endings import ending
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Button, Style, by_need, lines, pager, route, small


class Replays(Cog):
    @action("replay")
    async def replay(self, interaction: Interaction, match_id: int) -> None:
        match = (await self.app.matches.look(actor(interaction), ById(match_id))).match
        if await place.own_style(interaction, match) is not Style.PICTURE:
            await self.frame(interaction, match_id, 0)
            return
        await replies.think(interaction, new=True)
        limit = interaction.filesize_limit
        match, animation = await self.app.coach.replay(actor(interaction), match_id, limit)
        if animation is None:
            await self.frame(interaction, match_id, 0)
            return
        heading = _("{title}: replay", title=match.title)
        view = MatchView(match)
        step = Button(_("Step through the moves"), route("frame", match_id, 0), ButtonStyle.primary)
        await replies.show(
            interaction,
            view.screen([lines(f"**{heading}**", small(view.line_up())), animation, ending(match), [step]]),
        )

    @action("frame")
    async def frame(self, interaction: Interaction, match_id: int, index: int) -> None:
        match, states = await self.app.coach.positions(actor(interaction), match_id)
        last = len(match.log)
        index = min(index, last)
        heading = _("Move {number} of {last}", number=index, last=last) if index else _("The start")
        view = await MatchView.for_reader(interaction, match, states[index])
        # Looking back during a game must not give away a product that a learner is being asked for.
        conceal = match.status is Status.ACTIVE
        line_up, story = small(view.line_up()), view.story(conceal=conceal)
        end = ending(match, view.style) if match.result and index == last else None
        steps = pager(index, last, lambda to: route("frame", match_id, to), ends=True)
        blocks = [lines(f"**{heading}**", line_up), view.board(conceal=conceal), lines(story, end), steps]
        await replies.show(interaction, view.screen(blocks, by_need(line_up)))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Replays(bot))
