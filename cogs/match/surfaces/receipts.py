"""A slip is a passing private message about a match: a vote's receipt, or a "Not quite" card.

Each player keeps only their latest, since a pile of them would push the board off a phone's screen. Only its
own interaction can delete a private message, so a slip outlives a restart, or that token.
"""

import asyncio
from contextlib import suppress

from discord import InteractionResponseType

from bot.client import Factorline, Interaction
from bot.matches.model import Match
from bot.people.person import users_among
from cogs.ui import place
from cogs.ui.outgoing import DELIVERY_ERRORS

_NEW_MESSAGE = (InteractionResponseType.channel_message, InteractionResponseType.deferred_channel_message)
_VERSION = "version of its slip"
_SWEEP_SECONDS = 2.0
"""The match's next board waits for a sweep."""


async def replace(interaction: Interaction, match: Match) -> None:
    """For an interaction that has been answered with a slip."""
    slips, key = interaction.client.slips, (match.id, interaction.user.id)
    earlier = slips.pop(key, None)
    # After a late answer to a tap on the board, the interaction's own message is the public board.
    if place.from_private_panel(interaction) or interaction.response.type in _NEW_MESSAGE:
        slips[key], interaction.extras[_VERSION] = interaction, match.version
    await _delete(earlier, interaction)


async def withdraw(interaction: Interaction, match_id: int) -> None:
    await _delete(interaction.client.slips.pop((match_id, interaction.user.id), None), interaction)


async def sweep(bot: Factorline, match: Match) -> None:
    """Once a vote is decided its receipts go, or they would pass for receipts of the next."""
    if not match.has_teams:
        return
    spent = [
        bot.slips.pop((match.id, user), None)
        for user in users_among(match.people)
        if (slip := bot.slips.get((match.id, user))) and slip.extras[_VERSION] < match.version
    ]
    with suppress(TimeoutError):
        async with asyncio.timeout(_SWEEP_SECONDS):
            await asyncio.gather(*map(_delete, spent))


async def _delete(slip: Interaction | None, latest: Interaction | None = None) -> None:
    """A slip that was itself tapped is left, since the answer has taken its place."""
    if slip and not (latest and _is_from(latest, slip)):
        with suppress(*DELIVERY_ERRORS):
            await slip.delete_original_response()


def _is_from(interaction: Interaction, slip: Interaction) -> bool:
    tapped = interaction.message
    if tapped is None or not place.from_private_panel(interaction):
        return False
    if slip.message and slip.message.id == tapped.id:
        return True
    return tapped.interaction_metadata is None or tapped.interaction_metadata.id == slip.id
