"""The people whom an interaction points at: by an option, a picker, or their Apps menu."""

from typing import Any, cast

import discord
from discord import app_commands

from bot.client import Interaction


def picked(interaction: Interaction) -> list[discord.Member | discord.User]:
    """Members where they are in the interaction's server."""
    resolved = cast(dict[str, Any], interaction.data or {}).get("resolved", {})
    users = [
        {"name": user, "type": discord.AppCommandOptionType.user.value, "value": user}
        for user in resolved.get("users", ())
    ]
    if not users:
        return []
    # discord.py builds people from a payload only as a command's options, or for a view that it keeps.
    return [person for _id, person in app_commands.Namespace(interaction, resolved, cast(Any, users))]
