"""The cells of a CSV file. A name that could be read as a formula or a number gets an apostrophe."""

import re
from dataclasses import dataclass
from datetime import date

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
