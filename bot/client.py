"""The Discord client: it loads the cogs, registers the commands and keeps the schedule going."""

import asyncio
import hashlib
import json
import logging
import math
from contextlib import suppress

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.app import App
from bot.errors import Unavailable
from bot.store import preferences
from bot.store.presence import SILENCE_SECONDS

log = logging.getLogger(__name__)

EXTENSIONS = (
    "cogs.router",
    "cogs.lineoffour.commands",
    "cogs.clanlines.commands",
    "cogs.clanlines.cards",
    "cogs.invitations",
    "cogs.playing",
    "cogs.teams",
    "cogs.computer",
    "cogs.coach",
    "cogs.replays",
    "cogs.lineoffour.puzzles",
    "cogs.learning.help",
    "cogs.learning.practice",
    "cogs.learning.kits",
    "cogs.games",
    "cogs.settings",
    "cogs.server",
    "cogs.stats",
    "cogs.tournaments.commands",
    "cogs.mydata",
    "cogs.delivery.upkeep",
    "cogs.delivery.notices",
)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)

BEAT_SECONDS = 3.0
DRAIN_SECONDS = 8.0


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


class Factorline(commands.AutoShardedBot):
    def __init__(self, app: App, http_trace: aiohttp.TraceConfig | None = None) -> None:
        settings = app.settings
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            # Boards and notices need the bot itself to be in the server, so it can't be a user's own app.
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_messages=None,
            http_trace=http_trace,  # type: ignore[arg-type]
            shard_count=settings.shard_count,
            shard_ids=list(settings.shard_ids) if settings.shard_ids else None,  # type: ignore[arg-type]
        )
        self.app = app
        self._answers: set[asyncio.Task[object]] = set()
        self._heard: set[int] = set()
        """The shards that have been connected ever since the last beat."""
        self._connected: set[int] = set()
        self._last_beat = app.clock()

    async def setup_hook(self) -> None:
        for name in EXTENSIONS:
            await self.load_extension(name)
        await self._register_commands()

    async def _register_commands(self) -> None:
        payload = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()])
        digest, name = hashlib.sha256(payload.encode()).hexdigest(), f"commands of {self.application_id}"
        if await self.app.database.read(lambda db: preferences.memo(db, name)) != digest:
            await self.tree.sync()
            await self.app.database.write(lambda db: preferences.save_memo(db, name, digest))
            log.info("Registered the slash commands")

    def faults(self) -> list[str]:
        """Why players are not being served. Empty when all is well."""
        missing = sorted(set(self.shard_ids or range(self.shard_count or 1)) - self._connected)
        faults = [f"Shard {shard} is not connected to Discord." for shard in missing]
        if self.app.clock() - self._last_beat > SILENCE_SECONDS:
            faults.append("The database is not taking writes.")
        return faults

    def answering(self) -> None:
        """Marks the current task as one that a shutdown has to wait for."""
        if task := asyncio.current_task():
            self._answers.add(task)
            task.add_done_callback(self._answers.discard)

    async def on_shard_connect(self, shard: int) -> None:
        self._connected.add(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._connected.add(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._connected.discard(shard)
        self._heard.discard(shard)

    async def beat(self, tolerance: float = SILENCE_SECONDS) -> None:
        """Notes which shards are up. For one that has just connected, any silence at all was an outage."""
        fresh, steady = self._connected - self._heard, self._connected & self._heard
        for shards, allowed in ((fresh, 0.0), (steady, tolerance)):
            if shards:
                await self.app.beat(shards, self.shard_count or 1, allowed)
        self._heard |= fresh & self._connected
        self._last_beat = self.app.clock()

    async def keep_time(self) -> None:
        """Runs the schedule and the heartbeat until cancelled. Tests call `beat` and `tick` instead."""
        while not self._connected:  # noqa: ASYNC110 - happens once, at start
            await asyncio.sleep(0.05)
        with suppress(Unavailable):
            await self.app.scheduler.take_over()
            await self.beat()
        self.dispatch("keeping_time")
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.app.scheduler.run())
            while True:
                await asyncio.sleep(BEAT_SECONDS)
                with suppress(Unavailable):
                    await self.beat()

    async def wind_down(self) -> None:
        """Stops listening, and lets the answers and jobs in flight finish. Cancel `keep_time` first."""
        with suppress(Unavailable):
            await self.beat(math.inf)
        for shard in self.shards.values():
            await shard.disconnect()
        if self._answers:
            await asyncio.wait(self._answers, timeout=DRAIN_SECONDS)
        await self.app.scheduler.drain(DRAIN_SECONDS)


Interaction = discord.Interaction[Factorline]
