"""Keeps what is stored about servers and channels in line with Discord.

An event may be missed, or come while the database is locked. So an event only asks for a job, the job asks
Discord, and every few hours the gateway's list of servers is held against the stored one.
"""

from functools import partial
from typing import Protocol

from bot import limits
from bot.clock import DAY
from bot.core import Core
from bot.features.account import rows
from bot.features.feature import CHANNEL_LOST
from bot.matches import changes
from bot.matches.actions import referee
from bot.matches.heartbeat import trusted_from
from bot.matches.model import Ending
from bot.matches.rows import matches
from bot.people import channels, preferences
from bot.store.jobs import Job, JobKind
from bot.store.schedule import Lane
from bot.store.transaction import Transaction

_BATCH = 1000
"""Matches erased in one transaction."""


class Lookout(Protocol):
    def holds(self, guild: int, shard: int) -> bool | None:
        """Whether the gateway lists this server. None unless it is on that shard, in this process."""

    def lists_channel(self, channel: int) -> bool: ...

    async def is_in(self, guild: int) -> bool:
        """Asks Discord."""

    async def is_gone(self, channel: int) -> bool:
        """Asks Discord."""


def lanes(core: Core, lookout: Lookout) -> list[Lane]:
    return [
        Lane(JobKind.LOOK_OVER_SHARD, partial(_look_over, core, lookout), width=1),
        Lane(JobKind.SERVER, partial(_follow, core, lookout), width=2),
        Lane(JobKind.CHANNEL_DELETED, core.in_one_write(_channel_deleted)),
    ]


async def _look_over(core: Core, lookout: Lookout, job: Job) -> None:
    for guild, (was_in, listed) in (await core.scan(lambda tx: preferences.known_servers(tx.db))).items():
        is_in = lookout.holds(guild, job.subject)
        if is_in is not None and (is_in != was_in or (is_in and not all(map(lookout.lists_channel, listed)))):
            core.scheduler.ask(JobKind.SERVER, guild)


async def _follow(core: Core, lookout: Lookout, job: Job) -> float | None:
    guild = job.subject
    if not await core.read(lambda tx: preferences.is_known(tx.db, guild)):
        return None
    if not await lookout.is_in(guild):
        return await core.write(_stay_away, guild)
    await core.write(_rejoin, guild)
    server = await core.read(lambda tx: preferences.server(tx.db, guild))
    for channel in (*server.channels, *server.barred):
        if not lookout.lists_channel(channel) and await lookout.is_gone(channel):
            await core.write(lose_channel, guild, channel)
    return None


def _stay_away(tx: Transaction, guild: int) -> float | None:
    """Its clocks stand still, and in the end its data goes, a batch at a time. Gives when to ask again."""
    if (removed := preferences.removed_at(tx.db, guild)) is None:
        preferences.set_removed(tx.db, guild, removed := tx.now)
    # People can go on playing in a server that has only the commands.
    last_used = max(removed, matches.last_change_in(tx.db, guild))
    due = max(last_used + limits.REMOVED_SERVER_LIFE, trusted_from(tx, guild))
    if tx.now < due:
        return min(due, tx.now + DAY)
    if not rows.forget_some_of_server(tx.db, guild, _BATCH):
        return tx.now
    tx.schedule(JobKind.TIDY, 0)
    return None


def _rejoin(tx: Transaction, guild: int) -> None:
    if preferences.removed_at(tx.db, guild) is not None:
        preferences.set_removed(tx.db, guild, None)
        for match in matches.open_in_server(tx.db, guild):
            changes.change(tx, match.id, referee.restart_turn, redraw=True)


def _channel_deleted(tx: Transaction, job: Job) -> None:
    assert job.channel_id is not None
    lose_channel(tx, job.channel_id, job.subject)


def lose_channel(tx: Transaction, guild: int, channel: int) -> None:
    server = preferences.server(tx.db, guild)
    if (without := channels.forgetting(server, channel)) != server:
        preferences.save_server(tx.db, guild, without)
    CHANNEL_LOST(tx, guild, channel)
    # A channel's threads go with it, and bring no events of their own.
    for match in matches.open_in_server(tx.db, guild):
        if channel in (match.channel, match.parent):
            changes.change(tx, match.id, partial(referee.cancel, reason=Ending.CHANNEL_GONE))
