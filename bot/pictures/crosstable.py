"""Who has taken what from whom. Rows and columns are numbered, and the message gives the names."""

from collections.abc import Sequence

from bot.locales import _
from bot.pictures import Picture
from bot.pictures.art.colours import CREAM, GOLD, INK, MIST, NIGHT, SLATE, WHITE
from bot.pictures.art.pen import Colour, Pen, mix, rgb
from bot.pictures.art.shapes import box
from bot.pictures.palette import Palette
from bot.pictures.png import Canvas
from bot.pictures.scene import Backdrop, Scene, Size, Sprite, label, sprite, tile

Scores = Sequence[Sequence[float | None]]
"""What each row has taken from each column: 1, ½ or 0. None for a game that has not ended."""

_HEIGHT, _LEAST_WIDTH, _USUAL_SIDE, _MARGIN, _TOTAL = 40, 48, 680, 8, 76
_WIN, _LOSS, _OPEN = rgb("1a7566"), rgb("ffd3c4"), mix(NIGHT, SLATE, 0.8)
_LOOKS = {1.0: (_WIN, WHITE), 0.5: (MIST, INK), 0.0: (_LOSS, INK)}
_PALETTE = Palette(NIGHT, _WIN, _LOSS, _OPEN, MIST, CREAM, GOLD, INK, WHITE)
_ROWS_DESCRIBED = 16


def points_text(points: float) -> str:
    whole, half = divmod(points, 1)
    return f"{int(whole) or ''}½" if half else str(int(whole))


def draw(scores: Scores) -> Picture:
    count = len(scores)
    width = max(_LEAST_WIDTH, (_USUAL_SIDE - _LEAST_WIDTH - _TOTAL) // count)
    cell, left = (width, _HEIGHT), _MARGIN + _LEAST_WIDTH
    tiles = []
    for row, taken in enumerate(scores):
        number, y = _number(str(row + 1), CREAM), _MARGIN + (row + 1) * _HEIGHT
        tiles.append(tile((left + row * width, _MARGIN), _plate(cell, NIGHT), number))
        tiles.append(tile((_MARGIN, y), number))
        for column, score in enumerate(taken):
            if column != row:
                tiles.append(tile((left + column * width, y), *_square(cell, score)))
        total = label((_TOTAL - 10, _HEIGHT), points_text(sum(filter(None, taken))), 30, INK)
        tiles.append(tile((left + count * width, y), _plate((_TOTAL, _HEIGHT), GOLD), total))
    size = left + count * width + _TOTAL + _MARGIN, (count + 1) * _HEIGHT + 2 * _MARGIN
    image = Scene(Backdrop(size, _PALETTE), tiles).render()
    return Picture(Canvas(image).png(), "standings.png", _describe(scores))


def _number(words: str, colour: Colour) -> Sprite:
    return label((_LEAST_WIDTH, _HEIGHT), words, 30, colour)


def _square(size: Size, score: float | None) -> list[Sprite]:
    if score is None:
        return [_plate(size, _OPEN)]
    ground, lettering = _LOOKS[score]
    return [_plate(size, ground), _number(points_text(score), lettering)]


def _plate(size: Size, colour: Colour) -> Sprite:
    return sprite(size, _paint_plate, size, colour)


def _paint_plate(pen: Pen, size: Size, colour: Colour) -> None:
    width, height = size[0] - 4, size[1] - 4
    pen.fill(box(-width / 2, -height / 2, width, height, 6), colour)


def tally(taken: Sequence[float | None]) -> str:
    return _(
        "won {wins}, drew {draws}, lost {losses}",
        wins=taken.count(1),
        draws=taken.count(0.5),
        losses=taken.count(0),
    )


def _describe(scores: Scores) -> str:
    rows = (f"{number}: {tally(taken)}." for number, taken in enumerate(scores[:_ROWS_DESCRIBED], start=1))
    return " ".join([_("Crosstable of the results, with the players numbered as in the list."), *rows])
