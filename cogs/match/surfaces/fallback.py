"""Shows a board in full, and more plainly if Discord refuses that."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.client import Factorline
from bot.locales.languages import in_language
from bot.matches.snapshot import Snapshot
from cogs.match.screens.board import match_screen
from cogs.match.surfaces import receipts
from cogs.ui.outgoing import MAY_BE_THE_PICTURE, Code, Refused
from cogs.ui.place import Abilities
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)

Put = Callable[[Screen, bool], Awaitable[int]]
"""Takes a board, and whether to spell names out. Gives the message that shows it, or raises `Refused`."""


def _public_screen(snapshot: Snapshot, abilities: Abilities) -> Screen:
    with in_language(snapshot.match.language):
        return match_screen(snapshot, abilities)


async def show_somehow(bot: Factorline, snapshot: Snapshot, abilities: Abilities, put: Put) -> int:
    message = await _show(bot, snapshot, abilities, put)
    await receipts.sweep(bot, snapshot.match)
    return message


async def _show(bot: Factorline, snapshot: Snapshot, abilities: Abilities, put: Put) -> int:
    match = snapshot.match
    try:
        return await put(_public_screen(snapshot, abilities), True)
    except Refused as refusal:
        code, had_picture = refusal.code, abilities.pictures and match.options.style == "picture"
        if code not in MAY_BE_THE_PICTURE or not (had_picture or code == Code.AUTOMOD):
            raise
        log.warning("The board of match %d was refused, and is tried more plainly: %s", match.id, refusal)
    if code == Code.UPLOADS_LIMITED:
        bot.uploads_refused[match.location] = True
    # What we know of the permissions may be out of date, and AutoMod may dislike somebody's name.
    plain = replace(
        abilities, attach=abilities.attach and code != Code.MISSING_PERMISSIONS, uploads_refused=True
    )
    return await put(_public_screen(snapshot, plain), code != Code.AUTOMOD)
