"""The real bot on simcord, with a real database and a clock that the test sets."""

import math
from copy import copy
from datetime import UTC, datetime
from random import Random

import discord
import simcord
from simcord import interactions
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.results import InteractionResult
from sqlalchemy import func, select

from bot.app import App
from bot.client import Factorline
from bot.matches import changes, snapshot
from bot.matches.rows import matches
from bot.settings import Settings
from bot.store import tables
from bot.store.sql import first
from tests.support.talk import Person, Reply, Shown

START = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
MOMENT = 0.06
MANAGE_MESSAGES = discord.Permissions(manage_messages=True).value
_NEXT_DUE = select(func.min(tables.jobs.c.due))


class Simulator(simcord.Env):
    async def _settle_internal(self, *, idle=None, **how):
        """When only a callback is left to run, simcord sleeps for all of `idle`, which is 50 ms."""
        await super()._settle_internal(idle=0.005, **how)


class World:
    """One server with one channel. After each action, whatever is due has run."""

    def __init__(self, database_url, workers, bot_type=Factorline):
        self.settings = Settings(database_url=database_url, requests_per_second=math.inf)
        self.workers, self.bot_type = workers, bot_type
        self.now = START
        self.rng = Random(1)
        self.ticks = True
        """Set to False to leave due work undone."""
        self.locales = {}
        """The language that each user's Discord is set to, and under the server's id, the server's."""
        self.notices = []
        """Every turn notice, as it was sent and with its time, deleted ones included."""

    async def new_bot(self):
        self.app = await App.open(self.settings, lambda: self.now, self.rng)
        self.app.workers = self.workers
        self.bot = self.bot_type(self.app)
        return self.bot

    async def furnish(self, env):
        self.env = env
        self._send_locales(env.backend)
        self._invite_as_usual(env.backend)
        self.guild = env.create_guild("School")
        self.channel = self.guild.create_text_channel("games")
        self.ann, self.bob, self.cat, self.dan = (self.person(name) for name in ("ann", "bob", "cat", "dan"))
        await env.settle()
        await self.app.beat([0], 1)

    def _invite_as_usual(self, backend):
        """simcord lets the bot manage messages, which its invitation does not ask for."""
        add_member = backend.add_member

        def without_it(guild, user, *rest, **more):
            for role in more.get("roles", ()) if user == backend.bot_user.id else ():
                backend.get_guild(guild).roles[role].permissions &= ~MANAGE_MESSAGES
            return add_member(guild, user, *rest, **more)

        backend.add_member = without_it

    async def let_manage_messages(self):
        self.env.backend.set_overwrite(self.channel.id, Overwrite(self.bot.user.id, 1, MANAGE_MESSAGES, 0))
        await self.env.settle()

    def _send_locales(self, backend):
        """simcord says en-US for everyone."""
        emit = backend.emit

        def with_locales(event, payload, *rest, **more):
            if event == "INTERACTION_CREATE":
                user = int((payload.get("member") or payload)["user"]["id"])
                payload["locale"] = self.locales.get(user, "en-US")
                if "guild_id" in payload:
                    payload["guild_locale"] = self.locales.get(int(payload["guild_id"]), "en-US")
            return emit(event, payload, *rest, **more)

        backend.emit = with_locales

    def person(self, name, *, roles=(), manages=False, nick=None, bot=False):
        if manages:
            roles = [
                *roles,
                self.guild.create_role("manager", permissions=discord.Permissions(manage_guild=True)),
            ]
        user = self.env.create_user(name, bot=bot)
        return Person(self, self.guild.add_member(user, roles=roles, nick=nick), user)

    async def restart(self, down=0):
        """A new bot on the same database, after so many seconds of downtime."""
        await self.app.database.close()
        self.now += down
        await self.env.restart_bot(await self.new_bot())
        await self.app.beat([0], 1, tolerance=0)
        await self.tick()

    async def tick(self):
        await self.env.settle()
        if self.ticks:
            earlier = {message.id for message in self._all_messages()}
            await self.app.scheduler.tick()
            # A job that made way for another's answer runs a moment later.
            while self.now < (due := await self._next_due() or 0) <= self.now + MOMENT:
                self.now = due
                await self.app.scheduler.tick()
            await self.env.settle()
            for message in self._all_messages():
                if message.id not in earlier and (shown := Shown(self, copy(message))).is_notice:
                    self.notices.append((self.now, shown))

    async def _next_due(self):
        return await self.app.database.read(lambda db: first(db, _NEXT_DUE))

    def forget_tokens(self):
        """As a restart or a quarter of an hour would, so that the bot has only its own token."""
        self.bot.tokens.__init__(self.app.clock)

    def _all_messages(self):
        return [message for channel in self.env.backend.messages.values() for message in channel.values()]

    async def wait(self, seconds):
        """Lets time pass with the bot up, stopping wherever something is due."""
        end = self.now + seconds
        await self.tick()
        while self.now < end:
            due = await self._next_due()
            self.now = min(end, max(self.now + 0.01, end if due is None else due))
            await self.app.beat([0], 1)
            await self.tick()

    def messages(self, channel=None):
        """What everyone sees in a channel, oldest first."""
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        return [Shown(self, message) for message in stored.values() if not message.is_ephemeral]

    def board(self, channel=None):
        """The newest public message with components, but for notices."""
        return [each for each in self.messages(channel) if each.raw.components and not each.is_notice][-1]

    def channel_of(self, match):
        return ChannelHandle(self.env, self.guild, self.env.backend.get_channel(match.channel))

    def board_of(self, match):
        return Shown(self, self.env.backend.get_message(match.channel, match.board))

    async def look(self, match_id):
        return await self.app.read(snapshot.load, match_id)

    async def change(self, match_id, decide, *, redraw=False):
        """Without asking who may."""
        return await self.app.write(
            lambda tx: snapshot.take(tx, changes.change(tx, match_id, decide, redraw=redraw))
        )

    async def redraw(self, match_id):
        self.app.boards.on_screen.forget(match_id)
        self.app.boards.redraw(match_id)

    async def matches(self):
        """All of them, oldest first."""
        return await self.app.database.read(
            lambda db: list(matches.load_many(db, list(db.scalars(select(tables.matches.c.id)))).values())
        )

    async def match(self):
        return (await self.matches())[-1]

    async def rows(self, table):
        return await self.app.database.read(lambda db: db.execute(select(table)).mappings().all())

    async def start(self, game, host=None, *guests, channel=None, **options):
        """A match under way, by default between ann, who moves first, and bob."""
        host, guests = host or self.ann, guests or [self.bob]
        named = dict(zip(("opponent", "opponent2", "opponent3"), guests, strict=False))
        invitation = (
            await host.slash(f"{game} challenge", channel, **named, **{"first": "me", **options})
        ).message
        for guest in guests:
            await guest.tap(invitation.labels[0], invitation)
        return await self.match()

    async def remove_bot(self, guild):
        """The server itself stays, so that it can take the bot back."""
        self.env.inject_error("GET", f"/guilds/{guild.id}", status=404, code=10004, times=None)
        self.env.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
        await self.tick()

    async def add_bot(self, guild):
        """Through the gateway, since the simulator does not wait for what `bot.dispatch` begins."""
        backend = self.env.backend
        joined = dict(serializers.guild_create_payload(backend, backend.get_guild(guild.id)))
        del joined["unavailable"]
        self.mend(f"/guilds/{guild.id}")
        backend.emit("GUILD_CREATE", joined)
        await self.tick()

    def mend(self, path=None):
        """Ends the faults that were injected on this path, or all of them."""
        faults = self.env.backend.faults
        faults[:] = [each for each in faults if path and each["path"] != path]

    def lock_thread(self, thread, *, quietly=False):
        backend = self.env.backend
        channel = backend.get_channel(thread)
        channel.thread_metadata.locked = True
        if not quietly:
            backend.emit("THREAD_UPDATE", dict(serializers.thread_payload(backend, channel)))

    async def deny(self, *permissions, channel=None):
        """Takes these permissions from the bot in a channel, and gives back all others."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        self.env.backend.set_overwrite(
            (channel or self.channel).id, Overwrite(self.bot.user.id, 1, 0, denied)
        )
        await self.env.settle()

    async def at_once(self, *actions):
        """Delivers interactions together. Each is (person, message, label) or (person, command's data)."""
        backend, records = self.env.backend, []
        for person, *what in actions:
            tapped = what[0].raw if len(what) == 2 else None
            data = {"custom_id": what[0].route(what[1]), "component_type": 2} if tapped else what[0]
            where = {
                "channel_id": tapped.channel_id if tapped else self.channel.id,
                "guild_id": self.guild.id,
            }
            record, payload = interactions.base_payload(
                backend, type=3 if tapped else 2, user_id=person.id, data=data, **where
            )
            if tapped:
                payload["message"] = dict(serializers.message_payload(backend, tapped))
                record.source_message_id = tapped.id
            records.append((record, payload))
        for _, payload in records:
            backend.emit("INTERACTION_CREATE", payload)
        await self.env.settle()
        replies = [Reply(self, InteractionResult(self.env, record)) for record, _ in records]
        await self.tick()
        return replies
