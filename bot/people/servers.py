"""A server's settings, and what becomes of its matches when channels, or the bot itself, come and go."""

from typing import Any

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.matches import changes, referee, turns
from bot.matches.model import Ending
from bot.people.preferences import Server
from bot.store import jobs, matches, preferences
from bot.store.jobs import Kind
from bot.store.transaction import Transaction


def lose_channel(tx: Transaction, guild: int, channel: int) -> None:
    update(tx, guild, {"remove_channel": channel})
    for match in matches.open_in_channel(tx.db, channel):
        changes.change(tx, match.id, lambda tx, match: turns.cancel(match, Ending.CHANNEL_GONE))


def leave(tx: Transaction, guild: int) -> None:
    """The server's clocks stand still from now, and its data goes unless the bot comes back."""
    preferences.set_removed(tx.db, guild, tx.now)
    tx.schedule(Kind.ERASE_SERVER, guild, tx.now + limits.REMOVED_SERVER_LIFE)


def rejoin(tx: Transaction, guild: int) -> None:
    if preferences.removed_at(tx.db, guild) is None:
        return
    preferences.set_removed(tx.db, guild, None)
    jobs.cancel(tx.db, Kind.ERASE_SERVER, guild)
    for match in matches.open_in_server(tx.db, guild):
        changes.change(tx, match.id, referee.restart_turn, redraw=True)


def update(tx: Transaction, guild: int, chosen: dict[str, Any]) -> Server:
    """`chosen` has the names of the options of `/server`, with channels as ids. With none it only reads."""
    old = preferences.server(tx.db, guild)
    channels = [] if chosen.get("all_channels") else list(old.channels)
    channels = [channel for channel in channels if channel != chosen.get("remove_channel")]
    if "allow_channel" in chosen and chosen["allow_channel"] not in channels:
        channels.append(chosen["allow_channel"])
    if len(channels) > limits.ALLOWED_CHANNELS:
        raise Refusal(
            f"The list holds up to {limits.ALLOWED_CHANNELS} channels. Remove one, or allow them all."
        )
    plain = {name: chosen[name] for name in ("clock", "style", "threads", "ratings") if name in chosen}
    server = replace(old, channels=tuple(channels), **plain)
    if server != old:
        preferences.save_server(tx.db, guild, server)
    return server
