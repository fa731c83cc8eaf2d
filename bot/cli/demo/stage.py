"""Sets up the demo's server and players, and keeps it running in real time."""

import asyncio
import signal
from contextlib import suppress
from datetime import UTC, datetime

import simcord
from simcord import ChannelHandle, Env, MemberActor

from bot.app import App
from bot.cli.demo.preview import DemoPreview
from bot.client import Factorline
from bot.settings import Settings

PLAYERS = ("Player 1", "Player 2", "Player 3", "Player 4")
PULSE_SECONDS = 0.2
WELCOME = (
    "Welcome! Tap or type {play} to start a game or learn one.\n"
    "You are all four players here: switch between them at the top. Threads and DMs are up there too."
)


async def serve(settings: Settings, port: int) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    app = await App.open(settings)
    bot = Factorline(app)
    try:
        async with simcord.run(bot, shard_count=1, settle_timeout=120, check_errors=False) as env:
            _catch_up(env)
            channel, players = await furnish(env, bot)
            preview = DemoPreview(env, channel, players, port)
            async with preview:
                print(f"Open this in a browser, and type /play:\n  {preview.url}")
                print(
                    "Switch between the four players at the top of the page. Ctrl+C stops the demo.",
                    flush=True,
                )
                timekeeping = asyncio.create_task(bot.keep_time())
                while not stop.is_set():
                    await asyncio.sleep(PULSE_SECONDS)
                    _catch_up(env)
                    await preview.show_news()
                timekeeping.cancel()
                await app.scheduler.drain(1)
            # The preview's helper process has just been told to stop, and is reaped by this loop.
            await asyncio.sleep(PULSE_SECONDS)
    finally:
        await app.close()


async def furnish(env: Env, bot: Factorline) -> tuple[ChannelHandle, list[MemberActor]]:
    """The first player owns the server, so that `/server` can be tried."""
    env.backend.bot_user.name = "Factorline"
    users = [env.create_user(name) for name in PLAYERS]
    guild = env.create_guild("Factorline demo", owner=users[0])
    await env.settle()
    channel = guild.create_text_channel("games")
    players = [MemberActor(env, guild, users[0]), *map(guild.add_member, users[1:])]
    await env.settle()
    mentions = {command.name: command.mention for command in await bot.tree.fetch_commands()}
    await bot.get_partial_messageable(channel.id).send(WELCOME.format(play=mentions["play"]))
    return channel, players


def _catch_up(env: Env) -> None:
    """The simulator's clock stands still unless it is moved."""
    env.backend.advance_clock(max(0.0, (datetime.now(UTC) - env.now()).total_seconds()))
