"""`factorline demo`: the real bot and database behind simcord's browser preview, on loopback."""

import argparse
import asyncio
import logging
import sys
import tempfile
from importlib.util import find_spec

import discord

from bot.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="the port to listen on (default: a free one)")
    parser.epilog = "The demo's games are kept in a temporary database, and end with it."


def run(arguments: argparse.Namespace) -> int:
    if find_spec("simcord") is None:
        print("The demo needs an extra. In the project's folder, run: pip install '.[demo]'", file=sys.stderr)
        return 2
    from simcord import SetupError

    from bot.cli.demo.stage import serve

    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    # The simulator makes a client without intents, which discord.py warns about.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with tempfile.TemporaryDirectory(prefix="factorline-demo-") as folder:
        try:
            asyncio.run(serve(Settings(database_url=f"sqlite:///{folder}/demo.db"), arguments.port or 0))
        except (OSError, OverflowError, SetupError) as error:
            print(f"The demo can't start: {str(error).rstrip('.')}. Try another --port.", file=sys.stderr)
            return 1
    return 0
