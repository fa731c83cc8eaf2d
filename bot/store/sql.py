"""Small tools that the queries share."""

from collections.abc import Mapping
from random import Random
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, func, select
from sqlalchemy.dialects import postgresql, sqlite


def encode(body: object) -> str:
    return msgspec.json.encode(body).decode()


def insertion(db: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can take an ON CONFLICT clause."""
    return sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)


def upsert(
    db: Connection, table: Table, row: Mapping[str, Any], changes: Mapping[str, Any] | None = None
) -> None:
    """Inserts the row. If its key exists, makes `changes` to that row instead, or else replaces it."""
    statement = insertion(db, table).values(dict(row))
    changes = row if changes is None else changes
    if changes:
        db.execute(statement.on_conflict_do_update(index_elements=table.primary_key, set_=dict(changes)))
    else:
        db.execute(statement.on_conflict_do_nothing())


def first_id_at(moment: float) -> int:
    return int(moment * 1000) << 12


def new_id(db: Connection, table: Table, now: float, rng: Random) -> int:
    """Rises with time, so that a button never finds a stranger's match after a backup is restored."""
    newest: int = db.scalar(select(func.max(table.c.id))) or 0
    return max(first_id_at(now), newest + 1) + rng.getrandbits(10)
