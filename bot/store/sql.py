"""Small tools that the queries share."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from random import Random
from typing import Any, TypeVar

import msgspec
from sqlalchemy import Connection, Select, Table, TextClause, UpdateBase, func, select
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

T = TypeVar("T")
Work = Callable[[Connection], T]
"""One whole transaction."""
Statement = Select[*tuple[Any, ...]] | UpdateBase | TextClause
Rows = Sequence[Sequence[Any]]

NO_SERVER = 0
"""What a `guild_id` column holds outside a server."""

_SQLITE = sqlite.dialect(paramstyle="named")


def run(db: Connection, statement: Statement, **values: object) -> Rows:
    """For a statement that is built only once, and run often. Values and rows are plain numbers and text.

    On SQLite it goes straight to the driver. Plain `db.execute` costs about 16% of moves a second: 5.0 ms of
    processor time a move against 4.2, in alternating rounds of the throughput benchmark.
    """
    if db.dialect.name == "sqlite":
        sql, constants = _compiled(statement, tuple(values))
        return on_sqlite(db, sql, constants | values)
    result = db.execute(statement, values)
    return result.all() if result.returns_rows else []


def first(db: Connection, statement: Statement, **values: object) -> Any:
    """The first value that `run` finds, or None."""
    rows = run(db, statement, **values)
    return rows[0][0] if rows else None


@cache
def _compiled(statement: Statement, names: tuple[str, ...]) -> tuple[str, dict[str, object]]:
    compiled = statement.compile(dialect=_SQLITE, column_keys=list(names))
    return str(compiled), {name: value for name, value in compiled.params.items() if value is not None}


def on_sqlite(db: Connection, sql: str, values: Mapping[str, object] | None = None) -> Rows:
    """Raises the same errors as `db.execute`."""
    driver = db.connection.driver_connection
    assert driver is not None
    try:
        rows: Rows = driver.execute(sql, values or ()).fetchall()
    except sqlite3.Error as error:
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error
    return rows


def encode(body: object) -> str:
    return msgspec.json.encode(body).decode()


def upsert(
    db: Connection,
    table: Table,
    row: Mapping[str, object],
    *,
    replacing: Iterable[str] | None = None,
    adding: Iterable[str] = (),
) -> None:
    """Inserts the row. If its key exists, it replaces those columns, by default all, and adds to these."""
    replaced = tuple(row if replacing is None else replacing)
    run(db, _upsert(db.dialect.name, table, replaced, tuple(adding)), **row)


@cache
def _upsert(dialect: str, table: Table, replacing: tuple[str, ...], adding: tuple[str, ...]) -> Statement:
    # By name, so that a bot on SQLite never loads the other dialect.
    statement: sqlite.Insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    given = statement.excluded
    changes: dict[str, Any] = {name: given[name] for name in replacing if not table.c[name].primary_key}
    changes |= {name: table.c[name] + given[name] for name in adding}
    if changes:
        return statement.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
    return statement.on_conflict_do_nothing()


def first_id_at(moment: float) -> int:
    return int(moment * 1000) << 12


@cache
def _newest(table: Table) -> Statement:
    return select(func.max(table.c.id))


def new_id(db: Connection, table: Table, now: float, rng: Random) -> int:
    """Rises with time, so that a button never finds a stranger's match after a backup is restored."""
    newest: int = first(db, _newest(table)) or 0
    return max(first_id_at(now), newest + 1) + rng.getrandbits(10)


def guild_column(guild: int | None) -> int:
    return NO_SERVER if guild is None else guild


def guild_in(column: int) -> int | None:
    return None if column == NO_SERVER else column
