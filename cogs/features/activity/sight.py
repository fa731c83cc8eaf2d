"""Which of a server's channels and threads a reader can see. Whatever stays in doubt is hidden."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.client import Interaction
from bot.errors import Postponed, TryLater
from cogs.ui.outgoing import Refused
from cogs.ui.parts import Happening
from cogs.ui.sending import Sender

THREADS_ASKED_ABOUT = 10
"""For one screen. A private thread costs a request, and so does an archived one, which may be private."""


async def visible(interaction: Interaction, happenings: Sequence[Happening]) -> list[Happening]:
    known = {each.channel: _known(interaction, each) for each in happenings}
    doubtful = [channel for channel, sees in known.items() if sees is None][:THREADS_ASKED_ABOUT]
    answers = await asyncio.gather(*(_may_enter(interaction, thread) for thread in doubtful))
    known |= dict(zip(doubtful, answers, strict=True))
    return [each for each in happenings if known[each.channel]]


def _known(interaction: Interaction, happening: Happening) -> bool | None:
    """None if only Discord can tell."""
    guild, member = interaction.guild, interaction.user
    if happening.channel == interaction.channel_id:
        return True
    channel = guild.get_channel(happening.parent or happening.channel) if guild else None
    if channel is None or not isinstance(member, discord.Member):
        return False
    permissions = channel.permissions_for(member)
    if happening.parent is None or not permissions.view_channel or permissions.manage_threads:
        return permissions.view_channel
    thread = channel.guild.get_thread(happening.channel)
    return True if thread and not thread.is_private() else None


async def _may_enter(interaction: Interaction, thread: int) -> bool:
    """For someone who can see the channel above it."""
    bot, user = interaction.client, interaction.user.id
    sender = Sender(bot)
    with suppress(Refused, TryLater, Postponed):
        is_archived = bot.get_channel(thread) is None
        kind = (await sender.look_up_channel(thread))["type"] if is_archived else None
        if kind in (None, discord.ChannelType.private_thread.value):
            look_up = partial(bot.http.get_thread_member, thread, user)
            await sender.request(("thread member", thread), look_up, lambda member: member)
        return True
    return False
