"""Squares and lines as they are read aloud."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.locales import _, listing, ngettext, pgettext
from rules.grid import Square


def spot(square: Square) -> str:
    return _("row {row}, column {column}", row=square.row, column=square.column)


def by_row(squares: Iterable[Square]) -> str:
    """`row 4, columns 2 and 3; row 5, column 1`: shorter than square by square, and neighbours stand out."""
    rows = []
    for row, group in groupby(sorted(squares), key=lambda square: square.row):
        columns = [square.column for square in group]
        rows.append(
            ngettext(
                "row {row}, column {columns}",
                "row {row}, columns {columns}",
                len(columns),
                row=row,
                columns=listing(columns),
            )
        )
    return "; ".join(rows) or pgettext("an empty list", "none")


def course(line: Sequence[Square]) -> str:
    """Which way a straight line runs."""
    top, bottom = min(line), max(line)
    if top.row == bottom.row:
        return _("across row {row}", row=top.row)
    if top.column == bottom.column:
        return _("down column {column}", column=top.column)
    return (
        _("diagonally down to the right") if top.column < bottom.column else _("diagonally down to the left")
    )
