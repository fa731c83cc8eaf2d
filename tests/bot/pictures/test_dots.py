import pytest

from bot.pictures import dots
from bot.pictures.art.colours import GOLD


def runs(values):
    return sum(now and not before for before, now in zip([False, *values], values, strict=False))


@pytest.mark.parametrize(("each", "first", "second"), [(8, 5, 2), (12, 10, 2), (2, 1, 1)])
def test_the_first_part_has_its_rows_and_columns(pixels, each, first, second):
    image = pixels(dots.draw(each, first, second, ["", ""])).convert("RGB")
    gold = [
        (x, y)
        for x in range(0, image.width, 2)
        for y in range(0, image.height, 2)
        if image.getpixel((x, y)) == GOLD
    ]
    across, down = ({at[axis] for at in gold} for axis in (0, 1))
    assert runs([x in across for x in range(0, image.width, 2)]) == each
    assert runs([y in down for y in range(0, image.height, 2)]) == first


def test_the_words_name_both_parts():
    assert dots.draw(9, 10, -1, ["9 × 10 = 90", "9 × 1 = 9"]).alt.endswith("9 × 10 = 90 and 9 × 1 = 9.")
    assert dots.draw(7, 1, 0, []).alt == "One row of 7 dots."
