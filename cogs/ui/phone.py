"""Estimates how tall a screen is on a phone, and fits a board by leaving out what it can best spare.

The sizes are those of the demo's page at 390 px, where `tests/browser` checks the outcome.
"""

import re
import struct
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from bot.pictures import Picture
from cogs.ui.screen import Block, Button, Grid, Screen, lines

HEIGHT, WIDTH = 624, 302
"""What Discord's own bars and margins leave, in pixels."""
WIDTH_IN_A_LIST, WIDTH_IN_A_FRAME = 280, 262
ROW, _WRAPPED_ROW, _MENU = 38, 40, 46
_UNDER_A_PICTURE, _UNDER_TEXT, _UNDER_THE_LAST_ROW, _AROUND_A_HEADING, _OVER_AN_ITEM = 8, 4, 6, 12, 4
_BUTTON_PADDING, _BUTTON_EMOJI, _BUTTON_GAP = 26, 26, 8
_FONT, _SMALL_FONT, _LEADING, _BOLDER = 16, 14, 1.375, 1.07

# In ems.
_SPACE, _LETTER, _CAPITAL, _SIGN = 0.26, 0.59, 0.66, 1.25
_WIDTHS = {
    **dict.fromkeys("ijl.,:;!'’· \N{NO-BREAK SPACE}", 0.26),
    **dict.fromkeys("frtI()-", 0.37),
    **dict.fromkeys("cszL", 0.5),
    **dict.fromkeys("w…", 0.79),
    **dict.fromkeys("mMW", 0.93),
}
_FIRST_SIGN = "\N{LEFTWARDS ARROW}"
"""From here on there are emoji, and scripts that are about as wide."""
_UNSEEN = re.compile(r"^-#? |^#+ |\]\([^)]*\)|[_[\\\N{VARIATION SELECTOR-16}]")
_LEFT_TO_DISCORD = re.compile(r"<(t:[0-9]+:f)>|<[t@][^>]+>")
"""A date, or else a countdown or a mention."""
_PNG_SIZE = struct.Struct(">16xII")


def fitted(screen: Screen, spelled: Sequence[Block]) -> Sequence[Block]:
    """`spelled` are its blocks with the names written in. Each spare part stays if there is still room."""
    if not screen.spare or (excess := height(spelled) - _UNDER_THE_LAST_ROW - HEIGHT) <= 0:
        return spelled
    as_shown = {
        part: shown
        for before, after in zip(screen.blocks, spelled, strict=True)
        for part, shown in zip(_parts(before), _parts(after), strict=False)
    }
    heights = {
        as_shown[part]: _own_height(as_shown[part], WIDTH) for part in screen.spare if part in as_shown
    }
    room, dropped = sum(heights.values()) - excess, set[str | Picture]()
    for part, needs in heights.items():
        if needs <= room:
            room -= needs
        else:
            dropped.add(part)
    return [_without(block, dropped) for block in spelled]


def _parts(block: Block) -> list[str | Picture]:
    if isinstance(block, Picture | Grid):
        return [block]
    return list(block.split("\n")) if isinstance(block, str) else []


def _without(block: Block, dropped: Collection[str | Picture]) -> Block:
    if isinstance(block, Picture | Grid):
        return None if block in dropped else block
    if isinstance(block, str):
        return lines(*(line for line in block.split("\n") if line not in dropped))
    return block


def height(blocks: Iterable[Block], width: int = WIDTH) -> float:
    """In pixels, with the gap under the last."""
    total, is_under_text = 0.0, False
    for block in filter(None, blocks):
        if isinstance(block, str | Picture):
            total += _own_height(block, width)
        else:
            total += _row_height(block, width) if isinstance(block, list) else _MENU
            total += _UNDER_TEXT * is_under_text
        is_under_text = isinstance(block, str)
    return total


def _own_height(part: str | Picture, width: int) -> float:
    if isinstance(part, str):
        return sum([_line_height(line, width) for line in part.split("\n")])
    across, down = _PNG_SIZE.unpack_from(part.data)
    return float(width * down / across + _UNDER_A_PICTURE)


@lru_cache(maxsize=1024)
def _ems(word: str) -> float:
    return sum(
        _WIDTHS.get(letter) or (_SIGN if letter >= _FIRST_SIGN else _CAPITAL if letter.isupper() else _LETTER)
        for letter in word
    )


@lru_cache(maxsize=256)
def _line_height(line: str, room: int) -> float:
    font = _SMALL_FONT if line.startswith("-#") else _FONT
    is_bold = is_heading = line.startswith("#")
    seen = _LEFT_TO_DISCORD.sub(
        lambda found: "September 30, 2026 10:00 PM" if found[1] else "in 59 minutes", _UNSEEN.sub("", line)
    )
    widths = []
    for word in seen.split(" "):
        marks = word.count("**")
        widths.append(font * _ems(word.replace("*", "")) * (_BOLDER if is_bold or marks else 1))
        is_bold ^= marks % 2 == 1
    count = 1 + _wraps(widths, font * _SPACE, room)
    return count * font * _LEADING + _AROUND_A_HEADING * is_heading + _OVER_AN_ITEM * line.startswith("- ")


def _row_height(row: list[Button], room: int) -> float:
    widths = (
        _BUTTON_PADDING + _SMALL_FONT * _ems(each.label) + (_BUTTON_EMOJI if each.emoji else 0)
        for each in row
    )
    return ROW + _WRAPPED_ROW * _wraps(widths, _BUTTON_GAP, room)


def _wraps(widths: Iterable[float], gap: float, room: int) -> int:
    """How often words or buttons of these widths run on to a new line."""
    count, used = 0, 0.0
    for width in widths:
        if used and used + width > room:
            count, used = count + 1, 0
        used += width + gap
    return count
