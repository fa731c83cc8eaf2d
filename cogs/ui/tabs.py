"""The page about oneself. Each `TabPart` gives it a tab."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.client import Interaction
from cogs.ui import replies
from cogs.ui.parts import TabPart, parts
from cogs.ui.screen import Block, Button, Screen


async def show_tab(interaction: Interaction, owner: TabPart, blocks: Sequence[Block]) -> None:
    """The tabs are at the foot and there is no frame, so they stay under the thumb from one to the next."""
    user = interaction.user.id
    tabs = sorted((part.tab(user) for part in parts(interaction.client, TabPart)), key=lambda tab: tab.place)
    row = [
        Button(tab.label, tab.route, ButtonStyle.primary, disabled=True)
        if tab == owner.tab(user)
        else Button(tab.label, tab.route)
        for tab in tabs
    ]
    await replies.show(interaction, Screen([*blocks, row], None))
