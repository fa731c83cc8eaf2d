"""The real bot in the test's own process, with discord.py's real HTTP client and gateway.

Its schedule runs only when the test lets time pass, so weeks take seconds.
"""

import asyncio
import math
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from datetime import UTC, datetime
from random import Random

import aiohttp
import discord as library
from sqlalchemy import func, select

from bot.app import App
from bot.cli.monitor import Monitor
from bot.errors import Unavailable
from bot.matches.rows import matches
from bot.settings import Settings
from bot.store import sqlite, tables
from bot.store.presence import SILENCE_SECONDS
from tests.support.loopback import payloads
from tests.support.loopback.interactions import NoResponse
from tests.support.loopback.launch import point_at_loopback
from tests.support.loopback.table import control_for, newcomer
from tests.support.quick_bot import QuickFactorline

_NEXT_DUE = select(func.min(tables.jobs.c.due))


def point_here(monkeypatch, discord):
    """Sends this process's discord.py to the stand-in until the test ends."""
    # Setting each to itself makes monkeypatch restore it afterwards.
    for owner, name in [
        (library.http.Route, "BASE"),
        (library.Asset, "BASE"),
        (library.gateway.DiscordWebSocket, "DEFAULT_GATEWAY"),
        (library.Client, "before_identify_hook"),
    ]:
        monkeypatch.setattr(owner, name, getattr(owner, name))
    point_at_loopback(discord.port)


@asynccontextmanager
async def bot_inside(discord, monkeypatch, database_url, workers, port, seed=0):
    """`port` is for its health check."""
    point_here(monkeypatch, discord)
    monkeypatch.setattr(library.utils, "utcnow", lambda: datetime.fromtimestamp(discord.clock(), UTC))
    monkeypatch.setattr(sqlite, "LOCK_SECONDS", 0.01)
    settings = Settings(database_url=database_url, requests_per_second=math.inf, monitor_port=port)
    app = await App.open(settings, discord.clock, Random(seed))
    app.workers, monitor = workers, Monitor(app)
    try:
        async with QuickFactorline(app, monitor.http_trace) as bot, monitor.listening(bot.faults):
            bot._connection.guild_ready_timeout = 0.05
            await bot.login(payloads.TOKEN)
            connection = asyncio.create_task(bot.connect())
            await bot.wait_until_ready()
            inside = Inside(discord, bot)
            await inside.tick()
            yield inside
        await connection
    finally:
        workers.stop_pondering()
        await app.database.close()


class Inside:
    def __init__(self, discord, bot):
        self.discord, self.bot, self.app = discord, bot, bot.app
        self._tolerance = math.inf

    async def tick(self):
        """Runs what is due. While the database is locked, that may be only a part of it."""
        try:
            await self.bot.beat(self._tolerance)
            self._tolerance = math.inf
            await self.app.scheduler.tick()
        except Unavailable:
            self._tolerance = SILENCE_SECONDS

    async def wait(self, seconds, *, stops=40):
        """Lets time pass, stopping where something is due, but at most so many times."""
        clock = self.discord.clock
        end = clock() + seconds
        while clock() < end:
            due = await self.app.database.read(lambda db: db.scalar(_NEXT_DUE))
            clock.advance(max(0, min(end, max(clock() + seconds / stops, due or end)) - clock()))
            await self.tick()

    async def hears(self, event, happening):
        """Returns once the bot has had that event, and has done what it made due."""
        heard = asyncio.ensure_future(self.bot.wait_for(event, timeout=30))
        await happening
        await heard
        await self.tick()

    async def act(self, interaction):
        """Gives the message that answered it once the bot has finished with it, or None if none did."""
        heard = asyncio.ensure_future(self.bot.wait_for("interaction", timeout=30))
        sending = asyncio.ensure_future(interaction)
        await asyncio.wait([heard, sending], return_when=asyncio.FIRST_COMPLETED)
        heard.cancel()
        await asyncio.sleep(0)
        while self.bot._answers:
            await asyncio.wait(self.bot._answers)
            # A command's last step begins just after its answer has ended.
            await asyncio.sleep(0.001)
        sending.cancel()
        await self.tick()
        with suppress(NoResponse):
            if not sending.cancelled() and (message := sending.result().message):
                return self.discord.messages.get(message.id)
        return None

    async def command(self, user, channel, command, /, **options):
        return await self.act(self.discord.command(user, channel, command, **options))

    async def tap(self, user, message, action):
        """The first control with that action, on the message as it is now."""
        message = self.discord.messages[message.id]
        return await self.act(self.discord.tap(user, message, control_for(message, action)))

    async def choose(self, user, message, choice):
        """One of a `Board`'s choices."""
        values = [] if choice.route == choice.control else [choice.route]
        return await self.act(self.discord.tap(user, message, choice.control, *values))

    async def start(self, channel, people=None, game="lineoffour", **options):
        """A match that has just begun, in which the first of two people is to move."""
        host, guest = people or (newcomer(), newcomer())
        options = {"first": "me", "style": "emoji", **options}
        invitation = await self.command(host, channel, f"{game} challenge", opponent=guest, **options)
        await self.tap(guest, invitation, "accept")
        return (await self.matches())[-1]

    async def matches(self):
        """All of them, oldest first."""
        ids = select(tables.matches.c.id)
        found = await self.app.database.read(lambda db: matches.load_many(db, db.scalars(ids).all()))
        return sorted(found.values(), key=lambda match: match.created)

    async def now(self, match):
        return await self.app.database.read(lambda db: matches.load(db, match.id))

    async def rows(self, table):
        return await self.app.database.read(lambda db: db.execute(select(table)).all())

    async def get(self, path):
        """The status and text of `/health` or `/metrics`."""
        url = f"http://127.0.0.1:{self.app.settings.monitor_port}{path}"
        async with aiohttp.ClientSession() as session, session.get(url) as answer:
            return answer.status, await answer.text()

    @contextmanager
    def database_locked(self):
        """By another program, unless the bot is writing just now."""
        with closing(sqlite3.connect(sqlite.sqlite_path(self.app.settings.database_url), timeout=0)) as other:
            with suppress(sqlite3.OperationalError):
                other.execute("BEGIN IMMEDIATE")
            yield
