"""Private answers to an interaction."""

import io
import json
import logging
from typing import Any, cast

import aiohttp
import discord
from discord import InteractionResponseType, ui

from bot import limits
from bot.client import Interaction
from bot.errors import Refusal
from cogs.ui.screen import Screen, render
from rules.errors import RulesError

log = logging.getLogger(__name__)

DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Discord refused a request, or the connection failed."""

_SORRY = "Sorry, something went wrong on my side. Your games are safe: check the board, then try again."
_DEFERRALS = (
    InteractionResponseType.deferred_channel_message,
    InteractionResponseType.deferred_message_update,
)


def only(*users: int) -> discord.AllowedMentions:
    """Spelled out in full, since discord.py does not add the client's default to every request."""
    pinged = [discord.Object(user) for user in users]
    return discord.AllowedMentions(everyone=False, users=pinged, roles=False, replied_user=False)


def from_private_panel(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


async def tell(interaction: Interaction, text: str, **extras: Any) -> None:
    """A new message that only this user sees."""
    if interaction.response.is_done():
        await interaction.followup.send(text, ephemeral=True, **extras)
    else:
        await interaction.response.send_message(text, ephemeral=True, **extras)


async def attach(interaction: Interaction, text: str, filename: str, data: bytes) -> None:
    await tell(interaction, text, file=discord.File(io.BytesIO(data), filename))


def as_json(document: object) -> bytes:
    return json.dumps(document, indent=2, ensure_ascii=False).encode()


async def think(interaction: Interaction, *, new: bool = False) -> None:
    """Buys time for a `show` that may take over three seconds. It is always private."""
    in_place = from_private_panel(interaction) and not new
    await interaction.response.defer(ephemeral=True, thinking=not in_place)


async def show(interaction: Interaction, screen: Screen, *, new: bool = False) -> None:
    """A private panel, in place of the one that was tapped unless it is to be `new`."""
    if interaction.response.type in _DEFERRALS:
        await interaction.edit_original_response(**render(screen, "attachments"))
    elif from_private_panel(interaction) and not new:
        await interaction.response.edit_message(**render(screen, "attachments"))
    else:
        await interaction.response.send_message(ephemeral=True, **render(screen))


async def ask(interaction: Interaction, route: str, title: str, question: str, placeholder: str) -> None:
    """A form with one line to type. The route's action reads it with `typed`."""
    modal = ui.Modal(title=title, custom_id=route)
    field: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="text", placeholder=placeholder, max_length=20)
    modal.add_item(ui.Label(text=question, component=field))
    # The router answers it by its id, so discord.py must not keep it.
    modal.stop()
    await interaction.response.send_modal(modal)


def typed(interaction: Interaction) -> str:
    label = cast(dict[str, Any], interaction.data)["components"][0]
    text = str(label["component"]["value"])
    limits.check_length(text)
    return text


async def apologise(interaction: Interaction, error: BaseException) -> None:
    """Gives a refusal's own words. Anything else is a fault, which is logged with its match."""
    match = interaction.extras.get("match", "none")
    if isinstance(error, DELIVERY_ERRORS):
        log.warning("Could not answer an interaction (match %s): %r", match, error)
    elif not isinstance(error, Refusal | RulesError):
        log.error("An interaction failed (match %s)", match, exc_info=error)
    try:
        await tell(interaction, str(error) if isinstance(error, Refusal | RulesError) else _SORRY)
    except DELIVERY_ERRORS as failure:
        log.warning("Could not deliver an apology (match %s): %r", match, failure)
