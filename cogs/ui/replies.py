"""Answers to an interaction, whether or not it has been deferred."""

import io
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

import discord
from discord import ButtonStyle, InteractionResponseType, ui

from bot import limits
from bot.client import Interaction
from bot.errors import Refusal
from bot.locales import _, worded
from bot.pictures import Picture
from cogs.ui import deferral, double_taps
from cogs.ui.exchange import exchange
from cogs.ui.fitting import FORM_LABEL, FORM_PLACEHOLDER, clipped
from cogs.ui.outgoing import DELIVERY_ERRORS, MAY_BE_THE_PICTURE, Code, Payload, compose
from cogs.ui.place import actor, from_private_panel, own_style
from cogs.ui.screen import Button, Screen, Style
from cogs.ui.speech import in_public
from rules.errors import IllegalMove, RulesError

log = logging.getLogger(__name__)


def _has_placeholder(interaction: Interaction) -> bool:
    """Whether a private "thinking…" message waits to be replaced."""
    thinking = interaction.response.type is InteractionResponseType.deferred_channel_message
    return thinking and not exchange(interaction).placeholder_filled


async def _composed(interaction: Interaction, message: Screen | str, **how: Any) -> Payload:
    """Looking names up may be slow, so the deferral keeps watch until that is done."""
    payload = await compose(interaction.client, interaction.guild_id, message, **how)
    await deferral.take_over(interaction)
    return payload


async def _send_privately(interaction: Interaction, payload: Payload) -> None:
    if _has_placeholder(interaction):
        payload["attachments"] = payload.pop("files", [])
        await interaction.edit_original_response(**payload)
        exchange(interaction).placeholder_filled = True
    elif interaction.response.is_done():
        sent = await interaction.followup.send(ephemeral=True, wait=True, **payload)
        exchange(interaction).private_follow_up = sent.id
    else:
        await interaction.response.send_message(ephemeral=True, **payload)


async def tell(interaction: Interaction, text: str) -> None:
    """A new message that only this user sees."""
    await _send_privately(interaction, await _composed(interaction, text))


async def attach(interaction: Interaction, text: str, filename: str, data: bytes) -> None:
    """An upload may take seconds, so `think` first."""
    payload = await _composed(interaction, text)
    try:
        await _send_privately(interaction, payload | {"files": [discord.File(io.BytesIO(data), filename)]})
    except discord.HTTPException as error:
        if error.code not in MAY_BE_THE_PICTURE:
            raise
        log.warning("Discord refused a file: %r", error)
        raise Refusal(
            _("Discord won't let me send a file here. Try it in a DM with me."), code="upload-refused"
        ) from None


async def think(interaction: Interaction, *, new: bool = False) -> None:
    """Buys time for a private answer that may take over three seconds."""
    await deferral.take_over(interaction)
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True, thinking=new or not from_private_panel(interaction))


async def show_again(interaction: Interaction, screen: Screen) -> None:
    """Replaces what `show` put up, for as long as the interaction's token lives."""
    payload = await _composed(interaction, screen, editing=True)
    if follow_up := exchange(interaction).private_follow_up:
        await interaction.followup.edit_message(follow_up, **payload)
    else:
        await interaction.edit_original_response(**payload)


async def show(interaction: Interaction, screen: Screen, *, new: bool = False) -> None:
    """A private panel, in place of the one that was tapped unless it is to be `new`."""
    surface = exchange(interaction).surface
    await show_as_it_is(interaction, await surface.dress(screen) if surface else screen, new=new)


async def show_as_it_is(interaction: Interaction, screen: Screen, *, new: bool = False) -> None:
    """For a screen that its surface has made itself."""
    has_picture = any(isinstance(block, Picture) for block in screen.blocks)
    if has_picture and await own_style(interaction) is Style.WORDS:
        screen, has_picture = _described(screen), False
    try:
        await _show(interaction, screen, new)
    except discord.HTTPException as error:
        if error.code not in MAY_BE_THE_PICTURE or not has_picture:
            raise
        log.warning("Discord refused a panel, which is shown again without its picture: %r", error)
        if error.code == Code.UPLOADS_LIMITED:
            interaction.client.uploads_refused[interaction.guild_id] = True
        await _show(interaction, _described(screen), new)


def _described(screen: Screen) -> Screen:
    return replace(screen, blocks=[each.alt if isinstance(each, Picture) else each for each in screen.blocks])


async def _show(interaction: Interaction, screen: Screen, new: bool) -> None:
    if from_private_panel(interaction) and not new and not _has_placeholder(interaction):
        await update(interaction, double_taps.guarded(interaction, screen))
    else:
        await _send_privately(interaction, await _composed(interaction, screen))


async def update(interaction: Interaction, screen: Screen, *, spelling_names: bool = True) -> None:
    """Replaces the message that was tapped."""
    payload = await _composed(interaction, screen, editing=True, spelling_names=spelling_names)
    if interaction.response.is_done():
        await interaction.edit_original_response(**payload)
    else:
        await interaction.response.edit_message(**payload)


async def post(
    interaction: Interaction,
    message: Screen | str,
    *,
    ping: Collection[int] = (),
    spelling_names: bool = True,
) -> int:
    """A new message that everyone sees. Gives its id."""
    payload = await _composed(interaction, message, ping=ping, spelling_names=spelling_names)
    if not interaction.response.is_done():
        return await _post_first_response(interaction, payload)
    if placeholder := _has_placeholder(interaction):
        # Until it is filled, Discord would put a follow-up in its place, where only they could see it.
        await tell(interaction, _("✅ Done."))
    posted = await interaction.followup.send(wait=True, **payload)
    exchange(interaction).public_follow_up = posted.id
    if placeholder:
        with suppress(*DELIVERY_ERRORS):
            await interaction.delete_original_response()
    return int(posted.id)


async def _post_first_response(interaction: Interaction, payload: Payload) -> int:
    try:
        sent = await interaction.response.send_message(**payload)
    except DELIVERY_ERRORS as error:
        if not isinstance(error, discord.HTTPException) or error.code == Code.ALREADY_ANSWERED:
            # Perhaps only Discord's answer was lost, and a job would post it a second time.
            with suppress(*DELIVERY_ERRORS):
                return (await interaction.original_response()).id
        raise
    assert sent.message_id is not None
    return sent.message_id


async def share(
    interaction: Interaction, write: Callable[[], Screen | str], *, ping: Collection[int] = ()
) -> int:
    """Posts what `write` gives in the language of the place, which may not be the reader's."""
    async with in_public(interaction):
        message = write()
    return await post(interaction, message, ping=ping)


async def share_where_allowed(interaction: Interaction, write: Callable[[], Screen | str]) -> None:
    """Privately, in a channel that the server keeps games out of."""
    if await interaction.client.app.people.allows_games(actor(interaction).venue):
        await share(interaction, write)
    else:
        await _send_privately(interaction, await _composed(interaction, write()))


async def ask(
    interaction: Interaction,
    route: str,
    title: str,
    question: str,
    example: str,
    *,
    again: str,
    length: int = 20,
) -> None:
    """A form with one line to type, which the route's action reads with `typed`.

    A form can't follow a deferral. Then they get a button with the route `again`, which must open it.
    """
    await deferral.take_over(interaction)
    if interaction.response.is_done():
        await show(
            interaction, Screen([f"**{question}**", [Button(_("Answer"), again, ButtonStyle.primary)]])
        )
        return
    modal = ui.Modal(title=clipped(title, FORM_LABEL), custom_id=route)
    field: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="text", placeholder=clipped(example, FORM_PLACEHOLDER), max_length=length
    )
    modal.add_item(ui.Label(text=clipped(question, FORM_LABEL), component=field))
    # The router answers it by its id, so discord.py must not keep it.
    modal.stop()
    await interaction.response.send_modal(modal)


def typed(interaction: Interaction) -> str:
    label = cast(dict[str, Any], interaction.data)["components"][0]
    text = str(label["component"]["value"])
    limits.check_length(text)
    return text


def _code_of(refusal: Refusal | RulesError) -> str:
    if isinstance(refusal, Refusal):
        return refusal.code
    return refusal.reason.name if isinstance(refusal, IllegalMove) else type(refusal).__name__


async def apologise(interaction: Interaction, error: BaseException) -> None:
    """Gives a refusal's own words. Anything else is a fault, which is logged."""
    text = _("Sorry, something went wrong on my side. Your games are safe: check the board, then try again.")
    if isinstance(error, Refusal | RulesError):
        log.debug("Refused interaction %d: %s", interaction.id, _code_of(error))
        text = worded(error.args[0])
    elif isinstance(error, DELIVERY_ERRORS):
        log.warning("Could not answer an interaction: %r", error)
    else:
        log.error("An interaction failed %s", " ".join(getattr(error, "__notes__", ())), exc_info=error)
    try:
        await tell(interaction, text)
    except DELIVERY_ERRORS as failure:
        log.warning("Could not deliver an apology: %r", failure)
