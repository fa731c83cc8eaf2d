"""A message as plain values, and its translation into Discord's components."""

import io
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import count
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.locales import _
from bot.pictures import Picture
from bot.pictures.marks import unsigned
from cogs.ui import fitting
from cogs.ui.fitting import clipped

MENU_PREFIX = "fl:menu:"
REPEAT_MARK = "#"
MENU_OPTIONS = 25
MOST_COMPONENTS = 40

GOLD = 0xD9A441
GREEN = 0x3E8E5A
GREY = 0x80848E


def route(action: str, *arguments: object) -> str:
    """A custom id. Old messages keep theirs, so a released action and its arguments never change."""
    return ":".join(("fl", action, *map(str, arguments)))


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    route: str
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    disabled: bool = False
    explanation: str | None = None
    """Under its label in an open menu, where it is not cut short."""


@dataclass(frozen=True, slots=True)
class Menu:
    """Buttons folded into a list. Picking one does just what tapping it would."""

    placeholder: str
    options: Sequence[Button]


@dataclass(frozen=True, slots=True)
class PersonPicker:
    """Its action finds who was chosen with `people.picked`."""

    placeholder: str
    route: str


class Grid(str):
    """A board as text."""


Row = list[Button]
Block = str | Picture | Row | Menu | PersonPicker | None
"""Empty blocks are left out."""


@dataclass(frozen=True, slots=True)
class Screen:
    blocks: Sequence[Block]
    accent: int | None = GOLD
    """The stripe beside a message that has no board. With None it has no frame either, and is shorter."""
    spare: Sequence[str | Picture] = ()
    """Lines of its text, or its board, that a phone may lack room for. The most needed come first."""
    short_names: bool = False


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def small(text: str | None) -> str | None:
    """Small print."""
    return "-# " + text.replace("\n", "\n-# ") if text else None


def by_need(*texts: str | None) -> list[str]:
    """Their lines, for `Screen.spare`."""
    return [line for text in texts if text for line in text.split("\n")]


def rows(buttons: Sequence[Button], width: int) -> list[Block]:
    return [list(buttons[start : start + width]) for start in range(0, len(buttons), width)]


def choices(placeholder: str, buttons: Sequence[Button], *, most_buttons: int = 6) -> list[Block]:
    """Buttons while they are few, and otherwise as many menus as it takes."""
    if len(buttons) <= most_buttons:
        return rows(buttons, 2)
    starts = range(0, len(buttons), MENU_OPTIONS)
    return [
        Menu(_("More…") if start else placeholder, buttons[start : start + MENU_OPTIONS]) for start in starts
    ]


def pager(index: int, last: int, route_to: Callable[[int], str], *, ends: bool = False) -> Row:
    """Back and forward through pages 0 to `last`, and with `ends` also to the first and the last."""
    jumps = [("◀️", max(index - 1, 0)), ("▶️", min(index + 1, last))]
    jumps = [("⏮️", 0), *jumps, ("⏭️", last)] if ends else jumps
    return [
        Button("", route_to(page), emoji=arrow, disabled=page == index) for arrow, page in jumps if last > 0
    ]


def components(blocks: Sequence[Block]) -> int:
    """With one for the container that a message may have."""
    inside = (len(block) if isinstance(block, list) else isinstance(block, Menu) for block in blocks if block)
    return 1 + sum(1 + count for count in inside)


def render(screen: Screen) -> tuple[ui.LayoutView, list[discord.File]]:
    items: list[ui.Item[ui.LayoutView]] = []
    files, menus, routes = [], count(), Counter[str]()
    for block in filter(None, screen.blocks):
        if isinstance(block, str):
            items.append(ui.TextDisplay(str(block)))
        elif isinstance(block, Picture):
            alt = clipped(block.alt, fitting.ALT_TEXT)
            files.append(discord.File(io.BytesIO(block.data), block.filename, description=alt))
            image = discord.MediaGalleryItem(f"attachment://{block.filename}", description=alt)
            items.append(ui.MediaGallery(image))
        elif isinstance(block, Menu):
            items.append(ui.ActionRow(_select(block, f"{MENU_PREFIX}{next(menus)}")))
        elif isinstance(block, PersonPicker):
            items.append(
                ui.ActionRow(
                    ui.UserSelect(
                        custom_id=block.route, placeholder=clipped(block.placeholder, fitting.PLACEHOLDER)
                    )
                )
            )
        else:
            items.append(ui.ActionRow(*(_button(button, routes) for button in block)))
    # A container's padding would take an eighth of a phone's width from a board.
    if screen.accent is not None and not any(isinstance(block, Picture | Grid) for block in screen.blocks):
        items = [ui.Container(*items, accent_colour=screen.accent)]
    view = ui.LayoutView(timeout=None)
    for item in items:
        view.add_item(item)
    # The router answers every control by its id, so discord.py must not keep the view.
    view.stop()
    return view, files


def controls_under_text(screen: Screen) -> ui.View:
    """Its rows and menus, for a message of plain text."""
    view, routes = ui.View(timeout=None), Counter[str]()
    for row, block in enumerate(each for each in screen.blocks if each and isinstance(each, list | Menu)):
        items: list[ui.Item[Any]] = (
            [_select(block, f"{MENU_PREFIX}{row}")]
            if isinstance(block, Menu)
            else [_button(each, routes) for each in block]
        )
        for item in items:
            item.row = row
            view.add_item(item)
    view.stop()
    return view


def _button(button: Button, routes: Counter[str]) -> ui.Button[ui.LayoutView]:
    # Discord wants every id in a message to differ, so a repeated route gets a tail that the router drops.
    routes[button.route] += 1
    return ui.Button(
        label=clipped(button.label, fitting.BUTTON) or None,
        emoji=button.emoji,
        style=button.style,
        disabled=button.disabled,
        custom_id=button.route + REPEAT_MARK * (routes[button.route] - 1),
    )


def _select(menu: Menu, custom_id: str) -> ui.Select[ui.LayoutView]:
    options = [
        discord.SelectOption(
            label=clipped(each.label, fitting.OPTION),
            value=each.route,
            emoji=each.emoji,
            description=each.explanation and clipped(each.explanation, fitting.OPTION),
        )
        for each in menu.options
    ]
    return ui.Select(
        custom_id=custom_id, placeholder=clipped(menu.placeholder, fitting.PLACEHOLDER), options=options
    )


class Style(StrEnum):
    """The values are stored, in a match's options and in players' and servers' settings."""

    PICTURE = "picture"
    EMOJI = "emoji"
    WORDS = "words"
    """For screen readers: no picture, table or wall of emoji."""

    def possible(self, *, pictures: bool) -> "Style":
        """Emoji stand in where a picture can't be sent."""
        return Style.EMOJI if self is Style.PICTURE and not pictures else self

    def coached(self, text: str) -> str:
        """The coach's words, whose signs match the marks on a board that can show them."""
        return unsigned(text) if self is Style.WORDS else text
