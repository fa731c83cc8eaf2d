"""A league of 200 starts its season while others play on."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator
from functools import partial

from sqlalchemy import Connection, func, select

from benchmarks.load.rig import Figure, run, set_up
from benchmarks.load.traffic import in_batches, play_steadily, spread, tables_at
from bot.features.tournaments import rows
from bot.features.tournaments.model import LEAGUE, MOST_IN_A_LEAGUE, Seasons, Tournament
from bot.games.lineoffour.options import LineOptions
from bot.matches.model import Options
from bot.people import preferences
from bot.people.news import GRACE
from bot.store import jobs, tables
from bot.store.sql import first_id_at
from tests.support.loopback import seeding
from tests.support.loopback.table import newcomer
from tests.support.loopback.world import Channel

TABLES, NOTICES, MOVES_A_SECOND = 20, 60, 5
GAMES = 700
SECONDS = GRACE + 20
"""Until the league's players have been told."""
MOST_LATE = 5


def found(channel: Channel, players: tuple[int, ...], db: Connection) -> None:
    now, options = time.time(), Options(first="seated", thread=True)
    place = channel.guild_id, channel.id
    league = Tournament(
        first_id_at(now),
        "lineoffour",
        LEAGUE,
        *place,
        players[0],
        now,
        options,
        LineOptions(),
        entrants=players,
        seasons=Seasons(now),
    )
    preferences.remember_server(db, league.guild)
    rows.save(db, None, league)
    jobs.request(db, jobs.JobKind.TOURNAMENT, league.id, now)


async def measure() -> AsyncIterator[Figure]:
    async with set_up(channels=1 + TABLES + NOTICES) as rig:
        discord, (hall, *others) = rig.discord, rig.discord.channels
        await rig.start_bot()
        playing = tables_at(discord, others[:TABLES])
        await in_batches(table.ready() for table in playing)
        alone = await play_steadily(playing, asyncio.ensure_future(asyncio.sleep(15)), MOVES_A_SECOND)
        yield Figure("Others' answers, alone", spread(alone.seconds))

        # Other people's notices fall due all through the start, in the league's own server.
        began, pattern = time.time(), seeding.played("lineoffour", 6)
        due = {
            began + 2 + number * (SECONDS - 15) / NOTICES: each for number, each in enumerate(others[TABLES:])
        }
        waiting = {at: seeding.overdue(discord, pattern, channel, at + 1) for at, channel in due.items()}
        await seeding.add(rig.database, *waiting.values())
        players = tuple(int(newcomer()) for _ in range(MOST_IN_A_LEAGUE))
        await seeding.write(rig.database, partial(found, hall, players))
        waits = await play_steadily(playing, asyncio.ensure_future(asyncio.sleep(SECONDS)), MOVES_A_SECOND)

        in_league = select(func.count()).where(tables.matches.c.body.like('%"tournament":%'))
        games = await rig.database.scan(lambda db: db.scalar(in_league))
        told = {user: message.created for message in discord.messages.values() for user in message.pinged}
        late = [told.get(match.waits_on, float("inf")) - at for at, match in waiting.items()]
        in_hall = discord.messages_in(hall)
        pinged = Counter(user for message in in_hall for user in message.pinged)
        limited = sum(number for (_, status), number in discord.counts.items() if status == 429)
        threads = discord.counts["POST /channels/{channel}/threads", 200]
    yield Figure("Games started", f"{games}, with {threads} threads so far", f"{GAMES}", games == GAMES)
    once = sum(pinged[user] == 1 for user in players)
    yield Figure(
        "In the league's channel",
        f"{len(in_hall)} messages, which pinged {once} once",
        "everyone, once",
        once == len(players),
    )
    yield Figure("Requests answered 429", f"{limited}", "none", not limited)
    yield Figure("Others' notices, late by", spread(late), f"under {MOST_LATE} s", max(late) < MOST_LATE)
    yield waits.figure("Others' answers meanwhile")


if __name__ == "__main__":
    sys.exit(run([measure]))
