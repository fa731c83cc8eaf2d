"""Which shards clash, and locks among the processes that share a SQLite file.

Those are in a folder beside it, such as `factorline.db.locks/`. The system frees them when their holder dies.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from bot.errors import DatabaseProblem
from bot.store.files import OWNER_ONLY, make_private


class Shard(NamedTuple):
    among: int
    """The number of shards, or 0 for a process that runs them all."""
    number: int

    def __str__(self) -> str:
        return f"shard {self.number} of {self.among}" if self.among else "all shards"


def shards_of(shard_count: int | None, shard_ids: Collection[int] | None) -> set[Shard]:
    return {Shard(shard_count, each) for each in shard_ids} if shard_count and shard_ids else {Shard(0, 0)}


def clash(mine: Collection[Shard], other: Shard) -> bool:
    """Shards of another count cut across these, whatever their numbers."""
    return any(shard == other or shard.among != other.among for shard in mine)


def _shard_named(name: str) -> Shard:
    found = re.fullmatch(r"shard-(\d+)-of-(\d+)", name)
    return Shard(int(found[2]), int(found[1])) if found else Shard(0, 0)


def lock_folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.locks")


def _folder(database: Path) -> Path:
    folder = lock_folder(database)
    database.parent.mkdir(0o700, parents=True, exist_ok=True)
    folder.mkdir(0o700, exist_ok=True)
    make_private(folder, *folder.iterdir())
    return folder


def turn_to_start(database: Path) -> FileLock:
    """Processes that start together take turns, however long the first one's upgrade lasts."""
    return FileLock(_folder(database) / "starting", mode=OWNER_ONLY)


@contextmanager
def hold_shards(
    database: Path, shard_count: int | None = None, shard_ids: Collection[int] | None = None
) -> Iterator[None]:
    """Keeps other processes off these shards, by default all of them. Raises `DatabaseProblem`."""
    wanted = shards_of(shard_count, shard_ids)
    with ExitStack() as held:
        try:
            folder = _folder(database)
            with turn_to_start(database):
                for path in sorted(folder.glob("*.lock")):
                    other = _shard_named(path.stem)
                    if clash(wanted, other) and _is_held(path):
                        raise ShardsInUse(database, other)
                for shard in wanted:
                    path = folder / f"{str(shard).replace(' ', '-')}.lock"
                    held.enter_context(FileLock(path, timeout=0, mode=OWNER_ONLY))
        except OSError as error:
            raise DatabaseProblem(
                f"Can't lock the database {database}: {error}. "
                "Check DATABASE_URL, and that this user may write there."
            ) from error
        yield


class ShardsInUse(DatabaseProblem):
    def __init__(self, database: Path | str, shards: Shard) -> None:
        super().__init__(
            f"Another Factorline is already running on {database}, with {shards}. Stop it first, "
            "or give all processes the same SHARD_COUNT and each its own SHARD_IDS."
        )


def _is_held(path: Path) -> bool:
    try:
        with FileLock(path, timeout=0, mode=OWNER_ONLY):
            return False
    except Timeout:
        return True
