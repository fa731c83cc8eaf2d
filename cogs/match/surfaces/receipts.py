"""A receipt is a passing private message about a match: "You voted for…", or "Not quite".

Each player keeps only their latest, since a pile of them would push the board off a phone's screen. Only its
own interaction can delete a private message, so a receipt outlives a restart, or that token.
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
_SWEEP_SECONDS = 2.0
"""The match's next board waits for a sweep."""


async def replace(interaction: Interaction, match: Match) -> None:
    """For an interaction that has been answered with a receipt."""
    receipts, key = interaction.client.receipts, (match.id, interaction.user.id)
    earlier = receipts.pop(key, None)
    # After a late answer to a tap on the board, the interaction's own message is the public board.
    if place.from_private_panel(interaction) or interaction.response.type in _NEW_MESSAGE:
        receipts[key] = interaction, match.version
    await _delete(earlier, interaction)


async def withdraw(interaction: Interaction, match_id: int) -> None:
    await _delete(interaction.client.receipts.pop((match_id, interaction.user.id), None), interaction)


async def sweep(bot: Factorline, match: Match) -> None:
    """Once a vote is decided its receipts go, or they would pass for receipts of the next."""
    if not match.has_teams:
        return
    spent = [
        bot.receipts.pop((match.id, user), None)
        for user in users_among(match.people)
        if (receipt := bot.receipts.get((match.id, user))) and receipt[1] < match.version
    ]
    with suppress(TimeoutError):
        async with asyncio.timeout(_SWEEP_SECONDS):
            await asyncio.gather(*map(_delete, spent))


async def _delete(kept: tuple[Interaction, int] | None, latest: Interaction | None = None) -> None:
    """A receipt that was itself tapped is left, since the answer has taken its place."""
    if kept and not (latest and _is_from(latest, kept[0])):
        with suppress(*DELIVERY_ERRORS):
            await kept[0].delete_original_response()


def _is_from(interaction: Interaction, receipt: Interaction) -> bool:
    tapped = interaction.message
    if tapped is None or not place.from_private_panel(interaction):
        return False
    if receipt.message and receipt.message.id == tapped.id:
        return True
    return tapped.interaction_metadata is None or tapped.interaction_metadata.id == receipt.id
