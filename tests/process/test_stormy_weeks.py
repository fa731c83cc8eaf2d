"""Games, a tournament and a class go on for weeks, while Discord and the database fail at random.

Try other seeds with `STORM_SEEDS="1 2 3"`. A seed fixes what is drawn, though not the order of requests.
"""

import asyncio
import os
from contextlib import nullcontext
from random import Random
from types import SimpleNamespace

import discord as library
import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.matches.model import Ending, Status
from bot.matches.rows import matches
from bot.store import tables
from bot.store.jobs import JobKind
from tests.support.loopback import audit, limits, payloads
from tests.support.loopback.refusals import SCOPES
from tests.support.loopback.server import Fault
from tests.support.loopback.table import Board, control_for, newcomer, running

WEEKS, SPELLS = 3, 6
"""Each week has so many spells of faults and play, and then a calm in which everything is checked."""
GAMES_AT_ONCE = 6
ROUTES = (
    "*",
    "* /channels/*",
    "* /webhooks/*",
    "* /guilds/*",
    "POST /channels/*/messages",
    "PATCH /*",
    "DELETE /*",
    "GET /*",
    "POST /channels/*/threads",
    "POST /users/@me/channels",
)


@pytest.fixture(params=os.environ.get("STORM_SEEDS", "0").split())
def seed(request):
    return int(request.param)


@pytest.fixture
def layout(monkeypatch):
    application = payloads.application() | {"integration_types_config": {"0": {}, "1": {}}}
    monkeypatch.setattr(payloads, "application", lambda: application)
    # discord.py sleeps by the real clock, for an empty bucket and between an answer's retries.
    monkeypatch.setattr(limits, "CHANNEL_SECONDS", 0.05)
    monkeypatch.setattr(limits, "WEBHOOK_SECONDS", 0.05)
    hasty = SimpleNamespace(Lock=asyncio.Lock, sleep=lambda seconds: asyncio.sleep(seconds / 1000))
    monkeypatch.setattr(library.webhook.async_, "asyncio", hasty)
    return {"guilds": 2, "channels": 6, "delay": 0, "deadline": 30}


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


class Town:
    """People who play in two servers and a group chat. One server has the tournament and the class."""

    def __init__(self, inside, rng):
        self.inside, self.discord, self.rng = inside, inside.discord, rng
        self.people = [newcomer() for _ in range(8)]
        self.by_dm, self.by_digest, self.tutor = self.people[:3]
        self.hall, self.classroom = self.discord.channels[0], self.discord.channels[2]
        self.rooms = [each for each in self.discord.channels if each not in (self.hall, self.classroom)]
        self.chats = [self.discord.group_dm() for _ in range(2)]
        self.fickle = self.discord.channels[1].guild_id
        """The server that removes the bot and invites it back."""
        self.bot_is_out = False

    async def settle(self):
        await self.inside.command(self.by_dm, self.hall, "settings", notices="dm")
        await self.inside.command(self.by_digest, self.hall, "settings", digest="08:00")
        invitation = await self.inside.command(self.tutor, self.classroom, "class create", name="Maths")
        for learner in self.people[3:]:
            await self.inside.tap(learner, invitation, "class-join")

    def is_open(self, channel_id):
        channel = self.discord.channel(channel_id)
        is_out = channel and self.bot_is_out and channel.guild_id == self.fickle
        return channel and not is_out and not channel.thread_is("locked")

    async def open_matches(self):
        return [match for match in await self.inside.matches() if match.status is not Status.FINISHED]

    async def play(self):
        for _ in range(GAMES_AT_ONCE - sum(each.host is not None for each in await self.open_matches())):
            await self._challenge()
        for _ in range(2):
            for match in await self.open_matches():
                if self.rng.random() < 0.6:
                    await self.take_turn(match)
        await self._run_the_tournament()

    async def _challenge(self):
        rng = self.rng
        place = rng.choice(self.chats if rng.random() < 0.3 else self.rooms)
        # Discord sometimes says that the DMs of `by_dm` are closed, and a guest has no other way.
        host, guest = rng.sample(self.people[1:] if place in self.chats else self.people, 2)
        game = rng.choice(["lineoffour", "lineoffour", "clanlines"])
        options = {"clock": rng.choice(["5m", "1h", "1d", "3d", "3d"]), "style": "emoji"}
        if not self.is_open(place.id):
            return
        if rng.random() < 0.15:
            await self.inside.command(host, place, f"{game} computer", level="beginner", **options)
        else:
            thread = rng.random() < 0.5
            await self.inside.command(
                host, place, f"{game} challenge", opponent=guest, thread=thread, **options
            )

    async def take_turn(self, match):
        match = await self.inside.now(match)
        message = self.discord.messages.get(match.board)
        if not (message and self.is_open(match.channel) and (board := Board.read(message))):
            return
        if match.status is Status.WAITING:
            await self.inside.tap(match.seats[1].user, message, "accept")
        elif match.waits_on and self.rng.random() < 0.15:
            wish = self.rng.choice(["board", "draw", "resign"])
            await self.inside.command(match.waits_on, message.channel, f"{match.game} {wish}")
        elif match.waits_on and board.choices:
            await self.choose(match, board)

    async def choose(self, match, board):
        await self.inside.choose(match.waits_on, board.message, self.rng.choice(board.choices))

    async def _tap_each(self, people, channel, action):
        for person in people:
            found = [each for each in self.discord.messages_in(channel) if control_for(each, action)]
            if found:
                await self.inside.tap(person, found[-1], action)

    async def _run_the_tournament(self):
        if not await self.inside.rows(tables.tournaments):
            await self.inside.command(self.tutor, self.hall, "tournament", clock="3d", style="emoji")
        await self._tap_each(self.people[:5], self.hall, "cup-join")
        await self._tap_each([self.tutor], self.hall, "cup-start")

    async def teach(self):
        """The last roll call is left to lapse."""
        await self.inside.command(self.tutor, self.classroom, "class homework", tables="7", due="3 days")
        await self.inside.command(self.tutor, self.classroom, "class play", clock="1d")
        await self._tap_each(self.people[3:], self.classroom, "class-here")
        await self._tap_each([self.tutor], self.classroom, "class-deal")
        await self.inside.command(self.tutor, self.classroom, "class play")


class Storm:
    def __init__(self, town, rng):
        self.town, self.inside, self.discord, self.rng = town, town.inside, town.discord, rng
        self.faults = []

    async def spell(self, *doings):
        rng, inside = self.rng, self.inside
        self.discord.gateway.drops_events = rng.random() < 0.4
        await self._moderate()
        async with running(self._lock_now_and_then(Random(rng.random()))):
            for step in (*doings, lambda: inside.wait(5 * MINUTE, stops=4)):
                self._begin_a_fault()
                await step()
            self._begin_a_fault()
            with inside.database_locked() if rng.random() < 0.2 else nullcontext():
                await inside.wait(rng.uniform(MINUTE, HOUR), stops=2)
            await inside.wait(rng.uniform(4, 36) * HOUR, stops=8)

    def _begin_a_fault(self):
        rng, discord = self.rng, self.discord
        route, seconds = rng.choice(ROUTES), rng.choice([280, 10 * MINUTE, HOUR, 6 * HOUR, DAY])
        dms = f"POST /channels/{discord.dm(self.town.by_dm).id}/messages"
        refusal = rng.choice([40003, 40004, 20026, 50278])
        faults = [
            lambda: discord.fail_for(seconds, route, Fault.RATE_LIMITED, scope=rng.choice(SCOPES)),
            lambda: discord.fail_for(seconds, route, rng.choice([Fault.SERVER_ERROR, Fault.UNAVAILABLE])),
            lambda: discord.fail(route, rng.choice([Fault.DROP_BEFORE, Fault.DROP_AFTER]), times=3),
            lambda: discord.fail(route, Fault.EMPTIES_BUCKET, times=3),
            lambda: discord.fail_for(seconds, dms, Fault.REFUSED, code=refusal),
        ]
        self.faults.append(rng.choices(faults, [4, 3, 3, 1, 1])[0]())

    async def _lock_now_and_then(self, rng):
        while True:
            await asyncio.sleep(rng.uniform(0.02, 0.4))
            with self.inside.database_locked():
                await asyncio.sleep(0.03)

    async def _moderate(self):
        town, discord, rng = self.town, self.discord, self.rng
        if town.bot_is_out or rng.random() < 0.15:
            await self._remove_or_invite_the_bot()
        threads = [each.channel for each in await town.open_matches() if each.parent]
        if (threads := list(filter(town.is_open, threads))) and rng.random() < 0.5:
            thread = discord.channel(rng.choice(threads))
            if state := rng.choice(["locked", "locked", "archived", None]):
                await discord.change_thread(thread, **{state: True})
            else:
                await discord.delete_channel(thread)

    async def _remove_or_invite_the_bot(self):
        change = self.discord.add_bot if self.town.bot_is_out else self.discord.remove_bot
        self.town.bot_is_out = not self.town.bot_is_out
        await change(self.town.fickle)

    async def blow_over(self):
        """A shard that has missed events identifies again. A 429 holds for as long as it said."""
        clock = self.discord.clock
        held = max([clock(), *(each.until for each in self.faults if each.fault is Fault.RATE_LIMITED)])
        for fault in self.faults:
            fault.end()
        if self.town.bot_is_out:
            await self._remove_or_invite_the_bot()
        self.discord.gateway.drops_events = False
        await self.inside.hears("shard_ready", self.discord.reconnect(resume=False))
        await self.inside.wait(held - clock(), stops=4)
        await self.inside.wait(15 * MINUTE, stops=15)


class Inspector:
    """Judges by what people were shown, not by what the bot has noted."""

    def __init__(self, town, monkeypatch):
        self.town, self.inside, self.discord = town, town.inside, town.discord
        self.losses = set()
        self._turns = {}
        """When each match's last turn began, which a finished one no longer says."""
        save = matches.save

        def noting_turns(db, old, new):
            if new.turn:
                self._turns[new.id] = new.turn.started
            save(db, old, new)

        monkeypatch.setattr(matches, "save", noting_turns)

    def _told(self, user, match, since):
        """When a phone showed them this match."""
        dm = self.discord.dm(user)
        return [
            message.created
            for message in self.discord.posted
            if message.created >= since - 1
            and (user in message.pinged or message.channel == dm)
            and f"/{match.channel}" in message.notification
        ]

    async def nobody_lost_unwarned(self):
        """Call it before any channel changes."""
        for match in await self.inside.matches():
            result = match.result
            if result and result.reason in (Ending.TIME, Ending.NO_SHOW) and match.id not in self.losses:
                self.losses.add(match.id)
                assert self.town.is_open(match.channel), f"lost where nobody could play: {match}"
                told = self._told(match.seats[result.cause].user, match, self._turns[match.id])
                fair = min(match.clock_seconds / 4, HOUR)
                assert told and told[0] <= match.updated - fair + 1, f"lost unwarned: {match}"

    async def boards_work(self):
        """A match whose channel went unheard is called off at its next notice."""
        for match in await self.town.open_matches():
            if self.discord.channel(match.channel) is None:
                continue
            assert self.town.is_open(match.channel) and not (match.wants_thread and match.play), match
            if match.visit:
                await self._call_up(match)
            match = await self.inside.now(match)
            assert audit.is_shown(self.discord, match), match
            if match.waits_on and not match.options.practice:
                await self.town.choose(match, Board.read(self.discord.messages[match.board]))
                assert (await self.inside.now(match)).revision > match.revision, match

    async def _call_up(self, match):
        """Where the bot is a guest, a board that has fallen behind needs a tap, or else a command."""
        message = self.discord.messages.get(match.board)
        if message and control_for(message, "more"):
            await self.inside.tap(match.host, message, "more")
        elif message and match.play:
            await self.inside.tap(match.seats[0].user, message, "accept")
        elif not message:
            await self.inside.command(match.host, self.discord.channel(match.channel), f"{match.game} board")

    async def notices_have_come(self):
        now = self.discord.clock()
        for match in await self.town.open_matches():
            wait = 2 * DAY if match.waits_on == self.town.by_digest else 4 * MINUTE
            if match.waits_on and match.turn.acted < now - wait and self.discord.channel(match.channel):
                assert self._told(match.waits_on, match, match.turn.started), f"no notice: {match}"
        news = [row for row in await self.inside.rows(tables.news) if row.due < now - 4 * MINUTE]
        assert [row for row in news if row.user_id != self.town.by_digest] == []

    async def no_job_is_stranded(self):
        jobs = await self.inside.rows(tables.jobs)
        assert [job for job in jobs if job.owner or job.attempts or job.due < self.discord.clock() - 60] == []
        watched = {job.subject for job in jobs if job.kind in (JobKind.CLOCK, JobKind.QUICK_CLOCK)}
        assert {match.waits_on for match in await self.town.open_matches()} - {None} <= watched
        assert [row for row in await self.inside.rows(tables.servers) if row.removed] == []
        assert await self.inside.get("/health") == (200, "ok\n")


async def test_once_the_faults_stop_nothing_is_lost_owed_or_stranded(inside, discord, seed, monkeypatch):
    rng = Random(seed)
    town = Town(inside, rng)
    storm, inspector = Storm(town, rng), Inspector(town, monkeypatch)
    await town.settle()
    for week in range(WEEKS):
        if week == 1:
            discord.let_manage_threads()
        for spell in range(SPELLS):
            await storm.spell(town.play, *([town.teach] if spell % 3 == 2 else []))
            await inspector.nobody_lost_unwarned()
        await storm.blow_over()
        await inspector.nobody_lost_unwarned()
        await inspector.no_job_is_stranded()
        await inspector.notices_have_come()
        await inspector.boards_work()

    # Nobody plays on, so everything comes to an end.
    await inside.wait(21 * DAY, stops=120)
    await inspector.nobody_lost_unwarned()
    assert await town.open_matches() == []
    for table in (tables.class_games, tables.attendance, tables.news):
        assert await inside.rows(table) == []
    assert {job.kind for job in await inside.rows(tables.jobs)} <= {JobKind.DIGEST, JobKind.TIDY}
    (tournament,) = await inside.rows(tables.tournaments)
    assert '"status":"finished"' in tournament.body

    played = await inside.matches()
    assert all(any(getattr(each, kind) for each in played) for kind in ("visit", "tournament", "class_games"))
    assert inspector.losses and {429, 200, None} < {status for _route, status in discord.counts}
