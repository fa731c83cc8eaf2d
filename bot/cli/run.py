"""`factorline run`: the bot itself."""

import argparse
import asyncio
import gc
import logging
import sys
from contextlib import AsyncExitStack, nullcontext

from bot.app import App
from bot.cli import TOKEN_STEPS
from bot.cli.connection import DISCORD_ERRORS, explain, quieten_discord, start_delay, stop_signal
from bot.cli.heap import keep_trimming, share_one_heap
from bot.client import Factorline, invite_link
from bot.errors import DatabaseProblem
from bot.matches.game.registry import GAMES
from bot.settings import Settings, load_settings
from bot.store.locks import hold_shards
from bot.store.sqlite import sqlite_path

log = logging.getLogger(__name__)

MAY_PASS, NEEDS_MENDING = 1, 2
"""Exit codes. A supervisor should start the bot again only after the first."""
YOUNG_OBJECTS = 20_000
"""How many pile up before a search for garbage. At Python's 700, each answer in flight is searched again."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment and from .env in this folder."


def run(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    if settings.token is None:
        print(f"DISCORD_TOKEN is not set. {TOKEN_STEPS}", file=sys.stderr)
        return NEEDS_MENDING
    logging.basicConfig(level=settings.log_level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    quieten_discord()
    share_one_heap()
    # At DEBUG it writes two lines for every transaction.
    logging.getLogger("aiosqlite").setLevel(logging.INFO)
    path = sqlite_path(settings.database_url)
    try:
        with hold_shards(path, settings.shard_count, settings.shard_ids) if path else nullcontext():
            asyncio.run(_serve(settings, settings.token, on_sqlite=path is not None))
    except DatabaseProblem as error:
        log.error("%s", error)
        return MAY_PASS
    except DISCORD_ERRORS as error:
        fault = explain(error)
        log.error("%s", fault.text)
        return NEEDS_MENDING if fault.lasting else MAY_PASS
    log.info("Stopped")
    return 0


async def _serve(settings: Settings, token: str, *, on_sqlite: bool) -> None:
    async with AsyncExitStack() as stack:
        watchers = [] if on_sqlite else [await _hold_server_shards(settings, stack)]
        app = await App.open(settings)
        stack.push_async_callback(app.close)
        log.info("Database: %s", app.database.description)
        bot = await stack.enter_async_context(await _new_bot(app, stack))
        await _until_stopped(bot, token, *watchers, asyncio.create_task(keep_trimming()))


async def _hold_server_shards(settings: Settings, stack: AsyncExitStack) -> asyncio.Task[None]:
    """Gives a task that fails if another process ever takes them."""
    from bot.store.postgres_shards import holding_shards

    shards = holding_shards(settings.database_url, settings.shard_count, settings.shard_ids)
    return await stack.enter_async_context(shards)


async def _new_bot(app: App, stack: AsyncExitStack) -> Factorline:
    if app.settings.monitor_port is None:
        return Factorline(app)
    from bot.cli.monitor import Monitor

    monitor = Monitor(app)
    bot = Factorline(app, monitor.http_trace)
    bot.add_listener(monitor.on_interaction)
    await stack.enter_async_context(monitor.listening(bot.faults))
    return bot


async def _connect(bot: Factorline, token: str) -> None:
    await bot.login(token)
    for artist in filter(None, (game.artist for game in GAMES.values())):
        artist.warm_up()
    # What is loaded by now stays for good, and searching it for garbage would stall every answer.
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, 1)
    assert bot.application_id is not None
    log.info("Invite the bot to a server: %s", invite_link(bot.application_id))
    if delay := await start_delay(bot, bot.app.settings):
        log.warning("%s", delay.reason)
        await asyncio.sleep(delay.seconds)
    await bot.connect()


async def _until_stopped(bot: Factorline, token: str, *watchers: asyncio.Task[None]) -> None:
    stopping = asyncio.create_task(stop_signal().wait())
    connection, timekeeping = asyncio.create_task(_connect(bot, token)), asyncio.create_task(bot.keep_time())
    tasks = (connection, timekeeping, stopping, *watchers)
    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    await bot.wind_down()
    for ended in done:
        ended.result()
