"""What the person behind an interaction has chosen for themselves."""

from bot.client import Interaction
from bot.people.preferences import Player
from bot.store import preferences
from cogs.ui import place


async def settings(interaction: Interaction) -> Player:
    return await interaction.client.app.read(lambda tx: preferences.player(tx.db, interaction.user.id))


async def wants_picture(interaction: Interaction) -> bool:
    """Whether a private board should be a picture rather than a grid."""
    return place.abilities(interaction).attach and (await settings(interaction)).style == "picture"
