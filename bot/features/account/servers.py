"""A server's settings, and what becomes of its matches when channels, or the bot itself, come and go."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot import limits
from bot.locales.languages import AUTOMATIC
from bot.matches import changes
from bot.matches.actions import referee
from bot.matches.model import Ending
from bot.matches.rows import matches
from bot.people import channels, preferences
from bot.people.preferences import Server
from bot.store import jobs
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class ServerChoices:
    """The options of `/server`. None leaves a setting as it is."""

    allow_channel: int | None = None
    remove_channel: int | None = None
    all_channels: bool | None = None
    clock: str | None = None
    style: str | None = None
    threads: bool | None = None
    ratings: bool | None = None
    language: str | None = None


def update(tx: Transaction, guild: int, chosen: ServerChoices) -> Server:
    old = server = preferences.server(tx.db, guild)
    if chosen.all_channels:
        server = channels.everywhere(server)
    if chosen.remove_channel:
        server = channels.barring(server, chosen.remove_channel)
    if chosen.allow_channel:
        server = channels.allowing(server, chosen.allow_channel)
    plain = {
        "clock": chosen.clock,
        "style": chosen.style,
        "threads": chosen.threads,
        "ratings": chosen.ratings,
    }
    server = replace(server, **{name: value for name, value in plain.items() if value is not None})
    if chosen.language is not None:
        server = replace(server, language=None if chosen.language == AUTOMATIC else chosen.language)
    if server != old:
        preferences.save_server(tx.db, guild, server)
    return server


def lose_channel(tx: Transaction, guild: int, channel: int) -> None:
    server = preferences.server(tx.db, guild)
    if (without := channels.forgetting(server, channel)) != server:
        preferences.save_server(tx.db, guild, without)
    for match in matches.open_in_channel(tx.db, channel):
        if not match.private:
            changes.change(tx, match.id, partial(referee.cancel, reason=Ending.CHANNEL_GONE))


def leave(tx: Transaction, guild: int) -> None:
    """The server's clocks stand still from now, and its data goes unless the bot comes back."""
    preferences.set_removed(tx.db, guild, tx.now)
    tx.schedule(JobKind.ERASE_SERVER, guild, tx.now + limits.REMOVED_SERVER_LIFE)


def rejoin(tx: Transaction, guild: int) -> None:
    if preferences.removed_at(tx.db, guild) is None:
        return
    preferences.set_removed(tx.db, guild, None)
    jobs.cancel(tx.db, JobKind.ERASE_SERVER, guild)
    for match in matches.open_in_server(tx.db, guild):
        changes.change(tx, match.id, referee.restart_turn, redraw=True)
