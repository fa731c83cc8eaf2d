"""When PostgreSQL goes silent, a transaction still ends, and says truly what became of it."""

import asyncio

import pytest
from sqlalchemy.util import await_

from bot.errors import DatabaseProblem, Unavailable, Unconfirmed
from bot.store import memos, open_database, postgres, postgres_link
from tests.bot.store.servers import Proxy
from tests.support.databases import note, noted, opened


@pytest.fixture
async def proxy(postgres_url):
    async with Proxy(postgres_url) as proxy:
        yield proxy


@pytest.fixture
async def database(proxy):
    async with opened(proxy.url) as database:
        await note(database, "before")
        yield database


@pytest.fixture
def impatient(monkeypatch):
    """Call it just before a stall, and undo it afterwards."""
    return lambda: monkeypatch.setattr(postgres_link, "SILENCE_SECONDS", 0.3)


def the_note(db):
    return memos.memo(db, "note")


@pytest.mark.parametrize("at", [b"BEGIN", b"after", b"COMMIT"])
async def test_a_server_that_wakes_in_time_gives_the_result(proxy, database, at):
    proxy.stall(at)
    writing = asyncio.create_task(note(database, "after"))
    await proxy.stalled.wait()
    proxy.wake()
    await writing
    assert await database.read(the_note) == "after"


@pytest.mark.parametrize(
    ("at", "code", "kept"),
    [
        (b"BEGIN", "unavailable", "before"),
        (b"after", "unavailable", "before"),
        (b"COMMIT", "unconfirmed", "after"),
    ],
)
async def test_a_server_that_wakes_too_late(proxy, database, impatient, monkeypatch, at, code, kept):
    impatient()
    proxy.stall(at)
    with pytest.raises(Unavailable) as refusal:
        await note(database, "after")
    assert refusal.value.code == code
    monkeypatch.undo()
    proxy.wake()

    def once_the_row_is_free(db):
        db.exec_driver_sql("LOCK memos")
        return the_note(db)

    assert await database.write(once_the_row_is_free) == kept


async def test_a_crowd_is_all_answered_and_the_pool_recovers(proxy, database, impatient, monkeypatch):
    await database.scan(the_note)
    impatient()
    proxy.stall()
    crowd = [note(database, "after") for _ in range(2 * postgres.CONNECTIONS)]
    outcomes = await asyncio.gather(
        *crowd, database.read(the_note), database.scan(the_note), return_exceptions=True
    )
    assert {type(outcome) for outcome in outcomes} == {Unavailable}
    monkeypatch.undo()
    proxy.wake()
    everyone_in = asyncio.Barrier(postgres.CONNECTIONS)

    def meet(db):
        await_(everyone_in.wait())
        return the_note(db)

    assert set(await asyncio.gather(*(database.read(meet) for _ in range(postgres.CONNECTIONS)))) == {
        "before"
    }
    assert await database.scan(the_note) == "before"


async def test_a_read_is_never_unconfirmed(proxy, database, impatient):
    impatient()
    proxy.stall(b"COMMIT")
    with pytest.raises(Unavailable) as refusal:
        await database.read(the_note)
    assert refusal.value.code == "unavailable"


async def test_a_connection_lost_in_a_commit_is_unconfirmed_and_not_run_again(proxy, database):
    runs = []
    proxy.stall(b"COMMIT")
    writing = asyncio.create_task(database.write(lambda db: runs.append(the_note(db))))
    await proxy.stalled.wait()
    proxy.cut()
    proxy.wake()
    with pytest.raises(Unconfirmed):
        await writing
    assert len(runs) == 1


async def test_connections_that_died_while_idle_refuse_nobody(proxy, database, postgres_url):
    await database.scan(the_note)
    proxy.cut()
    await note(database, "after")
    assert await database.scan(the_note) == await noted(postgres_url) == "after"


async def test_a_long_transaction_goes_on_while_the_server_answers(database, monkeypatch):
    monkeypatch.setattr(postgres_link, "SILENCE_SECONDS", 1)
    slept = await database.write(lambda db: [db.exec_driver_sql("SELECT pg_sleep(0.1)") for _ in range(12)])
    assert len(slept) == 12


async def test_a_silent_server_holds_up_neither_closing_nor_a_start(proxy, database):
    await database.scan(the_note)
    proxy.stall()
    async with asyncio.timeout(20):
        await database.close()
        with pytest.raises(DatabaseProblem, match="no answer in time"):
            await open_database(f"{proxy.url}&connect_timeout=1")
