"""A SQLite database as a file: opening it, keeping it private, and looking into it without changing it."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from bot.errors import DatabaseProblem
from bot.store.sqlite_thread import TidyConnection

log = logging.getLogger(__name__)

OWNER_ONLY = 0o600
"""The files hold players' data and hidden cards."""

_OTHERS = 0o077
_SQLITE_MARK = b"SQLite format 3\0"
_JOURNAL_MODE_BYTE, _ROLLBACK_JOURNAL = 18, 1


def write_ahead_log(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def files_of(path: Path) -> list[Path]:
    """The database and those that SQLite may keep beside it."""
    return [Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]


def create_privately(path: Path) -> None:
    """SQLite gives the files beside a database the same permissions."""
    # Opening and closing an existing file would drop this process's locks on it.
    with suppress(FileExistsError):
        path.touch(OWNER_ONLY, exist_ok=False)


def make_private(*paths: Path) -> None:
    """Takes away all rights but the owner's, from those that exist."""
    for path in paths:
        try:
            if (path.is_file() or path.is_dir()) and (mode := path.stat().st_mode) & _OTHERS:
                path.chmod(mode & ~_OTHERS)
        except FileNotFoundError:
            continue
        except OSError as error:
            log.warning("Other users may read %s (%s). Make the bot's user its owner.", path, error.strerror)


def open_file(path: Path, mode: str = "rw", *, lock_seconds: float = 5.0) -> sqlite3.Connection:
    """The one way to connect, for the bot and its commands alike. It never creates the file."""
    connection = sqlite3.connect(
        # `as_uri` would give a Windows share a host, which SQLite refuses.
        f"file:{quote(os.fsencode(path), safe='')}?mode={mode}",
        uri=True,
        timeout=lock_seconds,
        isolation_level=None,
        check_same_thread=False,
        factory=TidyConnection,
    )
    try:
        connection.execute("PRAGMA synchronous=FULL")
        # Erased data must not linger in free pages.
        connection.execute("PRAGMA secure_delete=ON")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


@contextmanager
def looking_into(path: Path) -> Iterator[Connection]:
    """One unchanging view of an existing file, which stays as it is. Raises `DatabaseProblem`."""
    engine = create_engine("sqlite://", creator=lambda: open_gently(path), poolclass=NullPool)
    try:
        db = engine.connect()
    except (DBAPIError, OSError) as error:
        raise _unreadable(path, error) from error
    with db:
        try:
            db.exec_driver_sql("BEGIN")
            yield db
        except DBAPIError as error:
            if isinstance(error.orig, sqlite3.Error):
                raise _unreadable(path, error) from error
            raise


def _unreadable(path: Path, error: Exception) -> DatabaseProblem:
    return DatabaseProblem(
        f"Can't read the database {path}: {getattr(error, 'orig', error)}. "
        "Check the path and that this user may write there. If the file is damaged, restore a backup."
    )


def open_gently(path: Path) -> sqlite3.Connection:
    wal = write_ahead_log(path)
    if wal.exists():
        _refuse_foreign_log(path, wal)
    # On closing, a writer would fold an existing log into the file, and a reader would leave a new one.
    return open_file(path, "ro" if wal.exists() else "rw")


def _refuse_foreign_log(path: Path, wal: Path) -> None:
    """A backup never has a log, but SQLite would apply one that lies beside it, and so ruin it."""
    with path.open("rb") as file:
        header = file.read(_JOURNAL_MODE_BYTE + 1)
    if header.startswith(_SQLITE_MARK) and header[-1] == _ROLLBACK_JOURNAL:
        raise DatabaseProblem(
            f"{path} is a restored backup, but {wal.name} beside it is from the database that it replaced. "
            f"Move {wal.name} and {path.name}-shm away, then start again."
        )


def check_integrity(db: Connection, path: Path) -> None:
    verdict = db.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()
    if verdict != "ok":
        raise DatabaseProblem(f"{path} is damaged ({verdict.splitlines()[-1]}). Restore an earlier backup.")
