"""Kills a busy bot again and again, and checks that nothing was lost."""

import asyncio
import time
from dataclasses import dataclass
from itertools import cycle

from bot.matches.game.registry import GAMES
from tests.support.loopback import audit, seeding
from tests.support.loopback.table import Table, running

_TABLES = 12
CHANNELS = _TABLES + 40
"""The rest are for the matches that are only owed a notice, which come faster than one channel may post."""
MOST_MOVES_A_LIFE = 80
_COMPUTER_TABLES = 2


@dataclass(frozen=True, slots=True)
class Tally:
    matches: int
    moves: int
    boards: int
    unanswered: int
    """Moves that were committed, but whose answer died with the bot."""
    notices: int
    repeated_notices: int


async def kill_repeatedly(discord, database, start_bot, kills, rng):
    channels, quiet_channels = discord.channels[:_TABLES], discord.channels[_TABLES:]
    tables = [
        Table(
            discord,
            channel,
            game,
            typing=0.4,
            computer="easy" if n < _COMPUTER_TABLES else None,
            recorded=True,
        )
        for n, (channel, game) in enumerate(zip(channels, cycle(GAMES)))
    ]
    began = checked = time.time()
    pattern, places = seeding.played("lineoffour", 4), cycle(quiet_channels)

    async def let_notices_fall_due():
        while True:
            match = seeding.overdue(discord, pattern, next(places), began)
            await seeding.add(database, match)
            await asyncio.sleep(rng.uniform(0, 0.2))

    for _ in range(kills):
        bot = await start_bot()
        # At other times play goes on at once, and the kill may cut the recovery short.
        if rng.random() < 0.5:
            await audit.boards_catch_up(discord, database, channels, checked)
            checked = time.time()
        goal = _tried(tables) + rng.randrange(MOST_MOVES_A_LIFE)
        async with running(let_notices_fall_due(), *(table.play() for table in tables)):
            await discord.until(lambda goal=goal: _tried(tables) > goal)
            await asyncio.sleep(rng.uniform(0, 0.02))
            await bot.kill()
        assert "Traceback" not in bot.output, bot.output

    await start_bot()
    await audit.boards_catch_up(discord, database, channels)
    sends = audit.check_notices(discord, await audit.noticed(discord, database, quiet_channels))
    await asyncio.gather(*(table.play(2) for table in tables))
    for table in tables:
        await audit.check_moves(database, table)
    stored = await audit.matches_in(database, channels)
    by_people = sum(len(match.log) for match in stored if not match.has_computer)
    answered = sum(bool(attempt.answer) for table in tables[_COMPUTER_TABLES:] for attempt in table.attempts)
    return Tally(
        matches=len(stored),
        moves=sum(len(match.log) for match in stored),
        boards=sum(len(table.shown) for table in tables),
        unanswered=by_people - answered,
        notices=len(sends),
        repeated_notices=sum(count > 1 for count in sends),
    )


def _tried(tables):
    return sum(len(table.attempts) for table in tables)
