"""What every message passes through on its way to Discord, and the ways in which Discord says no."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import IntEnum
from typing import Any, TypeGuard

import aiohttp
import discord

from bot.client import Factorline, requests
from bot.client.translator import COMMAND
from bot.errors import TryLater
from bot.locales import ENGLISH, current_language
from bot.matches.boards.failures import Obstacle, Undeliverable
from cogs.ui import fitting, names, phone
from cogs.ui.screen import Block, Grid, Screen, controls_under_text, lines, render

DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Discord refused a request, or the connection failed."""

_TEXT_LIMIT, _SCREEN_LIMIT = 2000, 4000
_IN_A_SUM = re.compile(r" (?<=[0-9?] )([×·÷:+−=]) (?=\**[0-9?])")
_UNBROKEN = "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}"
"""A sum that runs over the end of a line is hard to read."""

Payload = dict[str, Any]
"""Keyword arguments for one of discord.py's sends or edits."""


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_GUILD = 10004
    UNKNOWN_MEMBER = 10007
    UNKNOWN_USER = 10013
    UNKNOWN_WEBHOOK = 10015
    UNKNOWN_INTERACTION = 10062
    QUARANTINED = 20026
    TOO_OLD_TO_EDIT = requests.TOO_OLD_TO_EDIT
    OPENING_DMS_TOO_FAST = 40003
    SENDING_DISABLED = 40004
    TOO_LARGE = 40005
    ALREADY_ANSWERED = 40060
    TOO_MANY_FOLLOW_UPS = 40094
    MISSING_ACCESS = 50001
    CANNOT_MESSAGE_USER = 50007
    MISSING_PERMISSIONS = 50013
    BAD_TOKEN = 50027
    BAD_FORM = 50035
    NO_MUTUAL_SERVER = 50278
    HAS_THREAD = 160004
    THREAD_LOCKED = 160005
    AUTOMOD = 200000
    UPLOADS_LIMITED = 400001


MAY_BE_THE_PICTURE = (
    Code.UPLOADS_LIMITED,
    Code.TOO_LARGE,
    Code.BAD_FORM,
    Code.MISSING_PERMISSIONS,
    Code.MISSING_ACCESS,
    Code.AUTOMOD,
)
"""Refusals that a plainer message may get past."""

_OBSTACLES: dict[int, Obstacle] = {
    Code.UNKNOWN_CHANNEL: Obstacle.CHANNEL_GONE,
    Code.THREAD_LOCKED: Obstacle.THREAD_LOCKED,
    Code.UNKNOWN_GUILD: Obstacle.SHUT_OUT,
    Code.MISSING_ACCESS: Obstacle.SHUT_OUT,
    Code.CANNOT_MESSAGE_USER: Obstacle.DMS_CLOSED,
    Code.NO_MUTUAL_SERVER: Obstacle.DMS_CLOSED,
}
BOT_IS_RESTRAINED = (Code.OPENING_DMS_TOO_FAST, Code.SENDING_DISABLED, Code.QUARANTINED)
"""These pass, and say nothing of whoever the message was for."""


class Refused(Undeliverable):
    def __init__(self, code: int) -> None:
        super().__init__(f"Discord's error {code}", _OBSTACLES.get(code, Obstacle.OTHER))
        self.code = code


@contextmanager
def sorting_failures() -> Iterator[None]:
    """Raises `Refused`, or `TryLater` for a failure that may pass."""
    try:
        yield
    except DELIVERY_ERRORS as error:
        if isinstance(error, discord.HTTPException):
            passing = error.status >= 500 or error.status == 429 or error.code in BOT_IS_RESTRAINED
            if not passing or error.code == Code.TOO_OLD_TO_EDIT:
                raise Refused(error.code) from error
        raise TryLater from error


def only(*users: int) -> discord.AllowedMentions:
    """Spelled out in full, since discord.py does not add the client's default to every request."""
    pinged = [discord.Object(user) for user in users]
    return discord.AllowedMentions(everyone=False, users=pinged, roles=False, replied_user=False)


def _is_prose(block: Block) -> TypeGuard[str]:
    return isinstance(block, str) and not isinstance(block, Grid)


async def compose(
    bot: Factorline,
    guild: int | None,
    message: Screen | str,
    *,
    editing: bool = False,
    ping: Collection[int] = (),
    spelling_names: bool = True,
    plain: bool = False,
) -> Payload:
    """`guild` is the server whose nicknames it uses.

    A phone's notification shows only a `plain` message's text, so whatever pings is plain. It can have
    controls, but no picture. Any edit turns it into components, which is for good.
    """

    async def spell(texts: list[str], room: int, short: bool = False) -> list[str]:
        known = await bot.app.names.of(guild, names.mentioned(texts)) if spelling_names else {}
        fitted = fitting.within(names.spell_out(texts, known, ping, room, short), room)
        return tappable([_IN_A_SUM.sub(_UNBROKEN, text) for text in fitted], bot.command_ids, room)

    payload: Payload = {"allowed_mentions": only(*ping)}
    if isinstance(message, str):
        return payload | {"content": (await spell([message], _TEXT_LIMIT))[0]}
    if plain or ping:
        text = lines(*(block for block in message.blocks if isinstance(block, str)))
        (text,) = await spell([text], _TEXT_LIMIT)
        if (view := controls_under_text(message)).children:
            payload["view"] = view
        return payload | {"content": text, "suppress_embeds": True}
    room = _SCREEN_LIMIT - sum(len(block) for block in message.blocks if isinstance(block, Grid))
    spelled = iter(await spell(list(filter(_is_prose, message.blocks)), room, message.short_names))
    blocks = [next(spelled) if _is_prose(block) else block for block in message.blocks]
    payload["view"], files = render(replace(message, blocks=phone.fitted(message, blocks)))
    if editing:
        return payload | {"attachments": files, "content": None}
    return payload | ({"files": files} if files else {})


_NAMED = re.compile(r"(?<![`\\])`/([\w-]+(?: [^`\n]+)?)`(?!`)")
_CODE_BLOCK = "```"


def tappable(texts: Sequence[str], ids: Mapping[str, int], limit: int) -> list[str]:
    """`ids` has each command that can be run, by its full name. It changes nothing rather than overflow."""

    def mention(named: re.Match[str]) -> str:
        words = named[1].split(" ")
        for length in (3, 2, 1):
            name, rest = " ".join(words[:length]), " ".join(words[length:])
            if name in ids and rest and (spoken := current_language()) is not ENGLISH:
                # A mention always shows the English name, which would not go with translated options.
                return f"`/{' '.join(spoken.look_up(word, COMMAND) for word in name.split())} {rest}`"
            if name in ids:
                return f"</{name}:{ids[name]}>" + (f" `{rest}`" if rest else "")
        return named[0]

    changed = [text if _CODE_BLOCK in text else _NAMED.sub(mention, text) for text in texts]
    return changed if sum(map(len, changed)) <= limit else list(texts)
