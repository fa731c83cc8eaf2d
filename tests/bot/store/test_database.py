"""What `Database` promises on both SQLite and PostgreSQL."""

import asyncio
import threading
from contextvars import ContextVar

import pytest
from sqlalchemy import text
from sqlalchemy.exc import StatementError

from bot.errors import Unavailable
from bot.store import memos
from tests.support.databases import note, noted

KINDS = ["read", "scan", "write"]
language = ContextVar("language")


@pytest.mark.parametrize("kind", KINDS)
async def test_work_runs_in_its_own_callers_context(database, kind):
    async def speaking(code):
        language.set(code)
        return await getattr(database, kind)(lambda db: language.get())

    assert await asyncio.gather(*map(speaking, ["de", "fr", "es"])) == ["de", "fr", "es"]


async def test_a_mistake_is_never_called_a_busy_database(database):
    mistakes = [
        "SELEKT 1",
        "SELECT * FROM missing",
        "SELECT missing FROM memos",
        "SELECT abs(-9223372036854775807 - 1)",
        "SELECT :unbound",
        "INSERT INTO memos (name, value) VALUES (NULL, NULL)",
    ]
    for transact in (getattr(database, kind) for kind in KINDS):
        for mistake in mistakes:
            with pytest.raises(StatementError):
                await transact(lambda db, mistake=mistake: db.execute(text(mistake)).all())
        with pytest.raises(FileNotFoundError):
            await transact(lambda db: open("/no/such/file"))  # noqa: SIM115
        with pytest.raises(RuntimeError):
            await transact(lambda db: next(iter(())))


async def test_a_mistake_spoils_no_write_beside_it(database, url):
    mistake = database.write(lambda db: db.execute(text("SELECT :unbound")))
    outcomes = await asyncio.gather(note(database, "kept"), mistake, return_exceptions=True)
    assert outcomes[0] is None and await noted(url) == "kept"


async def test_closing_lets_transactions_end_and_refuses_more(database, url):
    reads = [database.scan(lambda db: memos.memo(db, "other")) for _ in range(10)]
    under_way = asyncio.gather(note(database, "last"), *reads)
    await asyncio.sleep(0)
    await database.close()
    assert await under_way == [None] * 11 and await noted(url) == "last"
    with pytest.raises(Unavailable):
        await note(database, "late")


async def test_long_scans_hold_up_neither_the_event_loop_nor_reads_and_writes(database):
    begun, done = threading.Event(), threading.Event()
    scans = asyncio.gather(*(database.scan(lambda db: begun.set() or done.wait(10)) for _ in range(30)))
    await asyncio.to_thread(begun.wait, 10)
    await note(database, "quick")
    assert await database.read(lambda db: memos.memo(db, "note")) == "quick"
    done.set()
    assert all(await scans)
