"""Asks Discord where someone could play. Nothing tells the bot of members who leave or lose a role."""

from collections.abc import Collection, Sequence
from functools import partial

import discord

from bot.client import Factorline
from cogs.ui.outgoing import Code, Refused
from cogs.ui.place import Abilities
from cogs.ui.sending import Sender


def can_host_games(channel: discord.abc.GuildChannel, me: discord.Member) -> bool:
    permitted = Abilities.under(channel.permissions_for(me), in_thread=False)
    return isinstance(channel, discord.abc.Messageable) and permitted.cannot_post_without is None


class DiscordUsher:
    """It costs one request, or four for a server that another process holds."""

    def __init__(self, bot: Factorline) -> None:
        self._bot, self._sender = bot, Sender(bot)

    async def channels_open_to(self, guild: int, user: int, channels: Collection[int]) -> set[int] | None:
        me, everywhere = await self._server(guild)
        try:
            member = await self._member(me.guild, user)
        except Refused as refusal:
            if refusal.code in (Code.UNKNOWN_MEMBER, Code.UNKNOWN_USER):
                return None
            raise
        if member.is_timed_out() and not member.guild_permissions.administrator:
            return set()
        return {
            each.id
            for each in everywhere
            if each.id in channels and can_host_games(each, me) and each.permissions_for(member).view_channel
        }

    async def _member(self, guild: discord.Guild, user: int) -> discord.Member:
        return await self._sender.request(("member", guild.id, user), partial(guild.fetch_member, user))

    async def _server(self, guild_id: int) -> tuple[discord.Member, Sequence[discord.abc.GuildChannel]]:
        """The bot as its member, and its channels."""
        bot, guild = self._bot, self._bot.get_guild(guild_id)
        if guild and not guild.unavailable and guild.me is not None:
            return guild.me, guild.channels
        assert bot.user is not None
        fetch = partial(bot.fetch_guild, guild_id, with_counts=False)
        guild = await self._sender.request(("server", guild_id), fetch)
        channels = await self._sender.request(("channels", guild_id), guild.fetch_channels)
        return await self._member(guild, bot.user.id), channels
