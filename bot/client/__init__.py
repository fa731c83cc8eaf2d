"""The Discord client: it loads the cogs, registers the commands and keeps the schedule going."""

import asyncio
import hashlib
import json
import logging
import math
import pkgutil
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

import aiohttp
import discord
from cachetools import TTLCache
from discord import app_commands
from discord.ext import commands

from bot.app import App
from bot.client import installs
from bot.client.requests import Requests
from bot.client.tokens import LIFE, Tokens
from bot.client.translator import Translator
from bot.clock import HOUR, MINUTE
from bot.errors import Unavailable
from bot.locales.languages import languages
from bot.matches.game.registry import GAMES
from bot.store.presence import SILENCE_SECONDS, shard_of

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)

BEAT_SECONDS = 3.0
DRAIN_SECONDS = 8.0
LOOK_OVER_SECONDS = 6 * HOUR


@dataclass(frozen=True, slots=True)
class Action:
    answer: Callable[..., Awaitable[None]]
    argument_types: Sequence[type]


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


@cache
def _shared_extensions() -> list[str]:
    """Every module of `cogs/` that has a `setup`, but for the games' own and the doctor's."""
    found = (module.name for module in pkgutil.walk_packages(import_module("cogs").__path__, "cogs."))
    shared = (name for name in found if not name.startswith(("cogs.games.", "cogs.doctor.")))
    return [name for name in shared if hasattr(import_module(name), "setup")]


def extensions() -> tuple[str, ...]:
    return *(game.extension for game in GAMES.values()), *_shared_extensions()


class Factorline(commands.AutoShardedBot):
    def __init__(self, app: App, http_trace: aiohttp.TraceConfig | None = None) -> None:
        settings, http_trace = app.settings, http_trace or aiohttp.TraceConfig()
        self.requests = Requests(app, http_trace)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_messages=None,
            http_trace=http_trace,
            shard_count=settings.shard_count,
            shard_ids=list(settings.shard_ids) if settings.shard_ids else None,  # type: ignore[arg-type]
        )
        self.app = app
        self.actions: dict[str, Action] = {}
        """What answers each kind of control. Every cog adds its own as it loads."""
        self.command_ids: dict[str, int] = {}
        """For each slash command that can be run, by its full name: the id that a mention of it needs."""
        self.tokens = Tokens(app.clock)
        self.receipts = TTLCache[tuple[int, int], tuple[Interaction, int]](1000, LIFE, app.clock)
        """By match and player: the interaction behind their latest receipt, and the match's version."""
        self.uploads_refused = TTLCache[int | None, bool](1000, HOUR, app.clock)
        """The servers in which Discord has lately refused a picture."""
        self._answers: set[asyncio.Task[object]] = set()
        self._heard: set[int] = set()
        """The shards that have been connected ever since the last beat."""
        self.put_off = TTLCache[int, Callable[[Any], Awaitable[object]]](1000, 5 * MINUTE, app.clock)
        """Commands that wait for the answer to a question, by the interaction that brought each."""
        self._connected: set[int] = set()
        self._ready_shards: set[int] = set()
        """Those that have listed their servers."""
        self._last_beat = self._looked_over = app.clock()

    async def setup_hook(self) -> None:
        await self.load_cogs()
        if self.takes_user_installs:
            installs.offer_anywhere(self.tree)
        await self._register_if_changed()

    async def load_cogs(self) -> None:
        for name in extensions():
            await self.load_extension(name)
        await self.tree.set_translator(Translator())

    async def _register_if_changed(self) -> None:
        described = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        payload = json.dumps([described, {code: each.edition for code, each in languages().items()}])
        digest, name = hashlib.sha256(payload.encode()).hexdigest(), f"commands of {self.application_id}"
        ids = await self.app.recall(self._ids_memo)
        if ids and await self.app.recall(name) == digest:
            self._note_ids(json.loads(ids))
            return
        await self.register_commands()
        await self.app.remember(name, digest)

    async def register_commands(self) -> None:
        registered = await self.tree.sync()
        ids = {each.name: each.id for each in registered if each.type is discord.AppCommandType.chat_input}
        self._note_ids(ids)
        await self.app.remember(self._ids_memo, json.dumps(ids))
        log.info("Registered the slash commands")

    @property
    def _ids_memo(self) -> str:
        return f"command ids of {self.application_id}"

    def _note_ids(self, ids: dict[str, int]) -> None:
        names = (
            each.qualified_name
            for each in self.tree.walk_commands()
            if isinstance(each, app_commands.Command)
        )
        self.command_ids = {name: ids[root] for name in names if (root := name.split()[0]) in ids}

    def faults(self) -> list[str]:
        """Why players are not being served. Empty when all is well."""
        missing = sorted(set(self.shard_ids or range(self.shard_count or 1)) - self._connected)
        faults = [f"Shard {shard} is not connected to Discord." for shard in missing]
        if self.app.clock() - self._last_beat > SILENCE_SECONDS:
            faults.append("The database is not taking writes.")
        if self.requests.are_failing or self.app.scheduler.is_stuck:
            faults.append("Notices and boards that are due are not going out.")
        return faults

    @property
    def invite(self) -> str:
        assert self.application_id is not None
        return invite_link(self.application_id)

    @property
    def takes_user_installs(self) -> bool:
        return installs.takes_user_installs(self.application)

    def shard_of(self, guild: int) -> int:
        return shard_of(guild, self.shard_count or 1)

    def holds(self, guild: int) -> bool | None:
        """Whether the bot is a member of this server. None if this process can't tell."""
        if self.get_guild(guild) is not None:
            return True
        return False if self.shard_of(guild) in self._ready_shards else None

    def answering(self) -> None:
        """Marks the current task as one that a shutdown has to wait for."""
        if task := asyncio.current_task():
            self._answers.add(task)
            task.add_done_callback(self._answers.discard)

    async def on_shard_connect(self, shard: int) -> None:
        self._ready_shards.discard(shard)
        self._connected.add(shard)

    async def on_shard_ready(self, shard: int) -> None:
        self._ready_shards.add(shard)
        self.app.account.look_over(shard)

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
        if abs(self._last_beat - self._looked_over) >= LOOK_OVER_SECONDS:
            self._looked_over = self._last_beat
            for shard in self._ready_shards:
                self.app.account.look_over(shard)

    async def keep_time(self) -> None:
        """Runs the schedule and the heartbeat until cancelled. Tests call `beat` and `tick` instead."""
        while not self._connected:  # noqa: ASYNC110 - happens once, at start
            await asyncio.sleep(0.05)
        with suppress(Unavailable):
            await self.app.scheduler.take_over()
            await self.beat()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.app.scheduler.run())
            tasks.create_task(self.app.warm_up())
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
