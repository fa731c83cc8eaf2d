import gettext

import pytest
from babel import Locale

from bot.locales import Language, series, speaking, whole_number


@pytest.mark.parametrize(
    ("code", "figures", "thousands"),
    [
        ("en_GB", "1, 2, 3, 4", "12,345"),
        ("de", "1, 2, 3 und 4", "12.345"),
        ("es", "1, 2, 3 y 4", "12.345"),
        ("fr", "1, 2, 3 et 4", "12\N{NARROW NO-BREAK SPACE}345"),
    ],
)
def test_figures_are_written_as_the_language_writes_them(code, figures, thousands):
    with speaking(Language(Locale.parse(code), gettext.NullTranslations())):
        assert (series(iter([1, 2, 3, 4])), series([]), whole_number(12345)) == (figures, "", thousands)
