"""Where an interaction happened, and what the bot may do there."""

from dataclasses import dataclass

import discord

from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.matches.lobby import Venue
from bot.matches.model import Match


@dataclass(frozen=True, slots=True)
class Abilities:
    attach: bool = True
    cannot_post_without: str | None = None
    """The missing permission that stops the bot from posting on its own."""

    @classmethod
    def under(cls, permissions: discord.Permissions, *, in_thread: bool) -> "Abilities":
        if permissions.administrator:
            return cls()
        needed = {"View Channel": permissions.view_channel}
        if in_thread:
            needed["Send Messages in Threads"] = permissions.send_messages_in_threads
        else:
            needed["Send Messages"] = permissions.send_messages
        return cls(permissions.attach_files, next((name for name, held in needed.items() if not held), None))


def venue(interaction: Interaction) -> Venue:
    assert interaction.channel_id is not None
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    return Venue(
        interaction.guild_id or 0,
        interaction.channel_id,
        parent,
        lacking_for_threads(interaction.app_permissions),
    )


def abilities(interaction: Interaction) -> Abilities:
    if interaction.guild_id is None:
        return Abilities()
    return Abilities.under(
        interaction.app_permissions, in_thread=isinstance(interaction.channel, discord.Thread)
    )


def cached_abilities(bot: Factorline, match: Match) -> Abilities:
    """Hopes for the best in a server that another process holds."""
    guild = bot.get_guild(match.guild)
    channel = guild.get_channel(match.parent or match.channel) if guild else None
    if guild is None or channel is None or guild.me is None:
        return Abilities()
    permissions = channel.permissions_for(guild.me)
    if match.parent and not permissions.send_messages:
        # discord.py drops Attach Files along with Send Messages, which a thread does not need.
        permissions.attach_files = True
    return Abilities.under(permissions, in_thread=match.parent is not None)


def lacking_for_threads(permissions: discord.Permissions) -> str | None:
    if not (permissions.create_public_threads or permissions.administrator):
        return "Create Public Threads"
    return (
        None
        if permissions.send_messages_in_threads or permissions.administrator
        else "Send Messages in Threads"
    )


def require_posting(interaction: Interaction) -> None:
    if missing := abilities(interaction).cannot_post_without:
        raise Refusal(
            f"I need the **{missing}** permission here to keep the board up to date and send reminders. "
            "Ask a moderator to give it to me, or try another channel."
        )


def require_server(interaction: Interaction, what: str, instead: str = "") -> int:
    if interaction.guild_id is None:
        raise Refusal(f"{what} only in a server, not in a DM. Try it in a channel there{instead}.")
    return interaction.guild_id


def roles(interaction: Interaction) -> list[int]:
    return roles_of(interaction.user)


def roles_of(user: discord.User | discord.Member) -> list[int]:
    return [role.id for role in user.roles] if isinstance(user, discord.Member) else []
