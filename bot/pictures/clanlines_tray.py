"""The strip under the Clan Lines board: the dice, and each clan's waiting pieces and cards.

The clan to move has a gold border, and the winner a star.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from bot.locales import pgettext, worded
from bot.locales.signs import times_sign
from bot.pictures.art import heraldry
from bot.pictures.art.colours import CREAM, GOLD, INK, MIST, NIGHT, SLATE, WHITE
from bot.pictures.art.dice import HIGH_DIE, die_colours
from bot.pictures.art.heraldry import ARMS
from bot.pictures.art.pen import Colour, Pen
from bot.pictures.art.shapes import box, square, star
from bot.pictures.clans import CLANS
from bot.pictures.scene import Sprite, Tile, label, sprite, tile
from bot.pictures.table import MARGIN, SIDE
from rules.clanlines import State
from rules.clanlines.parts import LETTERS, Off

HEIGHT = 110
COLOURS = (SLATE, MIST, HIGH_DIE)

_TOP = SIDE
_PANEL_HEIGHT = HEIGHT - MARGIN
_DIE = 54
_DICE_WIDTH = 138
_GAP = 4
_ROOM_FOR_A_NAME = 250


def tray(state: State, clans: Sequence[str], marks: bool) -> list[Tile]:
    pitch = (SIDE - 2 * MARGIN - _DICE_WIDTH) // len(clans)
    tiles = _dice(state, marks)
    for seat, clan in enumerate(clans):
        left, width = MARGIN + _DICE_WIDTH + _GAP + seat * pitch, pitch - _GAP
        won = state.outcome is not None and state.outcome.winner == seat
        tiles += _panel(
            clan, worded(CLANS[clan].name), left, width, won if state.outcome else seat == state.to_move
        )
        if seat in state.playing:
            waiting = tuple(place if isinstance(place, Off) else None for place in state.pieces[seat])
            tiles += _holdings(clan, left, width, None if won else len(state.hands[seat]), waiting)
        else:
            gone = pgettext("a clan is out of the game", "out")
            tiles.append(_on_panel(left + 12, 68, label((width - 24, 28), gone, 26, MIST, align="left")))
    return tiles


def _dice(state: State, marks: bool) -> list[Tile]:
    """The roll that waits, or else the last one, faded, to explain the last move."""
    unused = bool(state.roll or state.lone_die)
    last = next((event.roll for event in reversed(state.recent) if event.roll), None)
    first, second = (state.lone_die, None) if state.lone_die else state.roll or last or (None, None)
    total = f"= {first * second}" if marks and first and second else "= ?" if unused else ""
    size, top = (_DIE, _DIE), _TOP + 4
    return [
        tile((MARGIN, top), sprite(size, _paint_die, first, unused)),
        tile((MARGIN + _DIE, top), label((26, _DIE), times_sign(), 32, MIST)),
        tile((MARGIN + _DIE + 26, top), sprite(size, _paint_die, second, unused)),
        tile((MARGIN + 12, top + _DIE + 6), label((110, 36), total, 38, GOLD if unused else MIST)),
    ]


@cache
def _panel(clan: str, name: str, left: int, width: int, active: bool) -> list[Tile]:
    """The translated name is a parameter so that the cache keeps languages apart."""
    tiles = [
        tile((left, _TOP), sprite((width, _PANEL_HEIGHT), _paint_panel, width, GOLD if active else SLATE)),
        _on_panel(left + 8, 6, sprite((60, 60), _paint_crest, clan)),
    ]
    if width >= _ROOM_FOR_A_NAME:
        tiles.append(_on_panel(left + 78, 16, label((120, 40), name, 32, CREAM, align="left")))
    return tiles


@lru_cache(maxsize=500)
def _holdings(
    clan: str, left: int, width: int, cards: int | None, waiting: tuple[Off | None, ...]
) -> list[Tile]:
    """A winner has a star in place of a number of `cards`."""
    token = sprite((56, 56), _paint_star) if cards is None else sprite((56, 56), _paint_cards, cards)
    tiles = [_on_panel(left + width - 64, 8, token)]
    slot = min((width - 10) // len(LETTERS), 34)
    for index, off in enumerate(waiting):
        piece = sprite((slot, 32), _paint_slot, clan, LETTERS[index], off, slot)
        tiles.append(_on_panel(left + 6 + index * slot, 67, piece))
    return tiles


def _on_panel(x: int, y: int, content: Sprite) -> Tile:
    return tile((x, _TOP + y), sprite(content.size, _paint_slate), content)


def _paint_slate(pen: Pen) -> None:
    pen.fill(square((0, 0), SIDE), SLATE)


def _paint_panel(pen: Pen, width: int, border: Colour) -> None:
    for inset, colour in ((0, border), (4, SLATE)):
        across, down = width - 2 * inset, _PANEL_HEIGHT - 2 * inset
        pen.fill(box(-across / 2, -down / 2, across, down, 10 - inset), colour)


def _paint_die(pen: Pen, value: int | None, unused: bool) -> None:
    face, lettering = die_colours(value) if value and unused else (NIGHT, MIST)
    pen.fill(square((0, 0), _DIE - 2, 11), WHITE if value and unused else SLATE)
    pen.fill(square((0, 0), _DIE - 7, 9), face)
    pen.text((0, 0), str(value or "?"), 36, lettering)


def _paint_crest(pen: Pen, clan: str) -> None:
    heraldry.crest(pen, (0, 0), 55, ARMS[clan])


def _paint_star(pen: Pen) -> None:
    pen.fill(star((0, 2), 27), GOLD)


def _paint_cards(pen: Pen, count: int) -> None:
    if count > 1:
        pen.fill(box(-12, -27, 37, 48, 5), MIST)
    pen.fill(box(-19, -24, 40, 51, 6), SLATE if count else MIST)
    pen.fill(box(-17, -22, 36, 47, 4), CREAM if count else SLATE)
    pen.text((1, 1.5), str(count), 30, INK if count else MIST)


def _paint_slot(pen: Pen, clan: str, letter: str, off: Off | None, width: int) -> None:
    """A piece that is not on yet has its clan's colour. One that was sent off is white."""
    if off is None:
        pen.disc((0, 0), 4, NIGHT)
        return
    arms = ARMS[clan]
    pen.fill(box(1 - width / 2, -15, width - 2, 30, 7), arms.colour)
    if off is Off.RETURNING:
        pen.fill(box(3 - width / 2, -13, width - 6, 26, 5), WHITE)
    pen.text((0, 0), letter, 24, INK if off is Off.RETURNING else arms.lettering)
