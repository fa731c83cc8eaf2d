"""Opening a match from a command or a button."""

from collections.abc import Callable, Sequence
from typing import Any

import discord

from bot.client import Interaction
from bot.errors import Refusal
from bot.matches import lobby, snapshot
from bot.matches.model import Match, Options, Seat, Status
from bot.store import preferences
from bot.store.transaction import Transaction
from cogs.boards import answers
from cogs.ui import place


def options_here(tx: Transaction, guild: int, chosen: dict[str, Any]) -> Options:
    """What was chosen, and the server's defaults for whatever was left out."""
    server = preferences.server(tx.db, guild)
    defaults: dict[str, Any] = {"clock": server.clock, "style": server.style, "thread": server.threads}
    return Options(**defaults | {name: value for name, value in chosen.items() if value is not None})


def guest_seats(interaction: Interaction, game: str, *guests: discord.abc.User | None) -> list[Seat]:
    place.require_server(interaction, "Challenges work", f", or play `/{game} computer` here")
    if any(guest and guest.bot for guest in guests):
        raise Refusal(f"Bots can't take a challenge. Name a person, or play me with `/{game} computer`.")
    if any(isinstance(guest, discord.User) for guest in guests):
        raise Refusal("That person isn't in this server. Pick an opponent from its members.")
    return [Seat(guest.id, accepted=False) for guest in guests if guest]


async def open_match(interaction: Interaction, game: str, seats: Sequence[Seat], **chosen: Any) -> None:
    venue, host = place.venue(interaction), interaction.user.id
    await announce(
        interaction,
        lambda tx: lobby.challenge(tx, game, venue, host, seats, options_here(tx, venue.guild, chosen)),
    )


async def announce(interaction: Interaction, create: Callable[[Transaction], Match]) -> None:
    """Posts the new match, pinging only those who are invited."""
    place.require_posting(interaction)
    taken = await interaction.client.app.write(lambda tx: snapshot.take(tx, create(tx)))
    waiting = taken.match.status is Status.WAITING and taken.match.board is None
    invited = [seat.user for seat in taken.match.seats if seat.user and not seat.accepted and waiting]
    await answers.present(interaction, taken, new=True, ping=invited)
