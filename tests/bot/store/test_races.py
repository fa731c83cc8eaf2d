"""Two processes on one database."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing
from functools import partial
from random import Random

import pytest
from sqlalchemy import select, text, update
from sqlalchemy.util import await_

from bot.errors import Refusal, Stale, Unavailable
from bot.games.lineoffour.options import LineOptions
from bot.matches import changes, turns
from bot.matches.actions import challenges, lobby
from bot.matches.model import Ending, Options, Seat, Status
from bot.matches.rows import results
from bot.people.actor import Venue
from bot.store import memos, postgres, sqlite, tables
from bot.store.memos import memo, save_memo
from tests.support.databases import note, noted, opened

GUILD, ANN, BOB = 1, 11, 12


def challenge(users, channel, tx):
    seats = [Seat(user) for user in users]
    wanted = challenges.Challenge("lineoffour", seats, Options(first="me"), LineOptions())
    return challenges.issue(tx, wanted, Venue(GUILD, channel), users[0])


async def race(apps, works):
    """What the winners got, and the losers' refusals."""
    writes = (apps[index % 2].write(work) for index, work in enumerate(works))
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    losers = [outcome for outcome in outcomes if isinstance(outcome, Exception)]
    assert all(isinstance(loser, Refusal) and not isinstance(loser, Unavailable) for loser in losers), losers
    return [outcome for outcome in outcomes if outcome not in losers], losers


def changing(match, decide):
    return lambda tx: changes.change(tx, match.id, decide)


async def test_one_of_many_moves_wins(apps):
    match = await apps[0].write(partial(challenge, [ANN, BOB], 1))

    def play(move, tx, current):
        turns.require_turn(current, ANN, match.version)
        return turns.play(tx, current, move)

    moves = list(match.state.legal_moves())[:8]
    (winner,), losers = await race(apps, [changing(match, partial(play, move)) for move in moves])
    assert all(isinstance(loser, Stale) for loser in losers)
    assert len(winner.log) == 1
    assert (await apps[1].read(changes.load, match.id)).log == winner.log


async def test_one_of_many_takes_the_last_seat(apps):
    table = await apps[0].write(partial(challenge, [ANN], 1))
    (winner,), _ = await race(
        apps, [changing(table, partial(lobby.join, emblem=None, user=user)) for user in range(20, 28)]
    )
    seated = await apps[1].read(lambda tx: set(tx.db.scalars(select(tables.seats.c.user_id))))
    assert winner.status is Status.ACTIVE
    assert seated == {seat.user for seat in winner.seats}


async def test_matches_made_in_the_same_instant_get_their_own_ids(apps):
    for app in apps:
        app.clock, app.rng = lambda: 1000.0, Random(1)
    winners, _ = await race(apps, [partial(challenge, [host], host) for host in (ANN, BOB)])
    assert len({match.id for match in winners}) == 2


async def test_each_result_is_counted_once(apps):
    def resign(tx, match):
        turns.require_active(match)
        match = turns.with_seat(turns.with_seat(match, 0, moved=True), 1, moved=True)
        return turns.drop_out(tx, match, match.seat_of(BOB), Ending.RESIGNED)

    playing = [await apps[0].write(partial(challenge, [ANN, BOB], channel)) for channel in range(4)]
    winners, _ = await race(apps, [changing(match, resign) for match in playing for _ in range(2)])
    record = await apps[0].read(lambda tx: results.record(tx.db, GUILD, "lineoffour", ANN))
    history = await apps[0].read(lambda tx: results.rating_history(tx.db, GUILD, "lineoffour", ANN, 10))
    assert len(winners) == record.wins == record.rated_games == 4
    assert history == sorted(set(history)) and len(history) == 4


@pytest.fixture
def impatient(monkeypatch):
    for backend in (sqlite, postgres):
        monkeypatch.setattr(backend, "LOCK_SECONDS", 0.05)


@asynccontextmanager
async def locked_by(app, match):
    if path := sqlite.sqlite_path(app.settings.database_url):
        with closing(sqlite3.connect(path)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield
        return
    locked, released = asyncio.Event(), asyncio.Event()

    def hog(tx):
        tx.db.execute(update(tables.matches).where(tables.matches.c.id == match.id).values(updated=0))
        locked.set()
        await_(released.wait())

    hogging = asyncio.create_task(app.write(hog))
    await locked.wait()
    try:
        yield
    finally:
        released.set()
        await hogging


async def test_a_locked_database_refuses_a_change_whole_and_then_recovers(impatient, apps):
    match = await apps[0].write(partial(challenge, [ANN], 1))

    def join(tx):
        memos.save_memo(tx.db, "note", "half")
        return changes.change(tx, match.id, partial(lobby.join, emblem=None, user=BOB))

    async with locked_by(apps[1], match):
        with pytest.raises(Unavailable):
            await apps[0].write(join)
        assert await apps[0].read(lambda tx: memos.memo(tx.db, "note")) is None
    assert (await apps[0].write(join)).status is Status.ACTIVE


async def test_both_sides_of_a_deadlock_get_through(postgres_url):
    holding = {"a": asyncio.Event(), "b": asyncio.Event()}

    def mark(first, second, db):
        db.execute(text("SET LOCAL deadlock_timeout = '20ms'"))
        for name in (first, second):
            memos = tables.memos
            db.execute(update(memos).where(memos.c.name == name).values(value=memos.c.value + "x"))
            holding[first].set()
            await_(holding[second].wait())

    async with opened(postgres_url) as database:
        await database.write(lambda db: [save_memo(db, name, "") for name in holding])
        await asyncio.gather(database.write(partial(mark, "a", "b")), database.write(partial(mark, "b", "a")))
        assert await database.read(lambda db: [memo(db, name) for name in holding]) == [
            "xx",
            "xx",
        ]


async def test_a_lost_connection_is_refused_and_then_replaced(postgres_url):
    async with opened(postgres_url) as database:
        with pytest.raises(Unavailable):
            await database.write(lambda db: db.execute(text("SELECT pg_terminate_backend(pg_backend_pid())")))
        await note(database, "back")
    assert await noted(postgres_url) == "back"
