import io

import pytest
from PIL import Image

from bot.pictures import crosstable
from cogs.ui.fitting import ALT_TEXT


def colour_at(picture, row, column):
    """Near the corner of a square, in a table of three."""
    return Image.open(io.BytesIO(picture.data)).convert("RGB").getpixel((70 + 185 * column, 58 + 40 * row))


def test_each_kind_of_result_looks_different_and_is_put_in_words():
    picture = crosstable.draw([[None, 1, 0.5], [0, None, None], [0.5, None, None]])
    assert len({colour_at(picture, *at) for at in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2)]}) == 5
    assert colour_at(picture, 0, 2) == colour_at(picture, 2, 0)
    assert "1: won 1, drew 1, lost 0. 2: won 0, drew 0, lost 1." in picture.alt


def test_the_largest_table_has_words_that_fit():
    assert len(crosstable.draw([[1.0] * 32] * 32).alt) <= ALT_TEXT


@pytest.mark.parametrize(("points", "text"), [(0, "0"), (0.5, "½"), (10.5, "10½"), (3.0, "3")])
def test_points(points, text):
    assert crosstable.points_text(points) == text
