"""`factorline demo`: the real bot and database behind simcord's browser preview, on loopback."""

import argparse
import asyncio
import logging
import signal
import sys
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from importlib.util import find_spec
from typing import Any

import discord

from bot.app import App
from bot.client import Factorline
from bot.settings import Settings

PLAYERS = ("Player 1", "Player 2", "Player 3", "Player 4")
PULSE_SECONDS = 0.2
WELCOME = (
    "Welcome! Type `/help` to learn the games, or `/lineoffour challenge` to start one. "
    "Use **Viewing as** at the top to switch players."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="the port to listen on (default: a free one)")
    parser.epilog = "The demo's games are kept in a temporary database, and end with it."


def run(arguments: argparse.Namespace) -> int:
    if find_spec("simcord") is None:
        print("The demo needs an extra. In the project's folder, run: pip install '.[demo]'", file=sys.stderr)
        return 2
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    # The simulator makes a client without intents, which discord.py warns about.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with tempfile.TemporaryDirectory(prefix="factorline-demo-") as folder:
        try:
            asyncio.run(_serve(Settings(database_url=f"sqlite:///{folder}/demo.db"), arguments.port))
        except (OSError, OverflowError, ValueError) as error:
            print(f"The demo can't start: {error}. Try another --port.", file=sys.stderr)
            return 1
    return 0


async def _serve(settings: Settings, port: int | None) -> None:
    import simcord

    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    app = await App.open(settings)
    bot = Factorline(app)
    try:
        async with simcord.run(bot, shard_count=1, settle_timeout=120, check_errors=False) as env:
            _catch_up(env)
            channel, players = _furnish(env)
            await env.settle()
            await bot.get_partial_messageable(channel.id).send(WELCOME)
            async with env.preview(channel, viewers=players, layout="channel", port=port) as preview:
                print(f"Open this in a browser, and type /help:\n  {preview.url}")
                print(
                    "Switch between the four players at the top of the page. Ctrl+C stops the demo.",
                    flush=True,
                )
                timekeeping = asyncio.create_task(bot.keep_time())
                await _mirror(env, preview, stop)
                timekeeping.cancel()
                await app.scheduler.drain(1)
            # The preview's helper process has just been told to stop, and is reaped by this loop.
            await asyncio.sleep(PULSE_SECONDS)
    finally:
        await app.close()


def _furnish(env: Any) -> tuple[Any, list[Any]]:
    """The first player owns the server, so that `/server` can be tried."""
    from simcord.actors import MemberActor

    env.backend.bot_user.name = "Factorline"
    users = [env.create_user(name) for name in PLAYERS]
    guild = env.create_guild("Factorline demo", owner=users[0])
    # The preview shows one channel, so games must stay out of threads.
    no_threads = {guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    channel = guild.create_text_channel("games", overwrites=no_threads)
    owner = MemberActor(env, guild, users[0])
    return channel, [owner, *map(guild.add_member, users[1:])]


def _catch_up(env: Any) -> None:
    """The simulator's clock stands still unless it is moved."""
    env.backend.advance_clock(max(0.0, (datetime.now(UTC) - env.now()).total_seconds()))


async def _mirror(env: Any, preview: Any, stop: asyncio.Event) -> None:
    """Shows what the bot sends on its own, which the preview would otherwise see only on a reload."""
    one_at_a_time, act = asyncio.Lock(), preview._action

    async def act_in_turn(*request: Any) -> Any:
        async with one_at_a_time:
            return await act(*request)

    # A click that overlapped a refresh would freeze the page, and simcord has no public way to queue them.
    preview._action = act_in_turn
    shown = len(env.http_requests)
    while not stop.is_set():
        await asyncio.sleep(PULSE_SECONDS)
        _catch_up(env)
        unseen = env.http_requests[shown:]
        shown += len(unseen)
        if any(request.path.startswith("/channels/") for request in unseen):
            async with one_at_a_time:
                await preview.refresh()
