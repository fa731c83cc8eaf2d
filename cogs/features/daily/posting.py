"""Sends the daily puzzle's post. No interaction is at hand, so it takes the bot's own token."""

from functools import partial

from bot.client import Factorline
from bot.features.daily.model import Post, Puzzle
from bot.locales.languages import in_language
from bot.notices.courier import Undeliverable
from bot.store.schedule import Postponed
from cogs.features.daily.post import puzzle_post
from cogs.ui import place
from cogs.ui.outgoing import MAY_BE_THE_PICTURE, Code, Refused, compose
from cogs.ui.sending import Sender

_RATIONED_SECONDS = 600


async def show_puzzle(bot: Factorline, sender: Sender, post: Post, puzzle: Puzzle) -> int:
    channel, message = post.feed.channel, post.feed.message
    permissions = place.cached_permissions(bot, channel)
    abilities = place.Abilities.under(permissions, in_thread=False) if permissions else place.Abilities()
    if abilities.cannot_post_without:
        raise Undeliverable("a permission is missing", lacking=abilities.cannot_post_without)

    async def put(pictures: bool) -> int:
        with in_language(post.language):
            draw = partial(compose, bot, post.guild, puzzle_post(post, puzzle, pictures=pictures))
        if message is None:
            return await sender.post(channel, draw, ("puzzle", channel, post.day, post.feed.edited))
        await sender.edit(channel, message, partial(draw, editing=True))
        return message

    pictures = abilities.attach and post.guild not in bot.uploads_refused
    try:
        return await put(pictures)
    except Refused as refusal:
        if refusal.code == Code.TOO_OLD_TO_EDIT:
            raise Postponed(_RATIONED_SECONDS) from refusal
        if not (pictures and refusal.code in MAY_BE_THE_PICTURE):
            raise
    return await put(False)
