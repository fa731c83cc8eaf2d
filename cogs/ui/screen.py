"""A message as plain values, and its translation into Discord's components."""

import io
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.pictures import Picture

MENU_PREFIX = "fl:menu:"
REPEAT_MARK = "#"
MENU_OPTIONS = 25

GOLD = 0xD9A441
GREEN = 0x3E8E5A
GREY = 0x80848E

_Json = dict[str, Any]
_ROW, _BUTTON, _SELECT, _TEXT, _GALLERY, _CONTAINER = 1, 2, 3, 10, 12, 17
"""Discord's component types."""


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


@dataclass(frozen=True, slots=True)
class Menu:
    """Buttons folded into a list. Picking one does just what tapping it would."""

    placeholder: str
    options: Sequence[Button]


class Grid(str):
    """A board as text."""


Row = list[Button]
Block = str | Picture | Row | Menu | None
"""Empty blocks are left out."""


@dataclass(frozen=True, slots=True)
class Screen:
    blocks: Sequence[Block]
    accent: int = GOLD
    """The stripe beside a message that has no board."""


def rows(buttons: Sequence[Button], width: int) -> list[Block]:
    return [list(buttons[start : start + width]) for start in range(0, len(buttons), width)]


def choices(placeholder: str, buttons: Sequence[Button], *, most_buttons: int = 6) -> list[Block]:
    """Buttons while they are few, and otherwise as many menus as it takes."""
    if len(buttons) <= most_buttons:
        return rows(buttons, 2)
    starts = range(0, len(buttons), MENU_OPTIONS)
    return [
        Menu("More…" if start else placeholder, buttons[start : start + MENU_OPTIONS]) for start in starts
    ]


def pager(index: int, last: int, route_to: Callable[[int], str], *, ends: bool = False) -> Row:
    """Back and forward through pages 0 to `last`, and with `ends` also to the first and the last."""
    jumps = [("◀️", max(index - 1, 0)), ("▶️", min(index + 1, last))]
    jumps = [("⏮️", 0), *jumps, ("⏭️", last)] if ends else jumps
    return [
        Button("", route_to(page), emoji=arrow, disabled=page == index) for arrow, page in jumps if last > 0
    ]


class _Layout(ui.LayoutView):
    """Components that are already in Discord's JSON. Building discord.py's items would slow every move."""

    def __init__(self, components: list[_Json]) -> None:
        super().__init__(timeout=None)
        self._json = components
        # The router answers every control by its id, so discord.py must not keep the view.
        self.stop()

    def to_components(self) -> list[_Json]:
        return self._json

    def has_components_v2(self) -> bool:
        return True


def render(screen: Screen, files_as: str = "files") -> dict[str, Any]:
    """Keyword arguments for a send, or with `files_as="attachments"` for an edit."""
    items: list[_Json] = []
    files, menus, routes = [], count(), Counter[str]()
    for block in filter(None, screen.blocks):
        if isinstance(block, str):
            items.append({"type": _TEXT, "content": str(block)})
        elif isinstance(block, Picture):
            files.append(discord.File(io.BytesIO(block.data), block.filename, description=block.alt))
            image = {"media": {"url": f"attachment://{block.filename}"}, "description": block.alt}
            items.append({"type": _GALLERY, "items": [image]})
        elif isinstance(block, Menu):
            items.append({"type": _ROW, "components": [_select(block, f"{MENU_PREFIX}{next(menus)}")]})
        else:
            items.append({"type": _ROW, "components": [_button(button, routes) for button in block]})
    # A container's padding would take an eighth of a phone's width from a board.
    if not any(isinstance(block, Picture | Grid) for block in screen.blocks):
        items = [{"type": _CONTAINER, "accent_color": screen.accent, "components": items}]
    view = _Layout(items)
    return {"view": view, files_as: files} if files or files_as == "attachments" else {"view": view}


def _face(button: Button) -> _Json:
    face: _Json = {"label": button.label} if button.label else {}
    return face | {"emoji": {"name": button.emoji}} if button.emoji else face


def _button(button: Button, routes: Counter[str]) -> _Json:
    # Discord wants every id in a message to differ, so a repeated route gets a tail that the router drops.
    routes[button.route] += 1
    return {
        "type": _BUTTON,
        "custom_id": button.route + REPEAT_MARK * (routes[button.route] - 1),
        "style": button.style.value,
        "disabled": button.disabled,
        **_face(button),
    }


def _select(menu: Menu, custom_id: str) -> _Json:
    options = [{"value": item.route, **_face(item)} for item in menu.options]
    return {"type": _SELECT, "custom_id": custom_id, "placeholder": menu.placeholder, "options": options}
