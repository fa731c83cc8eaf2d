"""Opening a match from a command or a button."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.client import Interaction
from bot.errors import Refusal
from bot.locales import _
from bot.matches.actions.challenges import Terms
from bot.matches.actions.finding import ById
from bot.matches.game.game import GameOptions
from bot.matches.game.registry import GAMES
from bot.matches.model import Seat
from bot.matches.snapshot import Snapshot
from cogs.match.surfaces import access
from cogs.match.surfaces.choice import surface_of
from cogs.ui import place, replies
from cogs.ui.words import game_with, link


def _where_to_challenge(interaction: Interaction) -> str:
    if interaction.client.takes_user_installs:
        return _("There's nobody else here. Try it in a server, or add me to your account and use any chat.")
    return _("Challenges work only in a server, not in a DM. Try it in a channel there.")


def guest_seats(interaction: Interaction, game: str, *guests: discord.abc.User | None) -> list[Seat]:
    instead = " " + _("Or play me with `/{game} computer`.", game=game) if GAMES[game].computer else ""
    if not place.visit(interaction):
        place.actor(interaction).venue.require_server(_where_to_challenge(interaction) + instead)
    place.require_audience(interaction)
    if any(guest and guest.bot for guest in guests):
        raise Refusal(_("Bots can't take a challenge. Name a person.") + instead, code="challenged-bot")
    if interaction.guild_id and any(isinstance(guest, discord.User) for guest in guests):
        raise Refusal(
            _("That person isn't in this server. Pick an opponent from its members."), code="not-a-member"
        )
    return [Seat(guest.id, accepted=False) for guest in guests if guest]


async def open_match(
    interaction: Interaction, game: str, seats: Sequence[Seat], terms: Terms, options: GameOptions
) -> None:
    if place.is_hushed(interaction) and len(seats) > 1 and all(seat.level for seat in seats[1:]):
        terms = replace(terms, private=True)
    if not terms.private:
        place.require_posting(interaction)
    opened = await interaction.client.app.matches.challenge(
        place.actor(interaction), game, seats, terms, options
    )
    await _announce(interaction, opened)


async def rematch(interaction: Interaction, match_id: int, harder: bool | None = None) -> None:
    """It is played where the last game was, wherever they ask for it."""
    matches, player = interaction.client.app.matches, place.actor(interaction)
    old = (await matches.look(player, ById(match_id))).match
    if old.private or old.channel == interaction.channel_id:
        if not old.private:
            place.require_posting(interaction)
        await _announce(interaction, await matches.rematch(player, match_id, harder))
        return
    if old.visit:
        where = link(old, _("Go to the board"))
        raise Refusal(
            _("I can't post in that chat from here. Tap **Rematch** on its board. {link}", link=where),
            code="cannot-post",
        )
    player = await access.actor_at(interaction, old)
    if place.cached_abilities(interaction.client, old).cannot_post_without:
        raise Refusal(
            _("I can no longer post in that game's channel. Start a new game with `/play`."),
            code="cannot-post",
        )
    new = (await matches.rematch(player, match_id, harder)).match
    text = _("✅ Your rematch is in its channel: {game}.", game=game_with(new, player.user))
    await replies.tell(interaction, text)


async def _announce(interaction: Interaction, seen: Snapshot) -> None:
    await surface_of(interaction, seen.match).announce(seen)
