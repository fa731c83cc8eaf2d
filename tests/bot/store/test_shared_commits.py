"""SQLite commits the writes that have queued up together."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.errors import Refusal, Unavailable
from bot.store import memos, sqlite
from bot.store.sqlite import sqlite_path


@pytest.fixture
def url(sqlite_url):
    return sqlite_url


def saving(name, then=lambda db: None):
    def save(db):
        memos.save_memo(db, name, "saved")
        return then(db)

    return save


async def together(database, *works):
    return await asyncio.gather(*map(database.write, works), return_exceptions=True)


async def saved(database):
    return await database.read(lambda db: "".join(name for name in "abc" if memos.memo(db, name)))


async def test_a_refused_write_is_undone_alone(database):
    def refuse(db):
        raise Refusal("No.")

    first, second, third = await together(database, saving("a"), saving("b", refuse), saving("c"))
    assert (first, type(second), third) == (None, Refusal, None)
    assert await saved(database) == "ac"


async def test_a_write_with_a_bug_fails_alone(database):
    first, second = await together(database, saving("a", lambda db: next(iter(()))), saving("b"))
    assert (type(first), second) == (RuntimeError, None)
    assert await saved(database) == "b"


async def test_when_the_disk_fills_each_write_is_told_the_truth(database):
    def overflow(db):
        db.exec_driver_sql("PRAGMA max_page_count = 1")
        memos.save_memo(db, "big", "x" * 100_000)

    outcomes = await together(database, saving("a"), saving("b", overflow), saving("c"))
    assert isinstance(outcomes[1], Unavailable)
    assert all(outcome is None or isinstance(outcome, Unavailable) for outcome in outcomes)
    assert await saved(database) == "".join(
        name for name, out in zip("abc", outcomes, strict=True) if not out
    )


async def test_a_write_waits_for_another_process_without_holding_up_reads(database, sqlite_url):
    with closing(sqlite3.connect(sqlite_path(sqlite_url))) as other:
        other.execute("BEGIN IMMEDIATE")
        write = asyncio.create_task(database.write(saving("a")))
        await asyncio.sleep(0.01)
        assert await saved(database) == "" and not write.done()
    await write
    assert await saved(database) == "a"


async def test_a_write_whose_caller_has_gone_spoils_no_other(database):
    loop = asyncio.get_running_loop()
    gone = asyncio.create_task(database.write(saving("a", lambda db: loop.call_soon_threadsafe(gone.cancel))))
    await database.write(saving("b"))
    await asyncio.wait([gone])
    await database.write(saving("c"))
    assert gone.cancelled() and await saved(database) == "abc"


async def test_one_commit_takes_all_that_is_queued(database):
    statements = []
    await database.write(lambda db: db.connection.driver_connection.set_trace_callback(statements.append))
    statements.clear()
    await together(database, *(saving(f"memo {number}") for number in range(200)))
    assert statements.count("COMMIT") == 1


async def test_behind_a_stuck_disk_only_a_write_that_has_not_begun_is_refused(database, monkeypatch):
    monkeypatch.setattr(sqlite, "QUEUE_SECONDS", 0.05)
    begun, unstuck = threading.Event(), threading.Event()
    stuck = asyncio.create_task(database.write(saving("a", lambda db: begun.set() or unstuck.wait(10))))
    await asyncio.to_thread(begun.wait, 10)
    with pytest.raises(Unavailable):
        await database.write(saving("b"))
    unstuck.set()
    assert await stuck
    await database.write(saving("c"))
    assert await saved(database) == "ac"


async def test_a_large_commit_wakes_its_callers_a_few_at_a_time(database):
    woken, loop = [], asyncio.get_running_loop()
    seen_by_a_bystander = loop.create_future()

    async def write(number):
        await database.write(lambda db: None)
        woken.append(number)
        if number == 0:
            loop.call_soon(lambda: seen_by_a_bystander.set_result(len(woken)))

    await asyncio.gather(*map(write, range(100)))
    assert await seen_by_a_bystander < 20 and woken == list(range(100))


@pytest.mark.parametrize(("slow_from", "expected"), [(60, ["write"]), (0, ["warm up", "write"])])
async def test_a_write_is_warmed_up_only_while_commits_are_slow(database, monkeypatch, slow_from, expected):
    monkeypatch.setattr(sqlite, "SLOW_COMMIT_SECONDS", slow_from)
    await database.write(saving("a"))
    ran = []
    await database.write(lambda db: ran.append("write"), warm_up=lambda db: ran.append("warm up"))
    assert ran == expected
