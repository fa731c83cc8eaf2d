"""`factorline backup`: a copy of the SQLite database as one file."""

import argparse
import os
from contextlib import suppress
from pathlib import Path

from bot.errors import DatabaseProblem
from bot.settings import load_settings
from bot.store.copies import copy_sqlite, remove_half_copies
from bot.store.files import files_of, write_ahead_log
from bot.store.sqlite import full_path, sqlite_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="where to save the copy. Its folder is made if need be.")
    parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")
    parser.epilog = (
        "To restore: stop the bot, move the database and its -wal and -shm files away, "
        "copy FILE into its place, and start the bot."
    )


def run(arguments: argparse.Namespace) -> int:
    source = sqlite_path(load_settings(with_token=False).database_url)
    if source is None:
        raise DatabaseProblem("This command is for SQLite. Back PostgreSQL up with pg_dump --format=custom.")
    if not os.path.isfile(source):
        raise DatabaseProblem(
            f"There is no database at {source}. Run this in the bot's folder, or set DATABASE_URL."
        )
    target = full_path(arguments.file)
    if not os.path.basename(arguments.file):
        raise DatabaseProblem(f"{arguments.file} is a folder. Name a file, such as backups/monday.db.")
    _check_target(source, target, overwrite=arguments.overwrite)
    # Only the last folder, as more that are missing suggest a disk that isn't mounted. The copy says why not.
    with suppress(OSError):
        target.parent.mkdir(0o700, exist_ok=True)
        remove_half_copies(target.parent)
    copy_sqlite(source, target)
    print(f"Copied {source} to {target} ({target.stat().st_size:,} bytes).")
    return 0


def _check_target(source: Path, target: Path, *, overwrite: bool) -> None:
    if os.path.exists(target) and not os.path.isfile(target):
        raise DatabaseProblem(f"{target} is a folder or a device. Name a file, such as backup.db.")
    if target in files_of(source) or os.path.exists(write_ahead_log(target)):
        raise DatabaseProblem(f"{target} belongs to a database in use. Choose another name.")
    if os.path.exists(target) and not overwrite:
        raise DatabaseProblem(f"{target} already exists. Choose another name, or add --overwrite.")
