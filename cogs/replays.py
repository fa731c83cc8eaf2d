"""Watching a game again: as an animation, or a move at a time."""

import asyncio
from typing import Any

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.matches.model import Match
from cogs.boards import answers
from cogs.boards.endings import ending
from cogs.boards.frames import frame
from cogs.boards.registry import PRESENTERS
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.screen import Button, Screen, pager, route
from rules.game import replay


async def _states(match: Match, moves: int) -> list[Any]:
    assert match.setup is not None
    return await asyncio.to_thread(replay, match.kind.rules, match.setup, match.log[:moves])


class Replays(Cog):
    async def cog_load(self) -> None:
        # Drawing shares the interpreter with everyone's moves, so one animation is made at a time.
        self._easel = asyncio.Lock()

    @action("replay")
    async def replay(self, interaction: Interaction, match_id: int) -> None:
        if not place.abilities(interaction).attach:
            await self.frame(interaction, match_id, 0)
            return
        match = (await answers.look(interaction, match_id)).match
        await replies.think(interaction, new=True)
        presenter = PRESENTERS[match.game]
        async with self._easel:
            states = await _states(match, len(match.log))
            animation = await asyncio.to_thread(presenter.animate, match, states, interaction.filesize_limit)
        heading = f"### {match.title}: replay\n{presenter.players(match, match.state)}"
        step = Button("Step through the moves", route("frame", match_id, 0), ButtonStyle.primary)
        await replies.show(interaction, Screen([heading, animation, ending(match), [step]]))

    @action("frame")
    async def frame(self, interaction: Interaction, match_id: int, index: int) -> None:
        match = (await answers.look(interaction, match_id)).match
        last = len(match.log)
        index = min(index, last)
        state = (await _states(match, index))[-1]
        blocks = await frame(interaction, match, state, f"Move {index} of {last}" if index else "The start")
        end = ending(match) if match.result and index == last else None
        steps = pager(index, last, lambda to: route("frame", match_id, to), ends=True)
        await replies.show(interaction, Screen([*blocks, end, steps]))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Replays(bot))
