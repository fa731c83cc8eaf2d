"""Who is behind an interaction, where it happened, and what the bot may do there."""

from dataclasses import dataclass, replace
from typing import Any, cast

import discord
from discord import app_commands

from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.locales import _, current_language
from bot.locales.languages import code_for, code_of
from bot.matches.model import Match
from bot.people.actor import Actor, Permission, Venue, Visit
from cogs.ui.exchange import exchange
from cogs.ui.screen import Style


@dataclass(frozen=True, slots=True)
class Abilities:
    attach: bool = True
    cannot_post_without: Permission | None = None
    """The missing permission that stops the bot from posting on its own."""
    uploads_refused: bool = False
    """Discord refuses pictures here, whatever the permissions say."""
    invite: str | None = None
    """Set if only the commands were added to this server: the link that adds the bot too."""

    @property
    def pictures(self) -> bool:
        return self.attach and not self.uploads_refused

    @classmethod
    def under(cls, permissions: discord.Permissions, *, in_thread: bool) -> "Abilities":
        if permissions.administrator:
            return cls()
        needed = {Permission.VIEW: permissions.view_channel}
        if in_thread:
            needed[Permission.SEND_IN_THREADS] = permissions.send_messages_in_threads
        else:
            needed[Permission.SEND] = permissions.send_messages
        return cls(permissions.attach_files, next((each for each, held in needed.items() if not held), None))


def permission_name(permission: Permission) -> str:
    """As Discord's own settings have it."""
    return {
        Permission.VIEW: _("View Channel"),
        Permission.SEND: _("Send Messages"),
        Permission.SEND_IN_THREADS: _("Send Messages in Threads"),
        Permission.CREATE_THREADS: _("Create Public Threads"),
    }[permission]


def from_private_panel(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def visit(interaction: Interaction) -> Visit | None:
    """Set in a chat that has the app only through someone's account."""
    bot, guild = interaction.client, interaction.guild_id
    if guild is None:
        return Visit() if interaction.context.private_channel else None
    at_home = not bot.takes_user_installs or interaction.is_guild_integration() or bot.holds(guild)
    return None if at_home else Visit(guild)


def is_hushed(interaction: Interaction) -> bool:
    """Whether Discord makes every new message private, as a server can have it do for people's own apps."""
    if interaction.guild_id is None or not visit(interaction):
        return False
    theirs = interaction.permissions
    may_send = theirs.send_messages_in_threads if _in_thread(interaction) else theirs.send_messages
    return not (theirs.administrator or (theirs.use_external_apps and may_send))


def _in_thread(interaction: Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread)


def _venue(interaction: Interaction) -> Venue:
    assert interaction.channel_id is not None
    if visiting := visit(interaction):
        return Venue(None, interaction.channel_id, language=_language(interaction), visit=visiting)
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    lacking = lacking_for_threads(interaction.app_permissions)
    return Venue(interaction.guild_id, interaction.channel_id, parent, lacking, _language(interaction))


def actor(interaction: Interaction) -> Actor:
    if known := exchange(interaction).elsewhere:
        return known
    return Actor(
        interaction.user.id,
        _venue(interaction),
        roles_of(interaction.user),
        interaction.permissions.manage_guild,
        from_private_panel(interaction),
    )


def server_locale(locale: discord.Locale | None, guild: discord.Guild | None) -> str | None:
    """None unless it is a real one. Discord says en-US for every server that is not a community."""
    is_community = guild is not None and "COMMUNITY" in guild.features
    is_real = is_community or locale is not discord.Locale.american_english
    return code_for(locale.value) if locale and is_real else None


def _language(interaction: Interaction) -> str:
    return server_locale(interaction.guild_locale, interaction.guild) or code_of(current_language())


def roles_of(user: discord.User | discord.Member) -> tuple[int, ...]:
    return tuple(role.id for role in user.roles) if isinstance(user, discord.Member) else ()


def _in_server(bot: Factorline, guild: int | None, permitted: Abilities) -> Abilities:
    if guild is not None and bot.holds(guild) is False:
        permitted = replace(permitted, invite=bot.invite)
    return replace(permitted, uploads_refused=True) if guild in bot.uploads_refused else permitted


def _as_guest(bot: Factorline, visiting: Visit, *, attach: bool) -> Abilities:
    return Abilities(attach, uploads_refused=visiting.guild in bot.uploads_refused)


def abilities(interaction: Interaction) -> Abilities:
    if visiting := visit(interaction):
        return _as_guest(interaction.client, visiting, attach=interaction.app_permissions.attach_files)
    permitted = Abilities()
    if interaction.guild_id is not None:
        permitted = Abilities.under(interaction.app_permissions, in_thread=_in_thread(interaction))
    return _in_server(interaction.client, interaction.guild_id, permitted)


def cached_permissions(bot: Factorline, channel_id: int) -> discord.Permissions | None:
    """None in a server that another process holds."""
    channel = bot.get_channel(channel_id)
    if isinstance(channel, discord.abc.GuildChannel) and channel.guild.me is not None:
        return channel.permissions_for(channel.guild.me)
    return None


def cached_abilities(bot: Factorline, match: Match) -> Abilities:
    """Hopes for the best where the permissions are not known."""
    if match.visit:
        return _as_guest(bot, match.visit, attach=bot.tokens.may_attach(match.id))
    guild = bot.get_guild(match.guild) if match.guild else None
    channel = guild.get_channel(match.parent or match.channel) if guild else None
    if guild is None or channel is None or guild.me is None:
        return _in_server(bot, match.guild, Abilities())
    permissions = channel.permissions_for(guild.me)
    if match.parent and not permissions.send_messages:
        # discord.py drops Attach Files along with Send Messages, which a thread does not need.
        permissions.attach_files = True
    return _in_server(bot, match.guild, Abilities.under(permissions, in_thread=match.parent is not None))


def lacking_for_threads(permissions: discord.Permissions) -> Permission | None:
    if permissions.administrator:
        return None
    if not permissions.create_public_threads:
        return Permission.CREATE_THREADS
    return None if permissions.send_messages_in_threads else Permission.SEND_IN_THREADS


def require_audience(interaction: Interaction) -> None:
    if is_hushed(interaction):
        raise Refusal(
            _(
                "This server shows my messages only to you. Try a DM or a group DM, "
                "or ask a moderator for the **Use External Apps** permission."
            ),
            code="hushed",
        )


def require_posting(interaction: Interaction) -> None:
    require_audience(interaction)
    if missing := abilities(interaction).cannot_post_without:
        raise Refusal(
            _(
                "I need the **{permission}** permission here to keep the board up to date and send "
                "reminders. Ask a moderator to give it to me, or try another channel.",
                permission=permission_name(missing),
            ),
            code="cannot-post",
        )
    if _is_outside_private_thread(interaction):
        raise Refusal(
            _(
                "I'm not in this private thread, so I couldn't send reminders here. "
                "Mention {bot} in a message to let me in, then try again.",
                bot=f"**@{interaction.client.user.name}**" if interaction.client.user else "",
            ),
            code="not-in-thread",
        )


def _is_outside_private_thread(interaction: Interaction) -> bool:
    """Permissions don't tell: anyone in the thread can use a command there."""
    channel, permissions = interaction.channel, interaction.app_permissions
    if not (isinstance(channel, discord.Thread) and channel.is_private()):
        return False
    if permissions.manage_threads or permissions.administrator:
        return False
    guild = interaction.client.get_guild(channel.guild.id)
    # Discord tells the bot of a private thread only once it is a member.
    return guild is not None and guild.get_thread(channel.id) is None


def require_attaching(interaction: Interaction) -> None:
    if not abilities(interaction).attach:
        raise Refusal(
            _("I need the **Attach Files** permission here to send a file. Try it in a DM with me."),
            code="cannot-attach",
        )


async def own_style(interaction: Interaction, match: Match | None = None) -> Style:
    """How this player's private views are shown: by their settings, or as they asked for a private game."""
    if match and match.private and match.options.style != Style.PICTURE:
        return Style(match.options.style)
    noted = exchange(interaction)
    if noted.own_style is None:
        noted.own_style = (await interaction.client.app.people.settings(interaction.user.id)).style
    return Style(noted.own_style).possible(pictures=abilities(interaction).pictures)


def own_seat(interaction: Interaction, match: Match) -> int | None:
    """The seat whose secrets their private messages may show."""
    reader = actor(interaction)
    return match.seat_seen_by(reader.user, reader.roles)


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
