"""The clock's job: one for each waiting player, so that all their overdue notices become one message."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace as changed
from functools import partial

import discord
from msgspec.structs import replace

from bot.client import Factorline
from bot.clock import MINUTE
from bot.jobs.schedule import MOST_ATTEMPTS, TryLater
from bot.matches import changes, referee, snapshot
from bot.matches.snapshot import Snapshot
from bot.matches.timing import Notice, Timetable, Tone, is_slow
from bot.store import matches, preferences, presence
from bot.store.jobs import Job, Kind
from bot.store.transaction import Transaction
from cogs.delivery import boards
from cogs.delivery.notice_text import NAMED, notice_text
from cogs.delivery.sending import Code, Refused, nonce, request
from cogs.ui.actions import Cog
from cogs.ui.replies import only

Due = Sequence[tuple[Snapshot, Notice]]
Sent = tuple[int, int]
"""A channel and a message."""


def _running_clocks(tx: Transaction, subject: int) -> list[tuple[Snapshot, Timetable]]:
    """The nearest deadline first. Clocks stand still in a server that removed the bot."""
    taken = [
        snapshot.take(tx, match)
        for match in matches.waiting_on(tx.db, subject)
        if preferences.removed_at(tx.db, match.guild) is None
    ]
    return sorted(
        ((each, each.timetable) for each in taken if each.timetable), key=lambda pair: pair[1].deadline
    )


def _next_due(tx: Transaction, subject: int) -> float | None:
    times = []
    for _, timetable in _running_clocks(tx, subject):
        # The longer a shard has been silent, the more rarely its matches are looked at.
        rest = min(MINUTE, (tx.now - timetable.silence[0]) / 4) if timetable.silence else 0
        due = timetable.next_event(tx.now)
        # What is due already is a timeout, waiting until its shard is known to have been up.
        times.append(max(due, tx.now + rest) if due > tx.now else tx.now + 1)
    return min(times, default=None)


def _audience(taken: Snapshot) -> list[int]:
    """Who wants to be pinged. In a team, that leaves out those who have voted or are in their quiet hours."""
    match = taken.match
    wanted = [user for user, player in taken.movers.items() if player.notices != "off"]
    if not match.has_teams:
        return wanted
    asleep = {user for user in wanted if is_slow(match) and taken.movers[user].quiet_span(taken.now)}
    voted = match.ballot.votes if match.ballot else {}
    return [user for user in wanted if user not in asleep and user not in voted][
        : 1 if match.options.captains else NAMED
    ]


class Notices(Cog):
    async def cog_load(self) -> None:
        self.app.scheduler.handle(Kind.CLOCK, self._keep_clocks, width=32)

    async def _keep_clocks(self, job: Job) -> float | None:
        last_try = job.attempts + 1 >= MOST_ATTEMPTS
        due, trouble = [], None
        for taken, timetable in await self.app.read(lambda tx: _running_clocks(tx, job.subject)):
            if timetable.has_run_out(taken.now):
                try:
                    await self._time_out(taken, timetable, job.attempts)
                except TryLater as error:
                    trouble = error
            elif (notice := timetable.due_notice(taken.now)) and (
                shown := await self._prepare(taken, notice)
            ):
                due.append((shown, notice))
        if due:
            await self._notify(job.subject, due, last_try)
        if trouble:
            raise trouble
        return await self.app.read(lambda tx: _next_due(tx, job.subject))

    async def _time_out(self, taken: Snapshot, timetable: Timetable, failures: int) -> None:
        match = taken.match
        if await self.app.read(lambda tx: presence.last_seen(tx.db, match.guild)) < timetable.deadline:
            return
        try:
            reachable = await boards.refresh(self.bot, match.id) is not None
        except TryLater:
            if failures + 1 < MOST_ATTEMPTS:
                raise
            reachable = False
        decide = referee.extend if reachable and failures else partial(referee.time_out, reachable=reachable)
        await self.app.change(match.id, decide, redraw=True)

    async def _prepare(self, taken: Snapshot, notice: Notice) -> Snapshot | None:
        """Makes sure that there is a board to link to. None if there is no longer anyone to tell."""
        match = taken.match
        user = match.mover.user if match.mover else None
        if user and match.guild and notice.tone is not Tone.FIRST and await self._has_left(match.guild, user):
            await self.app.change(match.id, partial(referee.left_server, user=user), redraw=True)
            return None
        try:
            latest = await boards.refresh(self.bot, match.id) or (await self.app.look(match.id)).match
        except TryLater:
            await self.app.redraw(match.id)
            return taken
        unchanged = (latest.version, latest.turn) == (match.version, match.turn)
        return changed(taken, match=latest) if unchanged else None

    async def _has_left(self, guild: int, user: int) -> bool:
        try:
            with suppress(TryLater):
                async with request(self.bot):
                    await self.bot.http.get_member(guild, user)
        except Refused as refusal:
            return refusal.code in (Code.UNKNOWN_MEMBER, Code.UNKNOWN_USER)
        return False

    async def _notify(self, subject: int, due: Due, last_try: bool) -> None:
        first = due[0][0]
        users = _audience(first)
        waived = not users and not first.match.has_teams
        try:
            sent = None if waived else await self._send(subject, due, users)
        except TryLater:
            if not last_try:
                raise
            sent = None

        def note(tx: Transaction) -> None:
            for taken, notice in due:
                seen = taken.match
                decide = partial(referee.note_notice, seen=seen, notice=notice, waived=waived, message=sent)
                changes.change(tx, seen.id, decide)

        await self.app.write(note)

    async def _send(self, subject: int, due: Due, users: list[int]) -> Sent | None:
        """By DM if the player asked for that, else in the first of their matches' channels that takes it."""
        text = notice_text(due, users)
        identity = [
            (taken.match.id, taken.match.turn and taken.match.turn.acted, notice.stage)
            for taken, notice in due
        ]

        async def post(channel: int) -> Sent:
            async with request(self.bot):
                message = await self.bot.get_partial_messageable(channel).send(
                    text, nonce=nonce(channel, identity), allowed_mentions=only(*users), suppress_embeds=True
                )
            return channel, message.id

        player = due[0][0].movers.get(subject)
        if player and player.notices == "dm" and not player.dm_closed:
            try:
                async with request(self.bot):
                    direct = await self.bot.create_dm(discord.Object(subject))
                return await post(direct.id)
            except Refused:
                await self.app.write(partial(_note_closed_dms, user=subject))
        trouble = None
        for channel in dict.fromkeys(taken.match.channel for taken, _ in due):
            try:
                with suppress(Refused):
                    return await post(channel)
            except TryLater as error:
                trouble = error
        if trouble:
            raise trouble
        return None


def _note_closed_dms(tx: Transaction, user: int) -> None:
    preferences.save_player(tx.db, user, replace(preferences.player(tx.db, user), dm_closed=True))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Notices(bot))
