"""Plays the mix of `docs/scaling.md`. Every table pauses at once, since they share a clock."""

import asyncio
from collections import Counter
from dataclasses import replace
from itertools import cycle

from benchmarks.load.rig import Rig
from bot.clock import DAY, HOUR, MINUTE
from bot.matches.model import Match
from tests.support.loopback import audit, passing
from tests.support.loopback.server import Loopback
from tests.support.loopback.table import Table, control_for, newcomer
from tests.support.loopback.world import Channel, Message, User

SOLO_TABLES = TABLES_FOR_TWO = 10
"""The computer's turns are then a quarter of all moves. A move in Line of Four is a whole turn."""
LEAGUE_GAMES = PAIRED_GAMES = 3
"""Each is the first game at one of the tables for two. A league of three players has three."""
DIGEST_READERS = 10
"""Each gets a digest in each long pause. They come on top, and spare the mix no notice."""
SERVERS = SOLO_TABLES + TABLES_FOR_TWO + 1
LAYOUT = {"guilds": SERVERS, "channels": 2}
STRETCHES = 8
"""Of five moves at each table on average, each after a pause that brings a first notice."""
PAUSES_FOR_A_REMINDER = 4
TYPED_IN_15 = (0, 4, 7, 11)
"""Of the people's moves, which makes a fifth of all."""
SETTLING_SECONDS = 2.5
"""Long enough for whatever the bot sends after its answers."""


class _Guests(Table):
    """They take up a game that the bot has started, and then play on by challenge in their own channel."""

    def take_up(self, match: Match, discord: Loopback) -> None:
        self._home, self.channel = self.channel, discord.channel(match.channel)
        self.people = [User(seat.user) for seat in match.seats]
        discord.watch(self.channel, self._see)
        discord.watch(self.channel, self._see_the_end)
        self._see(discord.messages[match.board])

    def _see_the_end(self, message: Message) -> None:
        """A league's game has no Rematch, by which a table would know that it is over."""
        if message.attachments and control_for(message, "replay"):
            self.board = replace(self.board, phase="over")

    async def challenge(self) -> object:
        self.channel = self._home
        return await super().challenge()


async def _seek(discord: Loopback, user: User, channel: Channel) -> None:
    """Asks **Find me a game** to keep one going."""
    panel = (await discord.command(user, channel, "play")).message
    form = (await discord.tap(user, panel, control_for(panel, "seek"))).message
    await (await discord.tap(user, form, control_for(form, "seek-ask"))).completed()


class _Mix:
    def __init__(self, rig: Rig) -> None:
        self.tally: Counter[str] = Counter()
        self._rig, self._discord = rig, rig.discord
        self._typed = cycle(number in TYPED_IN_15 for number in range(15))
        self._rooms, self._halls = rig.discord.channels[:SERVERS], rig.discord.channels[SERVERS:]
        self._places = self._rooms[:-1]
        self._tables: list[Table] = []
        self._pings = 0

    async def subscribe(self) -> None:
        """A reader's first digest opens their DMs, once in their life, so that one is not counted."""
        for _ in range(DIGEST_READERS):
            reader, room = newcomer(), self._rooms[-1]
            await self._discord.command(reader, room, "settings", digest="8am")
            options = {"level": "easy", "first": "me", "clock": "off"}
            await self._discord.command(reader, room, "lineoffour computer", **options)
            self._discord.watch(self._discord.dm(reader), lambda _message: self.tally.update(["digests"]))
        # Until just after their hour, so that the time of day changes no count.
        await self._let_pass((8 * HOUR - self._discord.clock()) % DAY + MINUTE)
        self.tally.clear()

    async def play(self) -> None:
        await self._seat_everyone()
        for stretch in range(STRETCHES):
            await self._pause("first notices", 3 * MINUTE)
            if stretch % PAUSES_FOR_A_REMINDER == 1:
                await self._pause("reminders", 36 * HOUR)
            await self._pause("other pings", 3 * HOUR)
            moves = [2 + (stretch + n) % 2 if n < SOLO_TABLES else 5 for n in range(len(self._tables))]
            await asyncio.gather(*map(self._play_on, self._tables, moves))
        # Whatever clearing up is still owed falls due, but no further notice.
        await self._pause("other pings", MINUTE)
        await asyncio.sleep(SETTLING_SECONDS)
        played = await audit.matches_in(self._rig.database, self._places)
        self.tally["moves"] = sum(len(match.log) for match in played)
        self.tally["the computer's moves"] = self.tally["moves"] - self.tally["people's moves"]
        self.tally["league games"] = sum(match.tournament is not None for match in played)
        self.tally["paired games"] = sum(match.paired for match in played)

    async def _seat_everyone(self) -> None:
        discord, rooms = self._discord, iter(self._rooms)
        for _ in range(SOLO_TABLES):
            self._tables.append(Table(discord, next(rooms), "lineoffour", computer="easy", first="me"))
        for match in await self._games_that_the_bot_starts():
            self._tables.append(table := _Guests(discord, next(rooms), "lineoffour", first="me"))
            table.take_up(match, discord)
            self._places.append(table.channel)
        while len(self._tables) < SOLO_TABLES + TABLES_FOR_TWO:
            self._tables.append(Table(discord, next(rooms), "lineoffour", first="me"))
        for place in self._places:
            discord.watch(place, self._count_pings)
        await asyncio.gather(*(table.ready() for table in self._tables))

    async def _games_that_the_bot_starts(self) -> list[Match]:
        discord, (league, lonely, *halls) = self._discord, self._halls
        await self._start_league(league)
        await _seek(discord, newcomer(), lonely)
        await asyncio.gather(*map(self._pair_two, halls[:PAIRED_GAMES]))
        await passing.settle(discord, self._rig.database)
        return await audit.matches_in(self._rig.database, [*discord.threads_in(league), *halls])

    async def _start_league(self, hall: Channel) -> None:
        discord, players = self._discord, [newcomer() for _ in range(LEAGUE_GAMES)]
        sign_up = (await discord.command(players[0], hall, "tournament", format="league")).message
        for player, action in (*((each, "cup-join") for each in players), (players[0], "cup-start")):
            sign_up = (await discord.tap(player, sign_up, control_for(sign_up, action))).message

    async def _pair_two(self, hall: Channel) -> None:
        """They stop looking once they have a game, or they would be paired again when it ends."""
        discord, pair = self._discord, (newcomer(), newcomer())
        for user in pair:
            await _seek(discord, user, hall)
        for user in pair:
            panel = (await discord.command(user, hall, "play")).message
            panel = (await discord.tap(user, panel, control_for(panel, "seek"))).message
            await discord.tap(user, panel, control_for(panel, "seek-stop"))

    def _count_pings(self, message: Message) -> None:
        self._pings += bool(message.pinged and not message.edited)

    async def _let_pass(self, seconds: float) -> None:
        await passing.let_pass(self._discord, self._rig.database, seconds)

    async def _pause(self, pings: str, seconds: float) -> None:
        before = self._pings
        await self._let_pass(seconds)
        self.tally[pings] += self._pings - before

    async def _play_on(self, table: Table, moves: int) -> None:
        for _ in range(moves):
            table.typing = typed = next(self._typed)
            await table.play(1)
            await table.ready()
            self.tally.update({"typed moves": typed, "people's moves": 1})


async def play(rig: Rig) -> tuple[Counter[str], Counter[str]]:
    """The requests with the bot's token, and a count of what happened."""
    mix = _Mix(rig)
    await mix.subscribe()
    at_start = rig.discord.bot_token_requests()
    await mix.play()
    return rig.discord.bot_token_requests() - at_start, mix.tally
