"""What `run` and `doctor` share: Discord's errors in words, its daily limit on starts, and stopping."""

import asyncio
import logging
import math
import signal
import socket
import ssl
from dataclasses import dataclass
from http import HTTPStatus

import aiohttp
import discord

from bot.clock import MINUTE
from bot.settings import Settings

DISCORD_ERRORS = (
    discord.LoginFailure,
    discord.ConnectionClosed,
    discord.GatewayNotFound,
    discord.HTTPException,
    discord.PrivilegedIntentsRequired,
    discord.RateLimited,
    aiohttp.ClientError,
    OSError,
)

SLOW_START_SECONDS = 3 * MINUTE
"""At this pace, half of a day's 1,000 starts last one shard a whole day."""
SPARE_STARTS = 20
"""Left for the reconnections of shards that are running."""

_WRONG_TOKEN, _WRONG_SHARDS, _WRONG_VERSION_OR_INTENTS = 4004, (4010, 4011), (4012, 4013, 4014)
_TOO_MANY_NEW_COMMANDS = 30034
_CERTIFICATE_DATES = (9, 10)
"""OpenSSL's codes for 'not yet valid' and 'expired'."""
_UPDATE = "Install the newest Factorline, and report this if it happens again."


@dataclass(frozen=True, slots=True)
class Fault:
    text: str
    lasting: bool
    """Starting again won't help until the host changes something."""


@dataclass(frozen=True, slots=True)
class Delay:
    seconds: float
    reason: str


def quieten_discord() -> None:
    # At DEBUG, discord.py logs whole payloads, which hold tokens and secret cards.
    logging.getLogger("discord").setLevel(max(logging.INFO, logging.getLogger().level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


_REFUSED_TOKEN = Fault(
    "Discord refused DISCORD_TOKEN. Reset it on your application's Bot page and copy it again.", True
)


def explain(error: BaseException) -> Fault:
    match error:
        case discord.GatewayNotFound(__cause__=BaseException() as cause):
            return explain(cause)
        case discord.LoginFailure() | discord.HTTPException(status=HTTPStatus.UNAUTHORIZED):
            return _REFUSED_TOKEN
        case discord.ConnectionClosed():
            return _closed(error.code)
        case discord.PrivilegedIntentsRequired():
            return Fault(f"Discord refused the bot's intents. {_UPDATE}", True)
        case discord.RateLimited() | discord.HTTPException(status=HTTPStatus.TOO_MANY_REQUESTS):
            return Fault(
                f"Discord is limiting this bot or its address: {_brief(error)}. Wait, and look for other "
                "bots that share the address.",
                False,
            )
        case discord.HTTPException():
            return _refused(error)
        case aiohttp.ClientConnectorCertificateError():
            return _untrusted(error.certificate_error)
        case ssl.SSLCertVerificationError():
            return _untrusted(error)
        case ssl.SSLError():
            return Fault(
                f"TLS with Discord failed: {_brief(error)}. Look for a proxy, a firewall or an antivirus "
                "program that interferes with HTTPS.",
                False,
            )
        case aiohttp.ClientError() | ConnectionError() | TimeoutError() | socket.gaierror():
            return Fault(f"Can't reach Discord: {_brief(error)}. Check the network and try again.", False)
    return Fault(f"The bot can't go on: {_brief(error)}.", False)


def _brief(error: BaseException) -> str:
    # Behind a proxy or in an outage, the error may be a whole web page.
    return str(error).partition("\n")[0][:200].rstrip(". ") or "no answer in time"


def _closed(code: int) -> Fault:
    if code == _WRONG_TOKEN:
        return _REFUSED_TOKEN
    if code in _WRONG_SHARDS:
        return Fault("Discord refused these shards. Raise SHARD_COUNT, or delete it and SHARD_IDS.", True)
    if code in _WRONG_VERSION_OR_INTENTS:
        return Fault(f"Discord refused the bot's gateway version or intents (code {code}). {_UPDATE}", True)
    return Fault(f"The connection to Discord was closed (code {code}). Start the bot again.", False)


def _refused(error: discord.HTTPException) -> Fault:
    if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Fault(f"Discord is having trouble: {_brief(error)}. Try again later.", False)
    if error.code == _TOO_MANY_NEW_COMMANDS:
        return Fault("Discord allows no more new slash commands today. Try again tomorrow.", False)
    if not error.code:
        # Discord's own refusals carry a code, and a block on the way to it may be lifted.
        return Fault(
            f"A request to Discord was blocked: {_brief(error)}. Look for a proxy or a web filter, or a "
            "ban on this machine's address.",
            False,
        )
    # The later lines name each command and field at fault.
    details = " ".join(str(error).split())[:1000].rstrip(".")
    about_commands = str(getattr(error.response, "url", "")).endswith("/commands")
    if about_commands or isinstance(error, discord.app_commands.CommandSyncFailure):
        return Fault(f"Discord rejected the bot's slash commands: {details}. {_UPDATE}", True)
    return Fault(f"Discord refused a request: {details}. Run 'factorline doctor'.", True)


def _untrusted(error: Exception) -> Fault:
    reason = getattr(error, "verify_message", None) or _brief(error)
    failed = f"TLS with Discord failed, because its certificate can't be verified: {reason}."
    if getattr(error, "verify_code", None) in _CERTIFICATE_DATES:
        # A machine without a clock battery starts with the wrong date, and soon learns the right one.
        return Fault(f"{failed} Check this machine's clock, and update its root certificates.", False)
    return Fault(
        f"{failed} Install the root certificates: the ca-certificates package on Linux, or Python's "
        "'Install Certificates.command' on macOS. If a proxy inspects HTTPS here, set SSL_CERT_FILE in "
        "the environment to the file of its certificate.",
        True,
    )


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


def stop_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:
            # Windows' event loop takes no signal handlers.
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
