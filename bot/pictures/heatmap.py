"""How well each fact from 1×1 to 12×12 is known."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.locales import N_, _
from bot.locales.signs import tight_fact
from bot.pictures import Picture, table
from bot.pictures.art.colours import CREAM, INK, MIST, NIGHT, WHITE
from bot.pictures.art.pen import Colour, Pen, rgb
from bot.pictures.art.shapes import square
from bot.pictures.palette import Palette
from bot.pictures.scene import Backdrop, Scene, Sprite, Tile, label, sprite, tile
from bot.pictures.table import CELL, MARGIN, SIDE, SQUARE, SQUARES
from bot.pictures.text.layout import listed
from rules.grid import Square

Fact = tuple[int, int]
"""Two factors, the smaller first."""


class _Level(NamedTuple):
    """Each level is paler than the worse one before it and has one more dot, so colour is never needed."""

    dots: int
    least_percent: int
    name: str
    colour: Colour
    lettering: Colour


_UNASKED = _Level(0, 0, N_("not asked"), CREAM, rgb("6b6555"))
_LEVELS = (
    _Level(1, 0, N_("under 50%"), rgb("b3261e"), WHITE),
    _Level(2, 50, N_("50–74%"), rgb("ee8a34"), INK),
    _Level(3, 75, N_("75–89%"), rgb("d3c95e"), INK),
    _Level(4, 90, N_("90–100%"), rgb("b2e6c8"), INK),
)
_FRAME = rgb("1f7bff")
_SEAM = rgb("e4d7b6")
_LEGEND_HEADING = 40
_LEGEND_ROW = CELL + 4
_FACTS = [(row, column) for row, column in SQUARES if row <= column]
_MOST_FACTS_NAMED = 20


def draw(facts: Mapping[Fact, tuple[int, int]], *, focus: Sequence[Fact] = ()) -> Picture:
    """`facts` gives how often each was right first time, and how often asked. `focus` get a frame."""
    levels = {fact: _level(*facts.get(fact, (0, 0))) for fact in _FACTS}
    framed = list(dict.fromkeys(_fact(Square(*fact)) for fact in focus))
    tiles = [table.sign(), *_legend()]
    for at in SQUARES:
        level = levels[_fact(at)]
        number = sprite(SQUARE, _paint_number, at.row * at.column, level.lettering)
        tiles.append(tile(table.corner(at), _swatch(level, _fact(at) in framed), number))
    return Picture(Scene(_BACKDROP, tiles).png(), "progress.png", _describe(levels, framed))


def _fact(at: Square) -> Fact:
    return min(at), max(at)


def _level(right: int, asked: int) -> _Level:
    if not asked:
        return _UNASKED
    return max(level for level in _LEVELS if 100 * right >= level.least_percent * asked)


def _describe(levels: Mapping[Fact, _Level], focus: Sequence[Fact]) -> str:
    sentences = [_("Heat map of the 78 multiplication facts up to 12×12.")]
    for level in (*_LEVELS, _UNASKED):
        if found := [fact for fact in _FACTS if levels[fact] is level]:
            sentences.append(_describe_level(level, found))
    if focus:
        sentences.append(_("Work on next: {facts}.", facts=_named(focus)))
    return " ".join(sentences)


def _describe_level(level: _Level, facts: Sequence[Fact]) -> str:
    """Only the two weakest levels name their facts, as alt text has no room for all."""
    if level is _UNASKED:
        return _("Not asked yet: {number}.", number=len(facts))
    if level in _LEVELS[:2]:
        return _(
            "Right first time {share}: {number} ({facts}).",
            share=_(level.name),
            number=len(facts),
            facts=_named(facts),
        )
    return _("Right first time {share}: {number}.", share=_(level.name), number=len(facts))


def _named(facts: Sequence[Fact]) -> str:
    named = listed(tight_fact(low, high, conceal=True) for low, high in facts[:_MOST_FACTS_NAMED])
    return _("{facts} and more", facts=named) if len(facts) > _MOST_FACTS_NAMED else named


def _swatch(level: _Level, framed: bool) -> Sprite:
    return sprite(SQUARE, _paint_swatch, level, framed)


def _legend() -> list[Tile]:
    """Not part of the backdrop, which all languages share."""
    entries = [(level, False, _(level.name)) for level in _LEVELS]
    entries += [(_UNASKED, False, _(_UNASKED.name)), (_UNASKED, True, _("work on next"))]
    pitch = (SIDE - 2 * MARGIN) // 3
    heading = label((400, _LEGEND_HEADING - 4), _("Right first time"), 28, MIST, "Semibold", "left")
    tiles = [tile((MARGIN + 2, SIDE), heading)]
    for index, (level, framed, name) in enumerate(entries):
        row, column = divmod(index, 3)
        x, y = MARGIN + column * pitch, SIDE + _LEGEND_HEADING + row * _LEGEND_ROW
        words = label((pitch - CELL - 10, 40), name, 28, CREAM, "Semibold", "left")
        tiles += [tile((x, y), _swatch(level, framed)), tile((x + CELL + 10, y + 7), words)]
    return tiles


def _paint_swatch(pen: Pen, level: _Level, framed: bool) -> None:
    pen.fill(square((0, 0), CELL), _FRAME if framed else _SEAM)
    if framed:
        pen.fill(square((0, 0), CELL - 10, 5), WHITE)
    pen.fill(square((0, 0), CELL - (13 if framed else 2), 4), level.colour)
    for dot in range(level.dots):
        pen.disc((9 * (dot - (level.dots - 1) / 2), 13), 3.5, level.lettering)


def _paint_number(pen: Pen, number: int, colour: Colour) -> None:
    pen.text((0, -5), str(number), 28 if number < 100 else 25, colour, "Semibold")


_BACKDROP = Backdrop(
    (SIDE, SIDE + _LEGEND_HEADING + 2 * _LEGEND_ROW + 2),
    Palette(
        NIGHT,
        WHITE,
        MIST,
        _SEAM,
        _FRAME,
        _UNASKED.lettering,
        *table.HEADER_COLOURS,
        *(level.colour for level in _LEVELS),
    ),
    table.headers(),
)
