"""Looks a database over without creating or changing it."""

import asyncio
import os
from pathlib import Path

from sqlalchemy import Connection, text

from bot.errors import DatabaseProblem
from bot.store.database import connect, explaining_faults
from bot.store.files import check_integrity, looking_into
from bot.store.schema import latest_revision, stored_revision
from bot.store.sqlite import require_recent_sqlite, sqlite_path


async def check_database(url: str) -> str:
    """A sentence on its state. Raises `DatabaseProblem` if the bot could not use it."""
    if path := await asyncio.to_thread(sqlite_path, url):
        require_recent_sqlite()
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
    folder = next(parent for parent in path.parents if os.path.exists(parent))
    if not folder.is_dir():
        raise DatabaseProblem(f"{folder} is a file, so it can't hold the database. Correct DATABASE_URL.")
    exists = os.path.exists(path)
    for place in (folder, path) if exists else (folder,):
        if not os.access(place, os.R_OK | os.W_OK):
            raise DatabaseProblem(f"This user can't write to {place}. Allow that, or change DATABASE_URL.")
    if not exists:
        return None
    with looking_into(path) as db:
        check_integrity(db, path)
        return stored_revision(db)


def _server_revision(db: Connection) -> str | None:
    revision = stored_revision(db)
    may_create = db.scalar(text("SELECT has_schema_privilege(current_schema(), 'CREATE')"))
    if revision != latest_revision() and not may_create:
        raise DatabaseProblem(
            "This user may not create tables there. Make it the owner: ALTER DATABASE <name> OWNER TO <user>."
        )
    return revision
