"""Copies of a SQLite file: making one, and removing our own, since they keep what people erase later."""

import logging
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import DatabaseProblem
from bot.store.files import (
    OWNER_ONLY,
    check_integrity,
    create_privately,
    looking_into,
    open_file,
    open_gently,
    write_ahead_log,
)

log = logging.getLogger(__name__)

UPGRADE_COPY_SECONDS = 30 * 24 * 3600

_PARTIAL = ".partial-"
_PARTIAL_FOLDER = re.compile(rf"{re.escape(_PARTIAL)}[a-z0-9_]{{8}}")
_RUNNING = "running.lock"


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent, checked, private copy, even while a bot writes. It appears whole or not at all."""
    try:
        with (
            tempfile.TemporaryDirectory(prefix=_PARTIAL, dir=target.parent) as folder,
            FileLock(Path(folder, _RUNNING), mode=OWNER_ONLY),
        ):
            partial = Path(folder, "copy.db")
            create_privately(partial)
            with closing(open_gently(source)) as reader, closing(open_file(partial)) as writer:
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


def remove_half_copies(*folders: Path) -> None:
    """Those of a process that was killed. One that is being made holds its lock before it has any data."""
    for half in (each for folder in folders for each in folder.glob(f"{_PARTIAL}*")):
        if not _PARTIAL_FOLDER.fullmatch(half.name) or half.is_symlink() or not half.is_dir():
            continue
        try:
            if any(file.name != _RUNNING for file in half.iterdir()):
                with FileLock(half / _RUNNING, timeout=0, mode=OWNER_ONLY):
                    pass
                shutil.rmtree(half)
        except (Timeout, FileNotFoundError):
            continue
        except OSError as error:
            _ask_to_delete(half, error)


def upgrade_copy(database: Path, revision: str) -> Path:
    return database.with_name(f"{database.name}.before-upgrade-from-{revision}")


def upgrade_copies(database: Path) -> list[Path]:
    ours = re.compile(re.escape(upgrade_copy(database, "").name) + "[0-9]+")
    return [path for path in database.parent.glob("*.before-upgrade-from-*") if ours.fullmatch(path.name)]


def remove_old_upgrade_copies(database: Path, now: float) -> None:
    for copy in upgrade_copies(database):
        try:
            # A copy has a log only if the host has gone back to it, and runs a bot on it.
            if now - copy.stat().st_mtime >= UPGRADE_COPY_SECONDS and not write_ahead_log(copy).exists():
                copy.unlink()
                log.info("Deleted %s, which is kept for 30 days", copy)
        except FileNotFoundError:
            continue
        except OSError as error:
            _ask_to_delete(copy, error)


def _ask_to_delete(path: Path, error: OSError) -> None:
    log.warning("Can't delete %s (%s). It may hold erased data, so delete it yourself.", path, error.strerror)
