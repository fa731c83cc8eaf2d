"""Keeps channels in step with the database: boards, spent messages, and places that come and go."""

from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot.client import Factorline
from bot.people import servers
from bot.store import preferences, presence
from bot.store.jobs import Job, Kind
from cogs.delivery import boards
from cogs.delivery.sending import Refused, request
from cogs.ui.actions import Cog


class Upkeep(Cog):
    async def cog_load(self) -> None:
        self.app.scheduler.handle(Kind.BOARD, self._redraw, width=16, essential=False)
        self.app.scheduler.handle(Kind.DELETE_MESSAGE, self._delete, essential=False)

    async def _redraw(self, job: Job) -> float | None:
        if self.app.showings.is_answering(job.subject):
            # That answer is older than this redraw, and must not land after it.
            return self.app.clock() + 0.05
        await boards.refresh(self.bot, job.subject)
        return None

    async def _delete(self, job: Job) -> None:
        assert job.channel_id is not None
        with suppress(Refused):
            async with request(self.bot):
                await (
                    self.bot.get_partial_messageable(job.channel_id).get_partial_message(job.subject).delete()
                )

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.app.write(lambda tx: servers.lose_channel(tx, channel.guild.id, channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.app.write(lambda tx: servers.lose_channel(tx, event.guild_id, event.thread_id))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.app.write(lambda tx: servers.leave(tx, guild.id))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.app.write(lambda tx: servers.rejoin(tx, guild.id))

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """Catches up with removals and invitations that happened while the bot was down."""
        known = await self.app.scan(lambda tx: preferences.known_servers(tx.db))
        for guild, was_in in known.items():
            is_in = self.bot.get_guild(guild) is not None
            if presence.shard_of(guild, self.bot.shard_count or 1) == shard and is_in != was_in:
                await self.app.write(partial(servers.rejoin if is_in else servers.leave, guild=guild))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Upkeep(bot))
