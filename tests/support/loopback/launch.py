"""Runs the bot against a stand-in: `python -m tests.support.loopback.launch <port> <arguments…>`.

Imports are inside the functions, so that `main` can hold off the garbage collector before they run.
"""

import gc
import os
import sys


def point_at_loopback(port):
    """Sends all of discord.py's traffic to this port. The stand-in's own answers name only itself."""
    import discord
    from yarl import URL

    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}/gateway")
    for module in (discord.http, discord.webhook.async_, discord.webhook.sync):
        if URL(module.Route("GET", "/").url).host != "127.0.0.1":
            raise SystemExit(f"{module.__name__} does not point at loopback, so the bot was not started")
    discord.Client.before_identify_hook = _identify_at_once


async def _identify_at_once(client, shard_id, *, initial=False):
    """Only the real gateway needs five seconds between shards."""


def _share_the_clock():
    """Must come before the bot's other modules are imported, since they bind `system_clock` by name."""
    from datetime import UTC, datetime

    import discord

    import bot.clock
    from tests.support.loopback.clock import VARIABLE, SharedClock

    clock = bot.clock.system_clock = SharedClock(os.environ[VARIABLE])
    discord.utils.utcnow = lambda: datetime.fromtimestamp(clock(), UTC)


def _skip_warming_up():
    """It takes as long as the rest of a start. The first board and move then do what they need of it."""
    from bot.matches.game.registry import GAMES

    async def nothing(workers):
        pass

    for game in GAMES.values():
        if game.artist:
            game.artist.warm_up = lambda: None
        if game.computer:
            game.computer.warm_up = nothing


def main():
    if in_haste := os.environ.get("WARM_UP") == "no":
        # Imports leave little garbage. The bot sets its own threshold once it has logged in.
        gc.set_threshold(1_000_000)
    point_at_loopback(int(sys.argv[1]))
    _share_the_clock()
    if in_haste:
        _skip_warming_up()
    from bot.cli import main as factorline

    return factorline(sys.argv[2:])


if __name__ == "__main__":
    sys.exit(main())
