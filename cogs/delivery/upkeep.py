"""Gives the application its courier, and tells it of threads that are locked."""

import discord
from discord.ext import commands

from bot.client import Factorline
from cogs.delivery.courier import DiscordCourier
from cogs.ui.actions import Cog


class Upkeep(Cog):
    async def cog_load(self) -> None:
        self.app.employ(DiscordCourier(self.bot))

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            self.app.matches.thread_locked(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """No event tells of what was locked while the bot was not listening."""
        for thread in guild.threads:
            if thread.locked:
                self.app.matches.thread_locked(thread.id)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Upkeep(bot))
