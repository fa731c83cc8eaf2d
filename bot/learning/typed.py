"""Reads sets of times tables, and a drill's answers, as people type them."""

import re

from bot.calendar.words import in_digits, plain
from bot.errors import Refusal
from bot.learning.facts import TABLES, Kind, Problem
from bot.locales import _
from rules.typed import Sum, bare, read_sum

_ALL = re.compile(r"all(?: of them)?|any|every(?:thing)?|mixed")
_EXCEPT = re.compile(r"\b(?:except(?: for)?|but not|but|not|without|apart from)\b")
_PLURAL_NUMBER = re.compile(r"\b(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)'?e?s\b")
_FILLER = re.compile(r"\b(?:the|from|please|times?|tables?|timestables?)\b|(?<=[0-9])'?s\b")
_TIMES_SIGN = re.compile(r"(?<![0-9a-z])(?<![0-9] )[x×](?= ?[0-9])|(?<=[0-9])[x×](?![0-9a-z])")
_UP_TO = re.compile(r"^(?:all )?up ?to\b")
_TO = re.compile(r" ?(?:-|\.{2,}|\b(?:up to|to|through|thru|till|until)\b) ?")
_BETWEEN = re.compile(r"(?:[ ,;/&+.]|\b(?:and|or|plus)\b)+")
_DONT_KNOW = re.compile(r"\?+|idk|dunno|pass|skip|hint|help|no idea|not sure|(?:i )?don'?t know")
_UNKNOWN = 0
"""No answer in the tables is 0, so it is marked as a miss."""


def _unreadable() -> Refusal:
    return Refusal(
        _("I couldn't read those tables. Write them like `7`, `6, 7 and 8`, `2-5` or `all`."),
        code="unreadable-tables",
    )


def _named(text: str) -> set[int]:
    text = " ".join(text.split())
    if _ALL.fullmatch(text):
        return set(TABLES)
    named: set[int] = set()
    for part in filter(None, _BETWEEN.split(_TO.sub("-", _UP_TO.sub("1 to", text)))):
        if not re.fullmatch(r"[0-9]+(?:-[0-9]+)?", part):
            raise _unreadable()
        ends = [int(end) for end in part.split("-")]
        if stray := [end for end in ends if end not in TABLES]:
            raise Refusal(
                _(
                    "I have the tables from 1 to 12, and no {table} times table. Leave it out.",
                    table=stray[0],
                ),
                code="no-such-table",
            )
        named.update(range(min(ends), max(ends) + 1))
    return named


def read_tables(text: str) -> tuple[int, ...]:
    """`6, 7 and 8`, `2-5`, `the sevens`, `all except 11`."""
    words = in_digits(_PLURAL_NUMBER.sub(r"\1", plain(text)))
    wanted, *unwanted = _EXCEPT.split(_TIMES_SIGN.sub(" ", _FILLER.sub(" ", words)), maxsplit=1)
    tables = _named(wanted)
    if unwanted:
        tables = (tables or set(TABLES)) - _named(unwanted[0])
    if not tables:
        raise _unreadable()
    return tuple(sorted(tables))


def read_answer(text: str, problem: Problem) -> int | None:
    """None if it is no try at all. The question may be copied out in front, and `?` gives up."""
    if _DONT_KNOW.fullmatch(bare(text)):
        return _UNKNOWN
    given = read_sum(text)
    has_gap = problem.kind is not Kind.MULTIPLY
    if (
        has_gap
        and isinstance(given, Sum)
        and given.answer == problem.product
        and problem.a in (given.a, given.b)
    ):
        # "7 × 8 = 56" fills the gap in the middle.
        return given.a + given.b - problem.a
    last = read_sum(in_digits(bare(text).rpartition("=")[2]))
    if isinstance(last, int):
        return last
    return given.answer if isinstance(given, Sum) else None
