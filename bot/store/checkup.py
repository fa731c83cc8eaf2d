"""Looks a database over without creating or changing it."""

import asyncio
import os
import tempfile
from pathlib import Path

from sqlalchemy import Connection, text

from bot.errors import DatabaseProblem
from bot.store.database import connect, explaining_faults, open_database
from bot.store.files import check_integrity, files_of, looking_into
from bot.store.locks import hold_shards, lock_folder
from bot.store.postgres_copies import require_right_to_copy
from bot.store.schema import latest_revision, stored_revision
from bot.store.sqlite import require_recent_sqlite, sqlite_path


async def check_database(url: str) -> str:
    """A sentence on its state. Raises `DatabaseProblem` if the bot could not use it."""
    if path := await asyncio.to_thread(sqlite_path, url):
        return await asyncio.to_thread(lambda: f"{path} {_state(_file_revision(path))}")
    server = connect(url)
    try:
        with explaining_faults(server):
            return f"{server.description} {_state(await server.read(_server_revision))}"
    finally:
        await server.close()


def _state(revision: str | None) -> str:
    if revision is None:
        return "is new, and will be set up when the bot starts."
    if revision == latest_revision():
        return "is up to date."
    return "is from an older release, and will be upgraded when the bot starts."


def _file_revision(path: Path) -> str | None:
    require_recent_sqlite()
    folder = next(parent for parent in path.parents if os.path.exists(parent))
    if not folder.is_dir():
        raise DatabaseProblem(f"{folder} is a file, so it can't hold the database. Correct DATABASE_URL.")
    for place in (folder, *files_of(path), lock_folder(path)):
        if os.path.exists(place) and not os.access(place, os.R_OK | os.W_OK):
            raise DatabaseProblem(f"This user can't write to {place}. Allow that, or change DATABASE_URL.")
    revision = None
    if os.path.lexists(path):
        with looking_into(path) as db:
            check_integrity(db, path)
            revision = stored_revision(db)
    try:
        with tempfile.TemporaryDirectory(prefix=".doctor-", dir=folder) as scratch:
            asyncio.run(_rehearse(Path(scratch, path.name)))
    except Exception as error:
        cause = error.__cause__ or error
        raise DatabaseProblem(
            f"The bot can't start on {path}. A trial beside it failed: {getattr(cause, 'orig', cause)}. "
            "Check that the disk is local and has room, and that Factorline is up to date."
        ) from error
    return revision


async def _rehearse(throwaway: Path) -> None:
    """Starts as `run` does."""
    with hold_shards(throwaway):
        database = await open_database(f"sqlite:///{throwaway}")
        try:
            await database.write(stored_revision)
            await database.read(stored_revision)
        finally:
            await database.close()


def _server_revision(db: Connection) -> str | None:
    revision = stored_revision(db)
    may_create = db.scalar(text("SELECT has_schema_privilege(current_schema(), 'CREATE')"))
    if revision != latest_revision() and not may_create:
        raise DatabaseProblem(
            "This user may not create tables there. Make it the owner: ALTER DATABASE <name> OWNER TO <user>."
        )
    if revision not in (None, latest_revision()):
        require_right_to_copy(db)
    return revision
