from datetime import date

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
        dialect = Dialect.of_reader()
    assert dialect.separator.join(map(dialect.written, (87.5, 1200, date(2027, 1, 5)))) == row
