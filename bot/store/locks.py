"""Locks among the processes that share a SQLite file. The system frees them when their holder dies."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import DatabaseProblem

_ALL_SHARDS = "all-shards"


def _folder(database: Path) -> Path:
    folder = database.with_name(f"{database.name}.locks")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def turn_to_start(database: Path) -> FileLock:
    """Processes that start together take turns, however long the first one's upgrade lasts."""
    return FileLock(_folder(database) / "starting")


@contextmanager
def hold_shards(
    database: Path, shard_count: int | None = None, shard_ids: Collection[int] | None = None
) -> Iterator[None]:
    """Keeps other processes off these shards, by default all of them. Raises `DatabaseProblem`."""
    wanted = {f"shard-{shard}-of-{shard_count}" for shard in shard_ids} if shard_ids else {_ALL_SHARDS}
    with ExitStack() as held:
        try:
            folder = _folder(database)
            with turn_to_start(database):
                for path in sorted(folder.glob("*.lock")):
                    # Shards of another count cut across these, whatever their numbers.
                    apart = shard_ids and path.stem.endswith(f"-of-{shard_count}") and path.stem not in wanted
                    if not apart and _is_held(path):
                        raise ShardsInUse(database, path.stem.replace("-", " "))
                for name in wanted:
                    held.enter_context(FileLock(folder / f"{name}.lock", timeout=0))
        except OSError as error:
            raise DatabaseProblem(
                f"Can't lock the database {database}: {error}. "
                "Check DATABASE_URL, and that this user may write there."
            ) from error
        yield


class ShardsInUse(DatabaseProblem):
    def __init__(self, database: Path, shards: str) -> None:
        super().__init__(
            f"Another Factorline is already running on {database}, with {shards}. Stop it first, "
            "or give all processes the same SHARD_COUNT and each its own SHARD_IDS."
        )


def _is_held(path: Path) -> bool:
    try:
        with FileLock(path, timeout=0):
            return False
    except Timeout:
        return True
