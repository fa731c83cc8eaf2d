from itertools import pairwise

from PIL import ImageChops

from bot.pictures import heatmap, table
from rules.grid import Square

FACTS = [tuple(square) for square in table.SQUARES if square.row <= square.column]


def cell(image, row, column):
    x, y = table.corner(Square(row, column))
    return image.crop((x, y, x + table.CELL, y + table.CELL))


def test_a_fact_shows_in_both_orders_and_nowhere_else(pixels):
    difference = ImageChops.difference(pixels(heatmap.draw({})), pixels(heatmap.draw({(3, 4): (1, 2)})))
    assert {at for at in table.SQUARES if cell(difference, *at).getbbox()} == {(3, 4), (4, 3)}
    assert cell(difference, 3, 4) == cell(difference, 4, 3)


def test_worse_known_facts_are_darker_in_grey(pixels):
    facts = {(1, column): (right, 100) for column, right in ((2, 49), (3, 50), (4, 75), (5, 90))}
    grey = pixels(heatmap.draw(facts)).convert("L")
    shades = [cell(grey, 1, column).getpixel((8, 8)) for column in (1, 5, 4, 3, 2)]
    assert all(lighter - darker >= 15 for lighter, darker in pairwise(shades))


def test_focus_is_framed_and_named(pixels):
    picture = heatmap.draw({(7, 8): (1, 4)}, focus=[(7, 8)])
    difference = ImageChops.difference(pixels(picture), pixels(heatmap.draw({(7, 8): (1, 4)})))
    assert {at for at in table.SQUARES if cell(difference, *at).getbbox()} == {(7, 8), (8, 7)}
    assert picture.alt.endswith("under 50%: 1 (7×8). Not asked yet: 77. Work on next: 7×8.")


def test_a_fact_asked_no_times_is_not_asked():
    assert heatmap.draw({(2, 2): (0, 0)}) == heatmap.draw({})


def test_alt_text_fits_when_everything_needs_work():
    facts = {fact: (index % 2, 2) for index, fact in enumerate(FACTS)}
    assert len(heatmap.draw(facts, focus=FACTS).alt) <= 1024
