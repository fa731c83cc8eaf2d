"""Filling and reading a database, for the tests of the store and the command line."""

from contextlib import asynccontextmanager

from sqlalchemy import BigInteger, insert, select

from bot.store import memos, open_database
from bot.store.postgres import PostgreSQL
from bot.store.tables import metadata

_SAMPLES = {
    int: lambda n: n,
    float: lambda n: n / 7,
    bool: lambda n: n % 2 == 0,
    str: lambda n: f"4 × {n} 🎲",
}


@asynccontextmanager
async def opened(url):
    database = await open_database(url)
    try:
        yield database
    finally:
        await database.close()


async def patiently(url, work):
    """One write on PostgreSQL that neither upgrades the database nor needs its tables."""
    server = PostgreSQL(url)
    try:
        return await server.write_patiently(work)
    finally:
        await server.close()


async def note(database, value):
    await database.write(lambda db: memos.save_memo(db, "note", value))


async def noted(url):
    async with opened(url) as database:
        return await database.read(lambda db: memos.memo(db, "note"))


def files_holding(folder, text):
    return {path.name for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()}


def fill(db, rows):
    """So many rows in every table, with the largest ids that Discord gives, and some NULLs."""

    def value(column, number):
        if column.nullable and number % 3 == 0:
            return None
        wide = isinstance(column.type, BigInteger)
        return 2**63 - 1 - number if wide else _SAMPLES[column.type.python_type](number)

    for table in metadata.sorted_tables:
        db.execute(
            insert(table), [{column.name: value(column, n) for column in table.c} for n in range(rows)]
        )


def contents(db):
    return {table.name: set(map(tuple, db.execute(select(table)))) for table in metadata.sorted_tables}
