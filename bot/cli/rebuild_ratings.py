"""`factorline rebuild-ratings`."""

import argparse
import asyncio
import math
from functools import partial

import bot.app  # noqa: F401 - it registers the games
from bot.errors import DatabaseProblem
from bot.matches import ratings
from bot.people import preferences
from bot.settings import load_settings
from bot.store import jobs, open_database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Stop the bot first: each server is rebuilt in one transaction, which holds up its moves."


def run(arguments: argparse.Namespace) -> int:
    url = load_settings(with_token=False).database_url
    print(f"Rebuilt records and ratings from {asyncio.run(_rebuild(url))} matches.")
    return 0


async def _rebuild(url: str) -> int:
    database = await open_database(url)
    try:
        if await database.read(lambda db: jobs.count_overdue(db, jobs.JobKind.ERASE_USER, math.inf)):
            raise DatabaseProblem(
                "Someone's data is half erased. Let the bot run for a minute, then try again."
            )
        guilds = [None, *await database.read(preferences.known_servers)]
        return sum([await database.write(partial(ratings.rebuild, guild=guild)) for guild in guilds])
    finally:
        await database.close()
