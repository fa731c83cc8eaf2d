"""A server's settings."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.locales.languages import AUTOMATIC
from bot.people import channels, preferences
from bot.people.preferences import Server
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
