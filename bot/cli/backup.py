"""`factorline backup`: a copy of the SQLite database as one file."""

import argparse
import os
from pathlib import Path

from bot.errors import DatabaseProblem
from bot.settings import load_settings
from bot.store.files import copy_sqlite, write_ahead_log
from bot.store.sqlite import sqlite_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to save the copy")
    parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")
    parser.epilog = (
        "To restore: stop the bot, move the database and its -wal and -shm files away, "
        "copy FILE into its place, and start the bot."
    )


def run(arguments: argparse.Namespace) -> int:
    source = sqlite_path(load_settings().database_url)
    if source is None:
        raise DatabaseProblem("This command is for SQLite. Back PostgreSQL up with pg_dump --format=custom.")
    if not os.path.isfile(source):
        raise DatabaseProblem(
            f"There is no database at {source}. Run this in the bot's folder, or set DATABASE_URL."
        )
    target = Path(os.path.realpath(arguments.file))
    _check_target(source, target, overwrite=arguments.overwrite)
    copy_sqlite(source, target)
    print(f"Copied {source} to {target} ({target.stat().st_size:,} bytes).")
    return 0


def _check_target(source: Path, target: Path, *, overwrite: bool) -> None:
    if os.path.exists(target) and not os.path.isfile(target):
        raise DatabaseProblem(f"{target} is a folder or a device. Name a file, such as backup.db.")
    own_files = [Path(f"{source}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]
    if target in own_files or os.path.exists(write_ahead_log(target)):
        raise DatabaseProblem(f"{target} belongs to a database in use. Choose another name.")
    if os.path.exists(target) and not overwrite:
        raise DatabaseProblem(f"{target} already exists. Choose another name, or add --overwrite.")
