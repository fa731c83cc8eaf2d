"""Requests to Discord: with the bot's token on the mix in `docs/scaling.md`, and in all for a plain move."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from itertools import cycle

from benchmarks.load.rig import Figure, Rig, set_up
from benchmarks.load.traffic import MATCHES_AT_ONCE, tables_at
from bot.clock import HOUR, MINUTE
from tests.support.loopback import audit, passing
from tests.support.loopback.server import Kind
from tests.support.loopback.table import Table
from tests.support.loopback.world import Message

MOST_REQUESTS = 0.35
TABLES = 20
"""Half of them play the computer, whose turns are then a quarter of all moves."""
STRETCHES = 8
"""Of five moves at each table on average, each after a pause that brings a first notice."""
PAUSES_FOR_A_REMINDER = 4
TYPED_IN_15 = (0, 4, 7, 11)
"""Of the people's moves, which makes a fifth of all."""
ROUNDS = 3
SETTLING_SECONDS = 2.5
"""Long enough for whatever the bot sends after its answers."""
_HEADLINE, _TARGET = "Bot-token requests a move, on the mix", f"at most {MOST_REQUESTS}"


class _Mix:
    """Every table pauses at once, since they share a clock. A move in Line of Four is a whole turn."""

    def __init__(self, rig: Rig) -> None:
        self.tally: Counter[str] = Counter()
        self._rig = rig
        self._typed = cycle(number in TYPED_IN_15 for number in range(15))
        self._pings = 0
        self._tables = []
        for number, channel in enumerate(rig.discord.channels):
            computer = "easy" if number < TABLES // 2 else None
            self._tables.append(Table(rig.discord, channel, "lineoffour", computer=computer, first="me"))
            rig.discord.watch(channel, self._count_pings)

    def _count_pings(self, message: Message) -> None:
        self._pings += bool(message.pinged and not message.edited)

    async def play(self) -> None:
        await asyncio.gather(*(table.ready() for table in self._tables))
        for stretch in range(STRETCHES):
            await self._pause("first notices", 3 * MINUTE)
            if stretch % PAUSES_FOR_A_REMINDER == 1:
                await self._pause("reminders", 36 * HOUR)
            await self._pause("other notices", 3 * HOUR)
            moves = [2 + (stretch + n) % 2 if n < TABLES // 2 else 5 for n in range(TABLES)]
            await asyncio.gather(*map(self._play_on, self._tables, moves))
        # Whatever clearing up is still owed falls due, but no further notice.
        await self._pause("other notices", MINUTE)
        await asyncio.sleep(SETTLING_SECONDS)

    async def _pause(self, notices: str, seconds: float) -> None:
        before = self._pings
        await passing.let_pass(self._rig.discord, self._rig.database, seconds)
        self.tally[notices] += self._pings - before

    async def _play_on(self, table: Table, moves: int) -> None:
        for _ in range(moves):
            table.typing = typed = next(self._typed)
            await table.play(1)
            await table.ready()
            self.tally.update({"typed": typed, "by people": 1})


async def _on_the_mix() -> AsyncIterator[Figure]:
    async with set_up(guilds=TABLES) as rig:
        await rig.start_bot()
        mix, at_start = _Mix(rig), rig.discord.bot_token_requests()
        try:
            await mix.play()
        except TimeoutError:
            limited = sum(number for (_, status), number in rig.discord.counts.items() if status == 429)
            stuck = f"the bot's work stood still for a minute, after {limited} answers of 429"
            yield Figure(_HEADLINE, stuck, _TARGET, met=False)
            return
        spent = rig.discord.bot_token_requests() - at_start
        moves = sum(len(match.log) for match in await audit.matches_in(rig.database, rig.discord.channels))
    each, tally = spent.total() / moves, mix.tally
    found = f"{each:.2f} ({spent.total():,} for {moves:,} moves)"
    yield Figure(_HEADLINE, found, _TARGET, each <= MOST_REQUESTS)
    for route, number in spent.most_common():
        yield Figure(f"  {route}".replace("/channels/{channel}", "…"), f"{number / moves:.3f}")
    tally["the computer's"] = moves - tally["by people"]
    # A bot that sent no notices would need few requests.
    for name, share in (("first notices", 5), ("reminders", 20), ("typed", 5), ("the computer's", 4)):
        rate = tally[name] / moves
        yield Figure(f"  {name}, a move", f"{rate:.3f}", f"about 1 in {share}", abs(rate * share - 1) < 0.1)
    yield Figure("  other notices", str(tally["other notices"]))


async def _for_a_plain_move() -> AsyncIterator[Figure]:
    for way, typing, most in (("tap", 0, 1), ("command", 1, 2)):
        async with set_up(channels=MATCHES_AT_ONCE) as rig:
            await rig.start_bot()
            tables, counts = tables_at(rig.discord, rig.discord.channels, typing), rig.discord.counts
            await asyncio.gather(*(table.ready() for table in tables))
            before, responses = counts.total(), []
            for _ in range(ROUNDS):
                responses += await asyncio.gather(*(table.move() for table in tables))
            await asyncio.sleep(ROUNDS * SETTLING_SECONDS)
            each = (counts.total() - before) / len(responses)
        at_once = sum(
            bool(response and response.kind in (Kind.UPDATE, Kind.MESSAGE) and response.message.attachments)
            for response in responses
        )
        yield Figure(
            f"Requests for a move by {way}",
            f"{each:.2f}, the board in the first response for {at_once} of {len(responses)}",
            f"at most {most}, no deferral",
            each <= most and at_once == len(responses),
        )


async def measure() -> AsyncIterator[Figure]:
    for figures in (_on_the_mix(), _for_a_plain_move()):
        async for figure in figures:
            yield figure
