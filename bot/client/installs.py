"""Where the commands are offered. Discord refuses user installs from an application that has them off."""

from typing import Any

import discord
from discord import app_commands


def takes_user_installs(application: discord.AppInfo | None) -> bool:
    return application is not None and application.user_integration_config is not None


def account_link(application_id: int) -> str:
    """Adds the app to the account of whoever opens it."""
    return f"{discord.utils.oauth_url(application_id, scopes=['applications.commands'])}&integration_type=1"


def offer_anywhere(tree: app_commands.CommandTree[Any]) -> None:
    """A command that names its own contexts needs a server with the bot in it, and stays there."""
    tree.allowed_installs.user = tree.allowed_contexts.private_channel = True
    for command in tree.get_commands():
        if command.allowed_contexts is not None:
            command.allowed_contexts.private_channel = False
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
