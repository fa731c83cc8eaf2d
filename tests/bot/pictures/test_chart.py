import pytest

from bot.pictures import chart
from bot.pictures.art.colours import GOLD


@pytest.mark.parametrize("ratings", [[1500], [1500] * 3, [-20, 9000], list(range(1000, 6000))])
def test_any_history_gives_a_chart_that_says_what_it_shows(ratings):
    picture = chart.draw(ratings)
    assert len(picture.data) < 50_000
    assert f"now {ratings[-1]}, best {max(ratings)}, lowest {min(ratings)}" in picture.alt


def test_one_peak_among_thousands_of_games_is_drawn(pixels):
    ratings = [1500] * 5000
    ratings[2501] = 1890
    upper_middle = pixels(chart.draw(ratings)).crop((300, 100, 400, 200))
    assert GOLD in {colour for _, colour in upper_middle.getcolors()}


def test_no_ratings_are_refused():
    with pytest.raises(ValueError, match="at least one"):
        chart.draw([])
