"""Copies a whole SQLite database into an empty PostgreSQL one.

It refuses a source that a bot is running on, and a target with any rows or with another program's tables.
Each table is read back, to compare checksums.
"""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Row, Table, func, insert, inspect, literal, select, text

from bot.errors import DatabaseProblem
from bot.store.database import explaining_faults
from bot.store.files import looking_into
from bot.store.locks import ShardsInUse, hold_shards
from bot.store.postgres import PostgreSQL
from bot.store.schema import latest_revision, migrate, stored_revision, take_turn
from bot.store.tables import metadata

BATCH_ROWS = 1000

Progress = Callable[[str, int, int], None]
"""Takes what is being done, the rows in all and the rows done."""


async def transfer(source: Path, target_url: str, progress: Progress) -> int:
    """One transaction, so a failure leaves the target as it was. Gives the number of rows."""
    target = PostgreSQL(target_url)
    try:
        with hold_shards(source), looking_into(source) as origin, explaining_faults(target):
            _require_current(origin, source)
            return await target.write_patiently(partial(_fill, origin, progress))
    except ShardsInUse:
        raise DatabaseProblem(
            f"Factorline is running on {source}, and its next moves would be left behind. Stop it first."
        ) from None
    finally:
        await target.close()


def _require_current(origin: Connection, source: Path) -> None:
    revision = stored_revision(origin)
    if revision is None:
        raise DatabaseProblem(
            f"{source} is not a Factorline database. Name the file that the bot logs at start."
        )
    if revision != latest_revision():
        raise DatabaseProblem(
            f"{source} is from an older Factorline. Start the bot on it once, then copy it."
        )


def _fill(origin: Connection, progress: Progress, db: Connection) -> int:
    take_turn(db)
    _require_empty(db)
    migrate(db)
    return sum(_copy_table(origin, db, table, progress) for table in metadata.sorted_tables)


def _require_empty(db: Connection) -> None:
    for name in sorted(set(inspect(db).get_table_names()) - {"alembic_version"}):
        ours = metadata.tables.get(name)
        if ours is None or db.scalar(select(literal(1)).select_from(ours).limit(1)):
            raise DatabaseProblem(
                f"The target isn't empty: see its table {name}. Nothing was copied. "
                "Create a new database, and copy into that."
            )


def _copy_table(origin: Connection, db: Connection, table: Table, progress: Progress) -> int:
    total = origin.scalar(select(func.count()).select_from(table)) or 0
    sent = stored = 0
    for rows in _batches(origin, table, partial(progress, f"Copying {table.name}", total)):
        db.execute(insert(table), [row._asdict() for row in rows])
        sent += _checksum(rows)
    for rows in _batches(db, table, partial(progress, f"Checking {table.name}", total)):
        stored += _checksum(rows)
    if stored != sent:
        raise DatabaseProblem(
            f"The copy of {table.name} differs from the original, so nothing was kept. "
            "Run factorline doctor on the SQLite database, and copy into a newly created one."
        )
    db.execute(text(f"ANALYZE {table.name}"))
    return total


def _batches(db: Connection, table: Table, report: Callable[[int], None]) -> Iterator[Sequence[Row[Any]]]:
    done = 0
    for rows in db.execute(select(table).execution_options(yield_per=BATCH_ROWS)).partitions():
        yield rows
        done += len(rows)
        report(done)


def _checksum(rows: Sequence[Row[Any]]) -> int:
    """A sum, because the two databases give their rows in different orders."""
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)
