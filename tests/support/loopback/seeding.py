"""Matches written straight into a database, as if they had been played earlier."""

import time
from contextlib import suppress
from itertools import count
from random import Random
from unittest.mock import Mock

from msgspec.structs import replace
from sqlalchemy import insert

import bot.app  # noqa: F401 - it registers the games
from bot.clock import HOUR
from bot.errors import Unavailable
from bot.matches import turns
from bot.matches.actions import lobby
from bot.matches.game.registry import GAMES
from bot.matches.model import Match, Options, Seat, Turn
from bot.matches.rows import matches
from bot.matches.timing import grace, is_slow
from bot.people.news import clock_job
from bot.store import tables
from bot.store.sql import first_id_at
from bot.store.transaction import Transaction
from tests.support.loopback.table import newcomer

_ids = count(first_id_at(time.time() - 24 * HOUR))


def played(game, moves, seed=0):
    """A match between nobody in particular after so many random moves, or fewer if it ends."""
    # Starting a match clears its invitation's rows, and this one has none.
    tx = Transaction(Mock(), 0.0, Random(seed))
    match = lobby.start(
        tx,
        Match(
            next(_ids), game, None, 0, None, 0.0, Options(), GAMES[game].options_type(), (Seat(1), Seat(2))
        ),
    )
    while len(match.log) < moves and match.result is None:
        match = turns.play(tx, match, tx.rng.choice(match.state.legal_moves()))
    return match


def placed(pattern, channel, began, *, users=None, board=None, notified=False):
    """A copy of a `played` match in this channel, whose turn `began` then."""
    users = users or (newcomer(), newcomer())
    return replace(
        pattern,
        id=next(_ids),
        guild=channel.guild_id,
        channel=channel.id,
        host=int(users[0]),
        created=began,
        updated=began,
        seats=tuple(replace(seat, user=int(user)) for seat, user in zip(pattern.seats, users, strict=True)),
        board=board,
        turn=pattern.turn and Turn(began, began, stage=int(notified), warned=notified),
    )


def overdue(discord, pattern, channel, began):
    """A match with a board, whose first notice has been due since before `began`."""
    board = discord.post(channel, "An old board")
    return placed(pattern, channel, began - grace(pattern.clock_seconds) - 1, board=board.id)


async def write(database, work):
    """A busy bot can keep another process from SQLite's write lock for longer than that one waits."""
    while True:
        with suppress(Unavailable):
            return await database.write(work)


async def add(database, *stored):
    await write(database, lambda db: store(db, stored))


def store(db, stored):
    """Inserts the matches in bulk, with their seats and the job that keeps each one's clock."""
    rows = [_row(match) for match in stored]
    clocks = [
        {
            "kind": clock_job(is_slow(match)).value,
            "subject": row["waits_on"],
            "due": _next_notice(match),
            "attempts": 0,
        }
        for match, row in zip(stored, rows, strict=True)
        if match.turn
    ]
    db.execute(insert(tables.matches), rows)
    db.execute(insert(tables.seats), [row for match in stored for row in matches.seat_rows(match)])
    if clocks:
        db.execute(insert(tables.jobs), clocks)


def _row(match):
    return matches.row_of(match) | {"id": match.id, "guild_id": match.guild}


def _next_notice(match):
    clock = match.clock_seconds
    return match.turn.started + (clock / 2 if match.turn.stage else grace(clock))
