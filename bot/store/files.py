"""A SQLite database as a file: looking into it without changing it, and copying it."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from bot.errors import DatabaseProblem

_SQLITE_MARK = b"SQLite format 3\0"
_JOURNAL_MODE_BYTE, _ROLLBACK_JOURNAL = 18, 1


def write_ahead_log(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


@contextmanager
def looking_into(path: Path) -> Iterator[Connection]:
    """One unchanging view of an existing file, which stays as it is. Raises `DatabaseProblem`."""
    engine = create_engine("sqlite://", creator=lambda: _connect_gently(path), poolclass=NullPool)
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


def _connect_gently(path: Path) -> sqlite3.Connection:
    log = write_ahead_log(path)
    if log.exists():
        _refuse_foreign_log(path, log)
    # On closing, a writer would fold an existing log into the file, and a reader would leave a new one.
    mode = "ro" if log.exists() else "rw"
    return sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True, isolation_level=None)


def _refuse_foreign_log(path: Path, log: Path) -> None:
    """A backup never has a log, but SQLite would apply one that lies beside it, and so ruin it."""
    with path.open("rb") as file:
        header = file.read(_JOURNAL_MODE_BYTE + 1)
    if header.startswith(_SQLITE_MARK) and header[-1] == _ROLLBACK_JOURNAL:
        raise DatabaseProblem(
            f"{path} is a restored backup, but {log.name} beside it is from the database that it replaced. "
            f"Move {log.name} and {path.name}-shm away, then start again."
        )


def check_integrity(db: Connection, path: Path) -> None:
    verdict = db.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()
    if verdict != "ok":
        raise DatabaseProblem(f"{path} is damaged ({verdict.splitlines()[-1]}). Restore an earlier backup.")


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent, checked copy as one file, even while a bot writes. It appears whole or not at all.

    Only its owner may read it, since it holds players' data and hidden cards.
    """
    try:
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=target.parent) as folder:
            partial = Path(folder).absolute() / target.name
            partial.touch(mode=0o600)
            with closing(_connect_gently(source)) as reader, closing(sqlite3.connect(partial)) as writer:
                reader.backup(writer)
                writer.execute("PRAGMA journal_mode=DELETE")
            with looking_into(partial) as db:
                check_integrity(db, source)
            partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        raise DatabaseProblem(
            f"Can't copy the database to {target}: {getattr(error, 'strerror', error)}. "
            "Check that the folder exists, has room, and that this user may write there."
        ) from error
