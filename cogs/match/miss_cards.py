"""Takes a "Not quite" card away once its question has been dealt with from somewhere else.

Only its own interaction can delete a private message, so a card outlives a restart, or that token.
"""

from contextlib import suppress

from discord import InteractionResponseType

from bot.client import Interaction
from cogs.ui import place
from cogs.ui.outgoing import DELIVERY_ERRORS

_NEW_MESSAGE = (InteractionResponseType.channel_message, InteractionResponseType.deferred_channel_message)


def note(interaction: Interaction, match_id: int) -> None:
    # After a late answer to a tap on the board, the interaction's own message is the public board.
    if place.from_private_panel(interaction) or interaction.response.type in _NEW_MESSAGE:
        interaction.client.miss_cards[match_id, interaction.user.id] = interaction


async def close(interaction: Interaction, match_id: int) -> None:
    """The card that was itself tapped is left, since the answer has taken its place."""
    card = interaction.client.miss_cards.pop((match_id, interaction.user.id), None)
    if card and not _is_from(interaction, card):
        with suppress(*DELIVERY_ERRORS):
            await card.delete_original_response()


def _is_from(interaction: Interaction, card: Interaction) -> bool:
    tapped = interaction.message
    if tapped is None or not place.from_private_panel(interaction):
        return False
    if card.message and card.message.id == tapped.id:
        return True
    return tapped.interaction_metadata is None or tapped.interaction_metadata.id == card.id
