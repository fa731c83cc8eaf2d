"""Who is behind an interaction, where it happened, and what the bot may do there."""

from dataclasses import dataclass, replace

import discord

from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.locales import _, current_language
from bot.locales.languages import code_for, code_of
from bot.matches.model import Match
from bot.people.actor import Actor, Permission, Venue
from cogs.ui.style import Style

_STYLE = "style"
_ACTOR = "actor"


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


def act_as(interaction: Interaction, elsewhere: Actor) -> None:
    """For a tap about a match in another channel: `actor` then gives the user as they are there."""
    interaction.extras[_ACTOR] = elsewhere


def actor(interaction: Interaction) -> Actor:
    known: Actor | None = interaction.extras.get(_ACTOR)
    if known:
        return known
    assert interaction.channel_id is not None
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    lacking = lacking_for_threads(interaction.app_permissions)
    return Actor(
        interaction.user.id,
        Venue(interaction.guild_id, interaction.channel_id, parent, lacking, _language(interaction)),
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


def abilities(interaction: Interaction) -> Abilities:
    permitted = Abilities()
    if interaction.guild_id is not None:
        in_thread = isinstance(interaction.channel, discord.Thread)
        permitted = Abilities.under(interaction.app_permissions, in_thread=in_thread)
    return _in_server(interaction.client, interaction.guild_id, permitted)


def cached_permissions(bot: Factorline, channel_id: int) -> discord.Permissions | None:
    """None in a server that another process holds."""
    channel = bot.get_channel(channel_id)
    if isinstance(channel, discord.abc.GuildChannel) and channel.guild.me is not None:
        return channel.permissions_for(channel.guild.me)
    return None


def cached_abilities(bot: Factorline, match: Match) -> Abilities:
    """Hopes for the best where the permissions are not known."""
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


def require_posting(interaction: Interaction) -> None:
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


async def own_style(interaction: Interaction) -> Style:
    """How this player's private views are shown. It is looked up once for an interaction."""
    if _STYLE not in interaction.extras:
        player = await interaction.client.app.people.settings(interaction.user.id)
        interaction.extras[_STYLE] = player.style
    return Style(interaction.extras[_STYLE]).possible(pictures=abilities(interaction).pictures)
