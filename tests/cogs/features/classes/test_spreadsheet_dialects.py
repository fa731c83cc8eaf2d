from datetime import date

import discord
import pytest

from bot.locales.languages import in_language
from bot.people.sheets import Dialect


@pytest.mark.parametrize(
    ("code", "row"),
    [
        *((code, "87,5;1200;2027-01-05") for code in ("de", "es", "fr", "pt-BR")),
        *((code, "87.5,1200,2027-01-05") for code in ("en", "es-419")),
    ],
)
def test_cells_are_written_as_the_tutors_spreadsheet_reads_them(code, row):
    with in_language(code):
        dialect = Dialect.of_reader("en-US")
    assert dialect.separator.join(map(dialect.written, (87.5, 1200, date(2027, 1, 5)))) == row


def test_the_separator_follows_discords_locale_even_where_the_bot_speaks_english():
    with_commas = {each.value for each in discord.Locale if Dialect.of_reader(each.value).separator == ","}
    assert with_commas == {"en-US", "en-GB", "es-419", "hi", "ja", "ko", "th", "zh-CN", "zh-TW"}
