"""Keeps the second tap of a slow double tap from doing something that can't be undone.

A chat stays anchored at its foot, so after an edit the finger is as far above the foot of the message as it
was. If a row with such a button would be there, the tapped button stays, greyed out, and that row moves up.
Whole rows count, since a button's width depends on its language.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

import discord
from discord import ButtonStyle

from bot.client import Interaction
from bot.pictures import Picture
from cogs.ui.screen import MOST_COMPONENTS, Block, Button, Screen, components, route

MOVES = {"play", "confirm", "play-card"}
FINAL = MOVES | {
    *("accept", "decline", "withdraw", "start", "agree", "refuse", "count", "give-up", "share"),
    *("let-in", "keep-out", "plan-drop", "puzzle-move"),
}
"""The actions that can't be undone, besides those of red buttons."""

# In pixels on a phone, each with the gap to the next.
_ROW, _LINE, _SMALL_LINE, _GAP, _PICTURE = 40, 22, 18, 8, 400
_CHARACTERS_IN_A_LINE = 38
_UNSEEN = re.compile(r"\]\([^)]*\)|[*[]")
"""A link's address, and other markup."""


def spent(label: str, emoji: str | None = None) -> Button:
    """It only holds a place."""
    return Button(label, route("spent"), emoji=emoji, disabled=True)


def guarded(interaction: Interaction, screen: Screen, final: Collection[str] = FINAL) -> Screen:
    """The screen that is to replace the tapped message."""
    if (tap := _tapped(interaction)) is None or components(screen.blocks) + 2 > MOST_COMPONENTS:
        return screen
    button, above_foot = tap
    blocks = [block for block in screen.blocks if block]
    for index, block in reversed(list(enumerate(blocks))):
        if (above_foot := above_foot - height_of(block)) < 0:
            if isinstance(block, list) and any(_is_final(each, final) for each in block):
                blocks.insert(
                    index + 1, [spent(button.label or "", str(button.emoji) if button.emoji else None)]
                )
            break
    return replace(screen, blocks=blocks)


def _is_final(button: Button, final: Collection[str]) -> bool:
    action = button.route.split(":")[1]
    return not button.disabled and (action in final or button.style is ButtonStyle.danger)


def _tapped(interaction: Interaction) -> tuple[discord.Button, int] | None:
    """The button, and how far its middle is above the foot. A menu or a form takes more than one tap."""
    custom_id, above_foot = cast(dict[str, Any], interaction.data).get("custom_id"), _ROW // 2
    for part in reversed(list(_parts(interaction.message.components if interaction.message else []))):
        for button in part.children if isinstance(part, discord.ActionRow) else ():
            if isinstance(button, discord.Button) and button.custom_id == custom_id:
                return button, above_foot
        if isinstance(part, discord.TextDisplay):
            above_foot += height_of(part.content)
        else:
            above_foot += _ROW if isinstance(part, discord.ActionRow) else _PICTURE
    return None


def _parts(shown: Sequence[discord.Component]) -> Iterator[discord.Component]:
    for part in shown:
        yield from part.children if isinstance(part, discord.Container) else [part]


def height_of(block: Block) -> int:
    if not isinstance(block, str):
        return _PICTURE if isinstance(block, Picture) else _ROW
    return _GAP + sum(
        (_SMALL_LINE if line.startswith("-#") else _LINE) * (1 + len(line) // _CHARACTERS_IN_A_LINE)
        for line in _UNSEEN.sub("", block).splitlines()
    )
