"""`factorline run`: the bot itself."""

import argparse
import asyncio
import logging
import signal
import sys
from contextlib import suppress

import aiohttp
import discord

from bot.app import App
from bot.cli import TOKEN_STEPS
from bot.client import Factorline
from bot.errors import DatabaseProblem
from bot.settings import Settings, load_settings

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment and from .env in this folder."


def run(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    if settings.token is None:
        print(f"DISCORD_TOKEN is not set. {TOKEN_STEPS}", file=sys.stderr)
        return 2
    logging.basicConfig(level=settings.log_level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # At DEBUG, discord.py logs whole payloads, which hold tokens and secret cards.
    logging.getLogger("discord").setLevel(max(logging.INFO, logging.getLogger().level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        asyncio.run(_serve(settings, settings.token))
    except discord.LoginFailure:
        log.error("Discord refused DISCORD_TOKEN. Reset it on your application's Bot page and copy it again.")
    except DatabaseProblem as error:
        log.error("%s", error)
    except (aiohttp.ClientError, discord.HTTPException, OSError) as error:
        log.error("Can't reach Discord: %s. Check the network and start again.", error)
    else:
        return 0
    return 1


async def _serve(settings: Settings, token: str) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    app = await App.open(settings)
    log.info("Database: %s", app.database.description)
    try:
        async with Factorline(app) as bot:
            await bot.login(token)
            log.info("Invite the bot to a server: %s", bot.invite_link)
            await _until_stopped(bot, stop)
    finally:
        await app.close()
    log.info("Stopped")


async def _until_stopped(bot: Factorline, stop: asyncio.Event) -> None:
    connection, timekeeping = asyncio.create_task(bot.connect()), asyncio.create_task(bot.keep_time())
    stopping = asyncio.create_task(stop.wait())
    done, _ = await asyncio.wait((connection, timekeeping, stopping), return_when=asyncio.FIRST_COMPLETED)
    for task in (timekeeping, stopping):
        task.cancel()
    await asyncio.wait((timekeeping, stopping))
    await bot.wind_down()
    connection.cancel()
    for ended in done:
        ended.result()
