"""Watching a game again: as an animation, or a move at a time."""

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.locales import _
from bot.matches.actions.finding import ById
from cogs.match.frames import frame
from cogs.match.presenter import presenter_of
from cogs.match.screens.endings import ending
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Button, Screen, pager, route
from cogs.ui.style import Style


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
        players = presenter_of(match.game).players(match, match.state)
        step = Button(_("Step through the moves"), route("frame", match_id, 0), ButtonStyle.primary)
        await replies.show(
            interaction, Screen([f"### {heading}\n{players}", animation, ending(match), [step]])
        )

    @action("frame")
    async def frame(self, interaction: Interaction, match_id: int, index: int) -> None:
        match, states = await self.app.coach.positions(actor(interaction), match_id)
        last = len(match.log)
        index = min(index, last)
        heading = _("Move {number} of {last}", number=index, last=last) if index else _("The start")
        blocks = await frame(interaction, match, states[index], heading)
        style = await place.own_style(interaction, match)
        end = ending(match, style) if match.result and index == last else None
        steps = pager(index, last, lambda to: route("frame", match_id, to), ends=True)
        await replies.show(interaction, Screen([*blocks, end, steps]))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Replays(bot))
