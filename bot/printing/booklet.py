"""A PDF whose pages are drawn with a `Pen`.

Every page is laid out in millimetres in one area, which fits both A4 and Letter and is enlarged for A3.
So a kit's pieces fit its board on any paper.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fpdf import FPDF
from fpdf.enums import StrokeCapStyle, StrokeJoinStyle

from bot.locales import _, current_language
from bot.pictures.art.colours import INK, NIGHT
from bot.pictures.art.pen import HALF_CAP_HEIGHT, Align, Colour, Point, Weight, font_file, rgb
from bot.pictures.art.shapes import closed

WIDTH = 190
HEIGHT = 260
GREY = rgb("5d6468")

_ENLARGEMENT = {"a4": 1.0, "letter": 1.0, "a3": math.sqrt(2)}
_POINTS_PER_MILLIMETRE = 72 / 25.4
_LEADING = 1.3
_DASH = 1.2


class Page:
    def __init__(self, pdf: FPDF, scale: float) -> None:
        self._pdf = pdf
        self._scale = scale
        self._corner = ((pdf.w - WIDTH * scale) / 2, (pdf.h - HEIGHT * scale) / 2)

    def _on_paper(self, point: Point) -> Point:
        return self._corner[0] + point[0] * self._scale, self._corner[1] + point[1] * self._scale

    def _use_font(self, weight: Weight, size: float, colour: Colour) -> None:
        family, style = ("regular", "B") if weight == "Bold" else (weight.lower(), "")
        if family + style not in self._pdf.fonts:
            self._pdf.add_font(family, style, font_file(weight))
        self._pdf.set_font(family, style, size * self._scale * _POINTS_PER_MILLIMETRE)
        self._pdf.set_text_color(*colour)

    def fill(self, outline: Sequence[Point], colour: Colour) -> None:
        self._pdf.set_fill_color(*colour)
        self._pdf.polygon([self._on_paper(point) for point in outline], style="F")

    def stroke(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self._pdf.set_draw_color(*colour)
        self._pdf.set_line_width(width * self._scale)
        self._pdf.polyline([self._on_paper(point) for point in points])

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self._pdf.set_fill_color(*colour)
        self._pdf.circle(*self._on_paper(centre), radius * self._scale, style="F")

    def text(
        self,
        at: Point,
        words: str,
        size: float,
        colour: Colour,
        weight: Weight = "Bold",
        align: Align = "centre",
    ) -> None:
        self._use_font(weight, size, colour)
        x, y = self._on_paper((at[0], at[1] + size * HALF_CAP_HEIGHT))
        shift = {"left": 0, "centre": 0.5, "right": 1}[align] * self._pdf.get_string_width(words)
        self._pdf.text(x - shift, y, words)

    def paragraph(
        self, corner: Point, width: float, words: str, size: float, *, centred: bool = False
    ) -> float:
        """Wrapped text, with **bold** as in Markdown. Returns where it ends down the page."""
        self._use_font("Bold", size, INK)  # Markdown switches to it, so it must be loaded.
        self._use_font("Regular", size, INK)
        self._pdf.set_xy(*self._on_paper(corner))
        line_height = size * _LEADING * self._scale
        self._pdf.multi_cell(
            width * self._scale, line_height, words, align="C" if centred else "L", markdown=True
        )
        return (self._pdf.y - self._corner[1]) / self._scale

    def cut(self, outline: Sequence[Point]) -> None:
        self.stroke(closed(outline), INK, 0.25)

    def fold(self, start: Point, end: Point) -> None:
        dash = _DASH * self._scale
        self._pdf.set_dash_pattern(dash, dash)
        self.stroke([start, end], GREY, 0.25)
        self._pdf.set_dash_pattern()

    def heading(self, top: float, title: str, advice: str) -> None:
        """Takes 16 mm of the page's height."""
        self.text((0, top + 4), title, 7.5, NIGHT, align="left")
        self.paragraph((0, top + 9), WIDTH, advice, 3.7)


class Booklet:
    def __init__(self, game: str, paper: str, *, title: str | None = None) -> None:
        self._game = game
        self._scale = _ENLARGEMENT[paper]
        self._pdf = FPDF(format=paper)
        self._pdf.set_title(title or _("{game}: a kit to print and play", game=game))
        self._pdf.set_creator("Factorline")
        self._pdf.set_lang(str(current_language().locale).replace("_", "-"))
        self._pdf.set_auto_page_break(False)
        self._pdf.c_margin = 0

    @contextmanager
    def page(self, name: str) -> Iterator[Page]:
        """A new page, with this name in its footer and in the PDF's bookmarks."""
        pdf = self._pdf
        pdf.add_page()
        pdf.start_section(name)
        page = Page(pdf, self._scale)
        with pdf.local_context(
            stroke_cap_style=StrokeCapStyle.ROUND, stroke_join_style=StrokeJoinStyle.ROUND
        ):
            yield page
            page.text((0, HEIGHT - 1), f"{self._game} · {name}", 2.9, GREY, "Regular", "left")
            page.text(
                (WIDTH, HEIGHT - 1),
                _("Factorline · page {number}", number=pdf.page),
                2.9,
                GREY,
                "Regular",
                "right",
            )

    def finish(self) -> bytes:
        return bytes(self._pdf.output())
