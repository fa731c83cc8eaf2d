"""SQLite is only ever called on threads."""

import asyncio
import sqlite3
import subprocess
import sys
import threading

import aiosqlite
import pytest
from sqlalchemy import select

from bot.errors import DatabaseProblem
from bot.store import memos, open_database, tables
from bot.store.checkup import check_database
from tests.support.databases import note, opened

NEVER_CLOSED = """
import asyncio, sys
from bot.store import open_database

database = asyncio.run(open_database(sys.argv[1]))
asyncio.run(database.read(lambda db: None))
"""


@pytest.fixture
def url(sqlite_url):
    return sqlite_url


def the_note(db):
    return memos.memo(db, "note")


async def test_aiosqlite_still_runs_any_function_on_the_connections_own_thread():
    """If an upgrade breaks this, mend `_WholeCalls`."""
    opened_on = []

    def connect():
        opened_on.append(threading.current_thread())
        return sqlite3.connect(":memory:")

    connection = aiosqlite.Connection(connect, iter_chunk_size=64)
    assert not connection._thread.is_alive()
    async with connection:
        assert [await connection._execute(threading.current_thread)] == opened_on == [connection._thread]
        with pytest.raises(ZeroDivisionError):
            await connection._execute(lambda: 1 / 0)


@pytest.mark.parametrize("kind", ["read", "scan", "write"])
async def test_a_whole_transaction_is_one_hop(database, kind, monkeypatch):
    transact, hops, execute = getattr(database, kind), [], aiosqlite.Connection._execute
    monkeypatch.setattr(aiosqlite.Connection, "_execute", lambda *call: hops.append(call) or execute(*call))
    await transact(lambda db: [the_note(db) for _ in range(5)])
    assert len(hops) == 1


async def test_from_opening_to_closing_the_event_loop_calls_neither_sqlite_nor_the_disk(url):
    await (await open_database(url)).close()
    calls = set()

    def watch(frame, event, function):
        if event == "c_call":
            owner = getattr(function, "__self__", None)
            on_files = function.__name__ in ("open", "stat", "lstat", "scandir", "mkdir", "flock", "connect")
            if on_files or isinstance(owner, sqlite3.Connection | sqlite3.Cursor):
                calls.add(function.__qualname__)

    sys.setprofile(watch)
    try:
        await check_database(url)
        async with opened(url) as database:
            await note(database, "seen")
            assert await database.read(the_note) == await database.scan(the_note) == "seen"
    finally:
        sys.setprofile(None)
    assert not calls


@pytest.mark.parametrize("abandoned", [False, True])
async def test_a_slow_read_holds_up_no_other(database, abandoned):
    begun, done = threading.Event(), threading.Event()
    slow = asyncio.create_task(database.read(lambda db: begun.set() or done.wait(20)))
    await asyncio.to_thread(begun.wait, 10)
    if abandoned:
        slow.cancel()
    async with asyncio.timeout(10):
        await note(database, "quick")
        assert await database.read(the_note) == "quick"
    done.set()
    await asyncio.wait([slow])


async def test_a_half_read_result_does_not_keep_later_reads_in_the_past(database):
    await database.write(lambda db: [memos.save_memo(db, name, "old") for name in ("a", "b", "note")])
    half_read = await database.read(lambda db: db.execute(select(tables.memos)))
    await note(database, "new")
    assert half_read and await database.read(the_note) == "new"


def test_a_database_left_open_lets_the_process_end(url):
    assert subprocess.run([sys.executable, "-c", NEVER_CLOSED, url], timeout=60).returncode == 0


async def test_an_old_sqlite_is_refused_by_name(url, monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    for attempt in (open_database, check_database):
        with pytest.raises(DatabaseProblem, match=r"SQLite 3\.34\.1.*SQLite 3\.35\.0"):
            await attempt(url)
    assert not list(tmp_path.iterdir())
