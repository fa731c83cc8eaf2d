"""The board of Line of Four and Line of Six."""

from collections.abc import Callable
from functools import cache

from bot.locales.signs import fact
from bot.pictures import Picture
from bot.pictures.art import checkers
from bot.pictures.art.checkers import BLACK_CHECKER, MARKER, OCTAGON_RIM, WHITE_CHECKER, Finish
from bot.pictures.art.colours import CREAM, GOLD, MIST, NIGHT, RED
from bot.pictures.art.pen import Colour, Pen, mix, rgb
from bot.pictures.art.shapes import arc, arrowhead, square, towards
from bot.pictures.marks import BLUE, GREEN, ORANGE, Mark, Marks, marked
from bot.pictures.palette import Palette
from bot.pictures.scene import Backdrop, Pixel, Scene, Sprite, Tile, label, sprite, tile
from bot.pictures.text.lineoffour import describe, grid, marks_in_words, reach, title
from bot.pictures.winning import chain
from rules.lineoffour import State
from rules.lineoffour.board import BLACK, CELLS, DIGITS, FREE, SIDE, STANDARD_BOARD, WHITE

__all__ = ["draw", "grid", "scene", "warm_up"]

_CELL = 96
_STOP = _CELL * SIDE // len(DIGITS)
_MARGIN = 12
# A phone shows a picture at its full width, so wide margins make it shorter, and leave room for the keys.
_SIDE_MARGIN = 60
_HEADING = 54
_BOTTOM = _HEADING + SIDE * _CELL
# Under the board, the track would push a phone's last row of keys off the screen.
_TRACK_LEFT = _SIDE_MARGIN + SIDE * _CELL + 30
_WIDTH = _TRACK_LEFT + _STOP + _SIDE_MARGIN
_SQUARE = (_CELL, _CELL)
_NUMBER = (56, 40)
_RADIUS = 38

_FELT = rgb("2f7178")
_LIT_FELT = rgb("43918d")
_FINISHES = {BLACK: BLACK_CHECKER, WHITE: WHITE_CHECKER}
_SHADOW = mix(_FELT, NIGHT, 0.6)
_PALETTE = Palette(
    NIGHT,
    _FELT,
    _LIT_FELT,
    _SHADOW,
    CREAM,
    GOLD,
    MIST,
    OCTAGON_RIM,
    *BLACK_CHECKER,
    *WHITE_CHECKER,
    *MARKER,
    GREEN,
    ORANGE,
    BLUE,
)


def draw(state: State, *, marks: bool = True, coached: Marks = ()) -> Picture:
    """Without `marks`, for practice, nothing shows a product or a square within reach."""
    # The last move's red ring would be taken for the coach's cross.
    latest = not any(mark in (Mark.PLAYED, Mark.BETTER) for _at, mark in coached)
    plain = scene(state, marks=marks, latest=latest)
    noted = marked(plain, coached, lambda at: _corner(at.row * SIDE + at.column), _CELL)
    alt = " ".join([*marks_in_words(state, coached), describe(state, marks=marks)])
    return Picture(noted.png(), "lineoffour.png", alt)


def scene(state: State, *, marks: bool = True, latest: bool = True) -> Scene:
    within_reach = reach(state) if marks else set()
    winning = {cell for line in state.winning_lines for cell in line}
    badges = dict.fromkeys(state.turned, _paint_turned) | {state.last_cell: _paint_newest} if latest else {}
    tiles = []
    for cell, (number, colour) in enumerate(zip(state.board, state.cells, strict=True)):
        if colour != FREE:
            tiles.append(Tile(_corner(cell), _covered(number, colour, cell in winning, badges.get(cell))))
        elif cell in within_reach or number != STANDARD_BOARD[cell]:
            tiles.append(Tile(_corner(cell), _free(number, cell in within_reach)))
    tiles += [_stop(digit, state.markers.count(digit)) for digit in state.markers if digit]
    links = [
        link
        for line in state.winning_lines
        for link in chain([_corner(cell) for cell in line], _CELL, clearance=_RADIUS)
    ]
    return Scene(_BACKDROP, [*_heading(state, marks), *tiles], links)


def warm_up() -> None:
    """Draws the common tiles, so that the first players don't wait for them."""
    draw(State())
    for cover in State().covers():
        for colour in (FREE, BLACK, WHITE):
            scene(State(cells=colour * CELLS, markers=(cover.low, cover.high))).render()


@cache
def _corner(cell: int) -> Pixel:
    row, column = divmod(cell, SIDE)
    return _SIDE_MARGIN + column * _CELL, _HEADING + row * _CELL


@cache
def _free(number: int, within_reach: bool) -> tuple[Sprite, ...]:
    if within_reach:
        return sprite(_SQUARE, _paint_square, _LIT_FELT, GOLD), label(_NUMBER, str(number), 44, CREAM)
    return sprite(_SQUARE, _paint_square, _FELT, _FELT), label(_NUMBER, str(number), 44, CREAM, "Semibold")


@cache
def _covered(number: int, colour: str, wins: bool, badge: Callable[[Pen], None] | None) -> tuple[Sprite, ...]:
    finish, ground = _FINISHES[colour], GOLD if wins else _FELT
    layers = [sprite(_SQUARE, _paint_square, ground, ground), sprite(_SQUARE, _paint_checker, finish, ground)]
    if badge:
        layers.append(sprite(_SQUARE, badge))
    return *layers, label(_NUMBER, str(number), 39, finish.lettering)


def _heading(state: State, marks: bool) -> list[Tile]:
    size = (SIDE * _CELL // 2 - 6, 40)
    low, high = state.markers
    if low:
        right = label((180, 40), fact(low, high, conceal=not marks), 34, CREAM, align="right")
    else:
        right = sprite((180, 40), _paint_spare_markers, state.markers.count(0))
    return [
        tile((_SIDE_MARGIN + 6, 10), label(size, title(state), 30, MIST, "Semibold", "left")),
        tile((_WIDTH - _SIDE_MARGIN - 6 - right.size[0], 10), right),
    ]


@cache
def _stop(digit: int, markers: int) -> Tile:
    corner = (_TRACK_LEFT, _HEADING + DIGITS.index(digit) * _STOP)
    return tile(corner, sprite((_STOP, _STOP), _paint_stop, digit, markers))


def _paint_square(pen: Pen, colour: Colour, border: Colour) -> None:
    pen.fill(square((0, 0), _CELL - 6, 12), border)
    pen.fill(square((0, 0), _CELL - 13, 9), colour)


def _paint_checker(pen: Pen, finish: Finish, ground: Colour) -> None:
    pen.disc((0, 3), _RADIUS + 0.5, _SHADOW if ground == _FELT else OCTAGON_RIM)
    checkers.checker(pen, (0, 0), _RADIUS, finish)


def _paint_newest(pen: Pen) -> None:
    pen.stroke(arc((0, 0), _RADIUS + 0.5), RED, 8)


def _paint_turned(pen: Pen) -> None:
    for start in (-170, 10):
        end = start + 125
        pen.stroke(arc((0, 0), _RADIUS, start, end), MARKER.groove, 6)
        pen.fill(arrowhead(towards((0, 0), _RADIUS, end + 5), 20, end + 100), MARKER.groove)


def _paint_stop(pen: Pen, digit: int, markers: int) -> None:
    checkers.track_stop(pen, (0, 0), _STOP - 4, digit)
    centres = [(0, 0)] if markers == 1 else [(7, 7), (-6, -6)][:markers]
    for centre in centres:
        checkers.checker(pen, centre, 25 if markers == 1 else 22, MARKER)
    if centres:
        pen.text(centres[-1], str(digit), 34, MARKER.lettering)


def _paint_spare_markers(pen: Pen, count: int) -> None:
    for index in range(count):
        checkers.checker(pen, (70 - 44 * index, 0), 19, MARKER)


_BACKDROP = Backdrop(
    (_WIDTH, _BOTTOM + _MARGIN),
    _PALETTE,
    [
        *(Tile(_corner(cell), _free(number, False)) for cell, number in enumerate(STANDARD_BOARD)),
        *(_stop(digit, 0) for digit in DIGITS),
    ],
    range(_HEADING, _BOTTOM + 1, _CELL),
)
