"""Passes on Discord's word about servers and channels that come and go, and asks for it when in doubt."""

from functools import partial

import discord
from discord.ext import commands

from bot.client import Factorline
from cogs.ui.actions import Cog
from cogs.ui.outgoing import Code, Refused
from cogs.ui.sending import Sender


class _Lookout(Sender):
    def holds(self, guild: int, shard: int) -> bool | None:
        return self._bot.holds(guild) if self._bot.shard_of(guild) == shard else None

    def lists_channel(self, channel: int) -> bool:
        return self._bot.get_channel(channel) is not None

    async def is_in(self, guild: int) -> bool:
        try:
            await self.request(("server", guild), partial(self._bot.fetch_guild, guild, with_counts=False))
        except Refused as refusal:
            return refusal.code not in (Code.UNKNOWN_GUILD, Code.MISSING_ACCESS)
        return True

    async def is_gone(self, channel: int) -> bool:
        try:
            await self.look_up_channel(channel)
        except Refused as refusal:
            return refusal.code == Code.UNKNOWN_CHANNEL
        return False


class Membership(Cog):
    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.app.account.channel_deleted(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.app.account.channel_deleted(event.guild_id, event.thread_id)

    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener("on_guild_join")
    async def on_coming_or_going(self, guild: discord.Guild) -> None:
        self.app.account.check_server(guild.id)


async def setup(bot: Factorline) -> None:
    bot.app.employ_for(bot.app.account.feature, _Lookout(bot))
    await bot.add_cog(Membership(bot))
