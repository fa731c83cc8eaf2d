"""What a set of questions is about, in words."""

from bot.learning.facts import TABLES, Kind
from bot.locales import _, listing, ngettext, pgettext


def tables_in_words(tables: tuple[int, ...]) -> str:
    """`the 6, 7 and 8 times tables`."""
    if tables in ((), TABLES):
        return _("all the times tables")
    if len(tables) > 3 and tables == tuple(range(tables[0], tables[-1] + 1)):
        return _("the {first} to {last} times tables", first=tables[0], last=tables[-1])
    return ngettext(
        "the {tables} times table", "the {tables} times tables", len(tables), tables=listing(tables)
    )


def topic(tables: tuple[int, ...], kind: Kind) -> str:
    words = tables_in_words(tables)
    return {
        Kind.MULTIPLY: pgettext(
            "tables has its article: the 7 times table", "Multiplying in {tables}", tables=words
        ),
        Kind.DIVIDE: pgettext(
            "tables has its article: the 7 times table", "Dividing in {tables}", tables=words
        ),
        Kind.MISSING: pgettext(
            "tables has its article: the 7 times table", "Missing factors in {tables}", tables=words
        ),
        Kind.MIXED: pgettext(
            "tables has its article: the 7 times table", "Mixed questions in {tables}", tables=words
        ),
    }[kind]
