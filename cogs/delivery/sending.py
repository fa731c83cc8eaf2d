"""Requests that the bot makes on its own: paced, and with Discord's failures sorted into two kinds."""

import hashlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum

import discord

from bot.client import Factorline
from bot.jobs.schedule import TryLater
from cogs.ui.replies import DELIVERY_ERRORS


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_USER = 10013
    TOO_OLD_TO_EDIT = 30046
    OPENING_DMS_TOO_FAST = 40003
    MISSING_PERMISSIONS = 50013
    THREAD_ARCHIVED = 50083
    HAS_THREAD = 160004
    THREAD_LOCKED = 160005


class Refused(Exception):
    """Discord said no, and would say so again. Retrying such requests can get an address banned."""

    def __init__(self, code: int) -> None:
        super().__init__(f"Discord's error {code}")
        self.code = code


@asynccontextmanager
async def request(bot: Factorline) -> AsyncIterator[None]:
    """Wraps one request. Raises `Refused`, or `TryLater` for a failure that may pass."""
    await bot.app.pacer.wait()
    try:
        yield
    except DELIVERY_ERRORS as error:
        if isinstance(error, discord.HTTPException):
            passing = error.status >= 500 or error.status == 429 or error.code == Code.OPENING_DMS_TOO_FAST
            if not passing or error.code == Code.TOO_OLD_TO_EDIT:
                raise Refused(error.code) from error
        raise TryLater from error


def nonce(*identity: object) -> str:
    """The same for every attempt at one message, so that Discord drops a repeat after a crash."""
    return hashlib.blake2b(repr(identity).encode(), digest_size=12).hexdigest()
