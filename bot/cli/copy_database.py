"""`factorline copy-database`: from SQLite to PostgreSQL."""

import argparse
import asyncio
import os
import time

from bot.errors import DatabaseProblem
from bot.settings import read_database_url
from bot.settings.envfile import Entry
from bot.store.sqlite import sqlite_path
from bot.store.transfer import transfer

REPORT_SECONDS = 2.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FROM", help="a SQLite file, as a path or as sqlite:///path")
    parser.add_argument("target", metavar="TO", help="an empty database, as postgresql://user@host/name")
    parser.epilog = "Stop the bot first. The password may be in the URL, in PGPASSWORD or in ~/.pgpass."


def run(arguments: argparse.Namespace) -> int:
    source, target = sqlite_path(_url("FROM", arguments.source)), _url("TO", arguments.target)
    if source is None or sqlite_path(target):
        raise DatabaseProblem(
            "This copies from SQLite to PostgreSQL. Write it as: "
            "factorline copy-database factorline.db postgresql://user@host/name"
        )
    if not os.path.isfile(source):
        raise DatabaseProblem(f"There is no database at {source}. Name the file that the bot logs at start.")
    rows = asyncio.run(transfer(source, target, _Report()))
    print(f"Copied and checked {rows:,} rows. Set DATABASE_URL to the new database, and start the bot.")
    return 0


def _url(name: str, given: str) -> str:
    return read_database_url(Entry(name, given if "://" in given else f"sqlite:///{given}", "copy-database"))


class _Report:
    def __init__(self) -> None:
        self._last = time.monotonic()

    def __call__(self, step: str, total: int, done: int) -> None:
        if done == total or time.monotonic() - self._last >= REPORT_SECONDS:
            self._last = time.monotonic()
            print(f"{step}: {done:,} of {total:,} rows", flush=True)
