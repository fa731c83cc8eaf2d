"""Gives the application its courier, and tells it of channels and servers that come and go."""

import discord
from discord.ext import commands

from bot.client import Factorline
from cogs.delivery.courier import DiscordCourier
from cogs.ui.actions import Cog


class Upkeep(Cog):
    async def cog_load(self) -> None:
        self.app.employ(DiscordCourier(self.bot))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.app.account.lose_channel(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.app.account.lose_channel(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.app.account.leave_server(guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.app.account.join_server(guild.id)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Upkeep(bot))
