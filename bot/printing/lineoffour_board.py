"""The printed Line of Four board, at any size."""

from collections.abc import Sequence

from bot.pictures.art import checkers
from bot.pictures.art.colours import INK, NIGHT
from bot.pictures.art.pen import Point, rgb
from bot.pictures.art.shapes import closed, octagon, square
from bot.printing.booklet import Page
from bot.printing.leaflet import ACCENT
from rules.lineoffour.board import DIGITS, SIDE

_TINT = rgb("e6f3f1")


def squares(page: Page, corner: Point, cell: float, rows: Sequence[Sequence[int]]) -> None:
    for down, row in enumerate(rows):
        for across, number in enumerate(row):
            centre = (corner[0] + (across + 0.5) * cell, corner[1] + (down + 0.5) * cell)
            outline = square(centre, cell * 0.93, cell * 0.12)
            page.fill(outline, _TINT)
            page.stroke(closed(outline), ACCENT, cell * 0.022)
            page.text(centre, str(number), cell * 0.52, NIGHT)


def track(page: Page, corner: Point, cell: float, digits: Sequence[int] = DIGITS) -> dict[int, Point]:
    """Octagons to go under squares of this size. Returns where each one's centre is."""
    pitch = stop_pitch(cell)
    centres = {
        digit: (corner[0] + (index + 0.5) * pitch, corner[1] + pitch / 2)
        for index, digit in enumerate(digits)
    }
    for digit, centre in centres.items():
        checkers.track_stop(page, centre, pitch * 0.94, digit)
        page.stroke(closed(octagon(centre, pitch * 0.94)), INK, pitch * 0.02)
    return centres


def stop_pitch(cell: float) -> float:
    return cell * SIDE / len(DIGITS)


def rows_of(board: Sequence[int]) -> list[Sequence[int]]:
    return [board[start : start + SIDE] for start in range(0, len(board), SIDE)]
