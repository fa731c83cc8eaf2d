"""Brings a match's live board up to date without an interaction, whatever has become of it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.client import Factorline
from bot.jobs.schedule import TryLater
from bot.matches import changes, lobby, referee, turns
from bot.matches.model import Ending, Match, Status
from bot.matches.snapshot import Snapshot
from cogs.boards.board import match_screen, thread_pointer
from cogs.delivery.sending import Code, Refused, nonce, request
from cogs.ui import place
from cogs.ui.replies import only
from cogs.ui.screen import Screen, render

_POST_INSTEAD = (Code.UNKNOWN_MESSAGE, Code.TOO_OLD_TO_EDIT, Code.THREAD_ARCHIVED)


async def put(
    bot: Factorline,
    channel_id: int,
    message: int | None,
    draw: Callable[[], Screen],
    identity: object,
    *ping: int,
) -> int:
    """Edits the message, or posts a new one if there is none that can be edited. Gives the one that shows."""
    channel = bot.get_partial_messageable(channel_id)
    if message:
        try:
            async with request(bot):
                await channel.get_partial_message(message).edit(
                    allowed_mentions=only(), **render(draw(), "attachments")
                )
            return message
        except Refused as refusal:
            if refusal.code not in _POST_INSTEAD:
                raise
    async with request(bot):
        return (await channel.send(nonce=nonce(identity), allowed_mentions=only(*ping), **render(draw()))).id


async def refresh(bot: Factorline, match_id: int) -> Match | None:
    """The match if its board now shows, or None if it can't be shown. Raises `TryLater`."""
    app = bot.app
    taken = await app.look(match_id)
    match = taken.match
    try:
        if match.wants_thread and match.status is Status.ACTIVE:
            await _move_to_thread(bot, match)
            return await refresh(bot, match_id)
        message = await _show(bot, taken)
    except Refused as refusal:
        if refusal.code == Code.UNKNOWN_CHANNEL:
            await app.change(match_id, lambda tx, match: turns.cancel(match, Ending.CHANNEL_GONE))
        elif refusal.code == Code.THREAD_LOCKED and (parent := _refuge(bot, match)):
            remark = "Its thread was locked, so the game carries on here."
            await app.change(match_id, lambda tx, match: referee.relocate(tx, match, parent, None, remark))
            return await refresh(bot, match_id)
        return None
    if message == match.board and not match.repost:
        latest = await app.read(lambda tx: changes.load(tx, match_id))
    else:
        latest = await app.write(lambda tx: changes.note_shown(tx, match, message))
    if latest.revision != match.revision:
        await app.redraw(match_id)
    return latest


def _refuge(bot: Factorline, match: Match) -> int | None:
    """The channel above a match's thread, if the game could go on there."""
    if match.parent is None or match.result:
        return None
    parent = bot.get_channel(match.parent)
    if parent is None:
        return match.parent
    usable = isinstance(parent, discord.TextChannel) and parent.permissions_for(parent.guild.me).send_messages
    return match.parent if usable else None


async def _show(bot: Factorline, taken: Snapshot) -> int:
    match, abilities = taken.match, place.cached_abilities(bot, taken.match)
    post = match.repost and not abilities.cannot_post_without
    identity = ("board", match.id, match.revision, match.board)
    try:
        editing = None if post else match.board
        return await put(bot, match.channel, editing, lambda: match_screen(taken, abilities), identity)
    except Refused as refusal:
        if refusal.code != Code.MISSING_PERMISSIONS or not (abilities.attach or post):
            raise
    # The cache may be out of date, so ask for as little as possible.
    plain = replace(abilities, attach=False)
    return await put(bot, match.channel, match.board, lambda: match_screen(taken, plain), identity)


async def _move_to_thread(bot: Factorline, match: Match) -> None:
    """The thread hangs off the match's own message and so shares its id: a retry can't make a second."""
    channel, parent, remark = match.channel, None, None
    cached = bot.get_channel(match.channel)
    known = isinstance(cached, discord.abc.GuildChannel) and cached.permissions_for(cached.guild.me)
    if known and (lacking := place.lacking_for_threads(known)):
        remark = lobby.no_thread(lacking)
    else:
        try:
            channel, parent = await _open_thread(bot, match), match.channel
        except Refused as refusal:
            need = " (I need the Create Public Threads permission)" * (
                refusal.code == Code.MISSING_PERMISSIONS
            )
            remark = f"-# I couldn't open a thread{need}, so the game is here."
    await bot.app.change(
        match.id,
        lambda tx, match: (
            referee.relocate(tx, match, channel, parent, remark) if match.wants_thread else match
        ),
    )


async def _open_thread(bot: Factorline, match: Match) -> int:
    anchor = match.board
    if anchor is None:
        # A tournament's pairing has no invitation, so this is how its players hear of it.
        people = [seat.user for seat in match.seats if seat.user]
        anchor = await put(bot, match.channel, None, lambda: thread_pointer(match, None), match.id, *people)
        await bot.app.write(lambda tx: changes.note_shown(tx, match, anchor))
    try:
        async with request(bot):
            await bot.http.start_thread_with_message(
                match.channel, anchor, name=f"{match.title} #{match.id % 1000}", auto_archive_duration=10080
            )
    except Refused as refusal:
        if refusal.code != Code.HAS_THREAD:
            raise
    with suppress(Refused, TryLater):
        await put(bot, match.channel, anchor, lambda: thread_pointer(match, anchor), ("pointer", match.id))
    return anchor
