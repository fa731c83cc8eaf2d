from datetime import date

import pytest

from bot.calendar import read_date
from bot.locales import day_in_words, short_day
from bot.locales.languages import in_language
from cogs.ui.outgoing import tappable


@pytest.mark.parametrize(
    ("code", "typed", "shown"),
    [
        ("en-US", "`/settings digest` `/settings`", "</settings:1> `digest` </settings:1>"),
        ("de", "`/settings tagesübersicht` `/settings`", "`/einstellungen tagesübersicht` </settings:1>"),
    ],
)
def test_a_command_is_never_half_in_english(code, typed, shown):
    with in_language(code):
        assert tappable([typed], {"settings": 1}, 2000) == [shown]


def test_the_first_of_a_month_is_an_ordinal_in_french_and_can_be_typed_back():
    first = date(2027, 3, 1)
    with in_language("fr"):
        assert (day_in_words(first), short_day(first)) == ("lundi 1er mars", "1er mars")
        assert day_in_words(date(2027, 3, 11), year=True) == "11 mars 2027"
        assert read_date(day_in_words(first), date(2027, 2, 20)) == first
