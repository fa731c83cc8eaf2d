"""Opening a match from a command or a button."""

from collections.abc import Sequence

import discord

from bot.client import Interaction
from bot.errors import Refusal
from bot.games.game import GameOptions
from bot.games.registry import GAMES
from bot.locales import _
from bot.matches.challenges import Terms
from bot.matches.model import Seat
from cogs.match import answers
from cogs.ui import place


def guest_seats(interaction: Interaction, game: str, *guests: discord.abc.User | None) -> list[Seat]:
    instead = " " + _("Or play me with `/{game} computer`.", game=game) if GAMES[game].computer else ""
    place.actor(interaction).venue.require_server(
        _("Challenges work only in a server, not in a DM. Try it in a channel there.") + instead
    )
    if any(guest and guest.bot for guest in guests):
        raise Refusal(_("Bots can't take a challenge. Name a person.") + instead, code="challenged-bot")
    if any(isinstance(guest, discord.User) for guest in guests):
        raise Refusal(
            _("That person isn't in this server. Pick an opponent from its members."), code="not-a-member"
        )
    return [Seat(guest.id, accepted=False) for guest in guests if guest]


async def open_match(
    interaction: Interaction, game: str, seats: Sequence[Seat], terms: Terms, options: GameOptions
) -> None:
    place.require_posting(interaction)
    opened = await interaction.client.app.matches.challenge(
        place.actor(interaction), game, seats, terms, options
    )
    await answers.announce(interaction, opened)
