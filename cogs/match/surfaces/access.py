"""Whether someone who acts on a match from elsewhere could have done so on its board.

For another server's match that costs one request and its round trip, or three if another process holds it.
"""

from dataclasses import replace
from functools import partial

import discord

from bot.client import Interaction
from bot.errors import Postponed, Refusal, TryLater
from bot.locales import _
from bot.matches.model import Match
from bot.people.actor import Actor
from bot.people.person import mention, users_among
from cogs.ui import place
from cogs.ui.outgoing import Code, Refused, sorting_failures
from cogs.ui.words import link


class OutOfReach(Refusal):
    """They could not get at the match's public board."""


async def actor_at(interaction: Interaction, match: Match) -> Actor:
    """The user as they would be at the match's board, with their roles there. Raises `OutOfReach`."""
    here = replace(place.actor(interaction), from_afar=True, on_private_panel=True)
    if match.channel == interaction.channel_id:
        return here
    venue = match.venue
    if match.visit:
        await _require_word_to_reach(interaction, match)
    if match.guild is None:
        return replace(here, venue=venue, roles=(), manages_server=False)
    try:
        with sorting_failures():
            member = await _member_at_board(interaction, match, match.guild)
    except Refused as refusal:
        if refusal.code in (Code.UNKNOWN_MEMBER, Code.UNKNOWN_USER):
            raise OutOfReach(
                _("You're no longer in that game's server. Join it again to play on."), code="left-server"
            ) from None
        raise _not_from_here() from None
    except (TryLater, Postponed):
        raise Refusal(
            _("Discord didn't answer, so nothing changed. Try again in a moment."), code="discord-failed"
        ) from None
    manages = member.guild_permissions.manage_guild
    return replace(here, venue=venue, roles=place.roles_of(member), manages_server=manages)


async def _require_word_to_reach(interaction: Interaction, match: Match) -> None:
    """Someone who gets no DMs learns of a move only from the board, which may be beyond the bot's reach."""
    bot = interaction.client
    if match.board and bot.tokens.to_change(match.board):
        return
    for other in set(users_among(match.people)) - {interaction.user.id}:
        player = await bot.app.people.settings(other)
        if player.dm_closed or player.notices == "off":
            raise OutOfReach(
                _(
                    "I couldn't tell {player} of a move from here, so play that game in its chat. {link}",
                    player=mention(other),
                    link=link(match, _("Go to the board")),
                ),
                code="out-of-reach",
            )


def can_see(interaction: Interaction, match: Match) -> bool:
    """For a match in the interaction's own server, by what is known without asking Discord."""
    guild, member = interaction.guild, interaction.user
    if match.channel == interaction.channel_id:
        return True
    channel = guild.get_channel_or_thread(match.channel) if guild else None
    if channel is None or not isinstance(member, discord.Member):
        return False
    is_private = isinstance(channel, discord.Thread) and channel.is_private()
    return not is_private and channel.permissions_for(member).view_channel


def _not_from_here() -> OutOfReach:
    return OutOfReach(_("I can't get at that game from here. Play it on its own board."), code="out-of-reach")


def _shut_out() -> OutOfReach:
    return OutOfReach(
        _("You can no longer see that game's channel. Ask a moderator there to let you in."), code="shut-out"
    )


async def _member_at_board(interaction: Interaction, match: Match, guild_id: int) -> discord.Member:
    bot = interaction.client
    if bot.holds(guild_id) is False:
        raise _not_from_here()
    guild, channel = await _place_of(interaction, guild_id, match.parent or match.channel)
    member = interaction.user
    if interaction.guild_id != guild_id or not isinstance(member, discord.Member):
        # Nothing tells the bot of members who leave or lose a role, so an earlier answer can't be trusted.
        member = await bot.requests.make(interaction.id, partial(guild.fetch_member, member.id))
    permissions = channel.permissions_for(member)
    if member.is_timed_out() and not permissions.administrator:
        raise OutOfReach(
            _("You're timed out in that game's server. You can play on once that ends."), code="timed-out"
        )
    if not permissions.view_channel:
        raise _shut_out()
    thread = guild.get_thread(match.channel)
    if thread and thread.is_private() and not permissions.manage_threads:
        try:
            await bot.requests.make(interaction.id, partial(thread.fetch_member, member.id))
        except discord.NotFound:
            raise _shut_out() from None
    return member


async def _place_of(
    interaction: Interaction, guild_id: int, channel_id: int
) -> tuple[discord.Guild, discord.abc.GuildChannel | discord.Thread]:
    """Asks Discord only about a server that another process holds."""
    bot = interaction.client
    guild = bot.get_guild(guild_id)
    if guild is None:
        guild = await bot.requests.make(interaction.id, partial(bot.fetch_guild, guild_id, with_counts=False))
    if channel := guild.get_channel(channel_id):
        return guild, channel
    return guild, await bot.requests.make(interaction.id, partial(guild.fetch_channel, channel_id))
