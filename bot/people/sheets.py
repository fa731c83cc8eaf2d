"""CSV files for spreadsheets. A name that could be read as a formula or a number gets an apostrophe."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from babel import Locale, numbers

from bot.locales import current_language

Cell = str | int | float | date | None

# Excel splits on its own country's separator, whatever the file meant, so a cell may begin after either.
_FORMULA_START = re.compile(r"""((?:^|[,;\t\r\n])[\s"\u200b-\u200f\ufeff]*)(?=[=+\-@＝＋－＠])""")
_LOOKS_LIKE_A_NUMBER = re.compile(r"[\d\s.,:/%()$€£eE-]*\d[\d\s.,:/%()$€£eE-]*|(?i:true|false)")


@dataclass(frozen=True, slots=True)
class Dialect:
    separator: str
    decimal_sign: str

    @classmethod
    def of_reader(cls, locale: str) -> "Dialect":
        """Where decimals have a comma, spreadsheets expect a semicolon between cells.

        `locale` is their Discord's, which counts even if the bot does not speak it.
        """
        locales = current_language().locale, Locale.parse(locale, sep="-")
        has_comma = any(numbers.get_decimal_symbol(each) == "," for each in locales)
        return cls(";", ",") if has_comma else cls(",", ".")

    def written(self, cell: Cell) -> str:
        if isinstance(cell, str):
            text = _FORMULA_START.sub(r"\1'", cell)
            return f"'{text}" if _LOOKS_LIKE_A_NUMBER.fullmatch(text) else text
        if isinstance(cell, float):
            return f"{cell:z.1f}".replace(".", self.decimal_sign)
        return "" if cell is None else str(cell)


def csv_file(rows: Iterable[Iterable[Cell]], locale: str) -> bytes:
    dialect, text = Dialect.of_reader(locale), io.StringIO()
    # Most cells repeat, and a large class has over 100,000.
    written = lru_cache(maxsize=None, typed=True)(dialect.written)
    csv.writer(text, delimiter=dialect.separator).writerows(map(written, row) for row in rows)
    # Without the byte order mark, Excel reads accents in the wrong code page.
    return text.getvalue().encode("utf-8-sig")
