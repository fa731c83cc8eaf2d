"""What `run` and `doctor` share: Discord's errors in words, and its daily limit on starts."""

import logging
import math
from dataclasses import dataclass

import aiohttp
import discord

from bot.clock import MINUTE
from bot.settings import Settings

DISCORD_ERRORS = (
    discord.LoginFailure,
    discord.ConnectionClosed,
    discord.GatewayNotFound,
    discord.HTTPException,
    aiohttp.ClientError,
    OSError,
)

SLOW_START_SECONDS = 3 * MINUTE
"""At this pace, half of a day's 1,000 starts last one shard a whole day."""
SPARE_STARTS = 20
"""Left for the reconnections of shards that are running."""

_WRONG_TOKEN, _WRONG_SHARDS = 4004, (4010, 4011)


@dataclass(frozen=True, slots=True)
class Fault:
    text: str
    lasting: bool
    """Starting again won't help until a setting is changed."""


@dataclass(frozen=True, slots=True)
class Delay:
    seconds: float
    reason: str


def quieten_discord() -> None:
    # At DEBUG, discord.py logs whole payloads, which hold tokens and secret cards.
    logging.getLogger("discord").setLevel(max(logging.INFO, logging.getLogger().level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def explain(error: BaseException) -> Fault:
    code = error.code if isinstance(error, discord.ConnectionClosed) else None
    if isinstance(error, discord.LoginFailure) or code == _WRONG_TOKEN:
        return Fault(
            "Discord refused DISCORD_TOKEN. Reset it on your application's Bot page and copy it again.", True
        )
    if code in _WRONG_SHARDS:
        return Fault("Discord refused these shards. Raise SHARD_COUNT, or delete it and SHARD_IDS.", True)
    if isinstance(error, discord.GatewayNotFound):
        error = error.__cause__ or error
    # Behind a proxy or in an outage, the error may be a whole web page.
    cause = str(error).partition("\n")[0][:200] or "no answer in time"
    return Fault(f"Can't reach Discord: {cause}. Check the network and try again.", False)


async def start_delay(client: discord.Client, settings: Settings) -> Delay | None:
    """Discord resets the token of a bot that starts its shards too often, as one in a crash loop would."""
    recommended, _, limit = await client.http.get_bot_gateway()
    needed = len(settings.shard_ids or range(settings.shard_count or recommended))
    enough = limit["remaining"] >= needed + SPARE_STARTS
    if enough and limit["remaining"] >= limit["total"] / 2:
        return None
    seconds = min(limit["reset_after"] / 1000, SLOW_START_SECONDS if enough else math.inf)
    return Delay(
        seconds,
        f"Only {limit['remaining']} of today's {limit['total']} starts are left, and Discord resets the "
        f"token when they run out, so the bot waits {math.ceil(seconds / MINUTE)} min before it connects. "
        "Look in the log for why it keeps restarting.",
    )
