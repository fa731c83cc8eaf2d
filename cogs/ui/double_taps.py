"""Keeps the second tap of a slow double tap from doing something that can't be undone.

A chat stays anchored at its foot, so after an edit the finger is as far above the foot of the message as it
was. If a row with such a button would be there, a gap takes its place, and that row moves up.
Whole rows count, since a button's width depends on its language.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any, cast

import discord
from discord import ButtonStyle

from bot.client import Interaction
from cogs.ui import phone
from cogs.ui.screen import MOST_COMPONENTS, Block, Button, Menu, Screen, components, lines

MOVES = {"play", "confirm", "play-card"}
FINAL = MOVES | {
    *("accept", "decline", "withdraw", "start", "agree", "refuse", "count", "give-up", "share"),
    *("let-in", "keep-out", "plan-drop", "puzzle-move"),
}
"""The actions that can't be undone, besides those of red buttons."""

GAP = lines(*["-# \N{ZERO WIDTH SPACE}"] * 2)
"""As tall as a row of buttons. A greyed button there would pass for one of a keypad's keys."""


def guarded(interaction: Interaction, screen: Screen, final: Collection[str] = FINAL) -> Screen:
    """The screen that is to replace the tapped message."""
    if (finger := _finger(interaction)) is None or components(screen.blocks) + 1 > MOST_COMPONENTS:
        return screen
    blocks = [block for block in screen.blocks if block]
    for index in reversed(range(len(blocks))):
        if (finger := finger - phone.height([blocks[index]])) < 0:
            keys = list(takewhile(lambda block: _is_final(block, final), blocks[index:]))
            if len(keys) == 2 and phone.height([*blocks, GAP, GAP]) <= phone.HEIGHT:
                # There is room to keep the keypad in one piece.
                blocks.insert(index + 2, lines(GAP, GAP))
            elif keys:
                blocks.insert(index + 1, GAP)
            break
    return replace(screen, blocks=blocks)


def _is_final(block: Block, final: Collection[str]) -> bool:
    return isinstance(block, list) and any(
        not each.disabled and (each.route.split(":")[1] in final or each.style is ButtonStyle.danger)
        for each in block
    )


def _finger(interaction: Interaction) -> float | None:
    """How far above the foot the middle of the tapped button is. A menu or a form takes more than one tap."""
    custom_id, under = cast(dict[str, Any], interaction.data).get("custom_id"), 0.0
    for block in map(
        _as_block, _from_the_foot(interaction.message.components if interaction.message else [])
    ):
        under += phone.height([block])
        if isinstance(block, list) and custom_id in (routes := [each.route for each in block]):
            return under - phone.height([block[: routes.index(custom_id) + 1]]) + phone.ROW / 2
    return None


def _from_the_foot(shown: Sequence[discord.Component]) -> Iterator[discord.Component]:
    for part in reversed(shown):
        yield from reversed(part.children) if isinstance(part, discord.Container) else [part]


def _as_block(part: discord.Component) -> Block:
    """With only what its height depends on. No picture has a button above it."""
    if not isinstance(part, discord.ActionRow):
        return part.content if isinstance(part, discord.TextDisplay) else None
    buttons = [
        Button(each.label or "", each.custom_id or "", emoji=each.emoji.name if each.emoji else None)
        for each in part.children
        if isinstance(each, discord.Button)
    ]
    return buttons or Menu("", ())
