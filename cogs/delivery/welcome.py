"""The one message that the bot posts on joining a server.

It pings nobody. It goes to the system channel, or else to the first text channel where the bot and everyone
may write, provided that games are allowed there. With no such channel there is none.
"""

import logging
from functools import partial

import discord
from discord.ext import commands

from bot.client import Factorline
from bot.errors import Postponed, TryLater
from bot.locales import _, speaking
from bot.locales.languages import DEFAULT
from bot.people.actor import Venue
from cogs.match.screens import buttons
from cogs.ui.actions import Cog
from cogs.ui.outgoing import Refused, compose
from cogs.ui.place import server_locale
from cogs.ui.screen import Screen, small
from cogs.ui.sending import Sender

log = logging.getLogger(__name__)


def welcome_screen() -> Screen:
    hello = _(
        "### Hello, I'm Factorline\n"
        "I host multiplication board games. Play a friend or the computer, in ten minutes or over ten days."
    )
    later = _("`/play` opens the same menu at any time. Managers can pick my channels with `/server`.")
    return Screen([hello, [buttons.play()], small(later)])


def _open_channels(guild: discord.Guild) -> list[discord.TextChannel]:
    """Those in which the bot may post, the server's own place for greetings first."""
    if guild.me is None:
        return []

    def suits(channel: discord.TextChannel) -> bool:
        # A channel of rules or announcements, where members can't write, is no place for a bot to speak up.
        is_for_talk = not channel.is_news() and channel.permissions_for(guild.default_role).send_messages
        return channel.permissions_for(guild.me).send_messages and (
            is_for_talk or channel == guild.system_channel
        )

    return sorted(filter(suits, guild.text_channels), key=lambda channel: channel != guild.system_channel)


class Welcome(Cog):
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Tried once: nothing depends on it, and a late welcome is worse than none."""
        locale = server_locale(guild.preferred_locale, guild) or DEFAULT
        for channel in _open_channels(guild):
            venue = Venue(guild.id, channel.id, language=locale)
            if await self.app.people.allows_games(venue):
                with speaking(await self.app.people.languages.in_public(venue)):
                    draw = partial(compose, self.bot, guild.id, welcome_screen())
                try:
                    await Sender(self.bot).post(channel.id, draw, ("welcome", guild.id))
                except (Refused, TryLater, Postponed) as error:
                    log.warning("The welcome in server %d was not delivered: %r", guild.id, error)
                return


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Welcome(bot))
