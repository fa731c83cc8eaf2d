"""The way to a person's DMs: the stored channel, and what a refusal says about them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec.structs import replace

from bot.clock import DAY
from bot.core import Core
from bot.errors import TryLater
from bot.matches.boards.failures import Obstacle, Undeliverable
from bot.matches.rows import matches
from bot.notices.courier import Courier
from bot.people import names, preferences
from bot.people.preferences import Player
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction

RETRY = DAY
"""Refused requests count against the bot, so closed DMs are tried no more often."""


@asynccontextmanager
async def dm_channel(core: Core, courier: Courier, user: int, player: Player) -> AsyncIterator[int]:
    """For sending one message. It notes whether that got through, and passes any failure on."""
    channel = player.dm_channel
    try:
        if channel is None:
            channel = await courier.open_dm(user)
            await core.write(lambda tx: _save(tx, user, dm_channel=channel))
        yield channel
    except Undeliverable as refusal:
        if refusal.obstacle is Obstacle.DMS_CLOSED:
            await core.write(_note_closed, user, True)
        elif player.dm_channel and refusal.obstacle is not Obstacle.OTHER:
            # As after the host has moved to another application, whose channels are its own.
            await core.write(lambda tx: _save(tx, user, dm_channel=None))
            raise TryLater from refusal
        raise
    if player.dm_closed:
        await core.write(_note_closed, user, False)


def _save(tx: Transaction, user: int, **changes: object) -> None:
    player = preferences.player(tx.db, user)
    # They may have erased their data while the message was on its way.
    if player != Player() or names.is_needed(tx.db, user):
        preferences.save_player(tx.db, user, replace(player, **changes))


def _note_closed(tx: Transaction, user: int, closed: bool) -> None:
    """Their job looks again, since this changes where their notices go. A guest's board says so too."""
    _save(tx, user, dm_closed=closed, dm_retry=tx.now + RETRY if closed else 0.0)
    tx.schedule(JobKind.CLOCK, user)
    for match in matches.waiting_on(tx.db, user):
        if match.visit:
            tx.schedule(JobKind.BOARD, match.id)
