"""A missed fact, taught as rows of dots: in a drill, in homework and in a game."""

import asyncio

from bot.client import Interaction
from bot.learning.facts import Problem
from bot.learning.hints import asked, last_step, part_facts
from bot.learning.splits import Split
from bot.locales import _
from bot.pictures import dots
from cogs.ui import place
from cogs.ui.screen import Block, Row, Screen, lines


async def in_dots(interaction: Interaction, problem: Problem, split: Split) -> Block:
    picture = await asyncio.to_thread(dots.draw, *split, part_facts(problem, split))
    return picture if place.abilities(interaction).attach else picture.alt


async def missed_in_a_game(interaction: Interaction, problem: Problem, buttons: Row) -> Screen:
    split = await interaction.client.app.practice.split(place.actor(interaction), problem)
    return Screen(
        [
            lines(_("Not quite. Have another look:"), f"## 💡 {asked(problem)}"),
            await in_dots(interaction, problem, split),
            f"**{last_step(problem, split)}**",
            buttons,
        ]
    )
