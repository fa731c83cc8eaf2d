"""Reads sets of times tables, and a drill's answers, as people type them."""

import re

from bot.calendar.words import in_digits, plain
from bot.errors import Refusal
from bot.learning.facts import TABLES, Problem, QuestionKind
from bot.locales import _
from bot.locales import vocabulary as words
from bot.locales.typed_words import Topic, folded, forms_of
from rules.typed import Sum, bare, read_sum

_TABLE_WORDS = Topic(
    (words.NUMBERS, words.AND, words.TO, words.ALL, words.EXCEPT),
    skipped=(words.TABLE, words.THE, words.SMALL_WORDS),
)
_SUM_WORDS = Topic((words.NUMBERS, words.TIMES, words.EQUALS), (words.IT_IS,), written_as={words.EQUALS: "="})
_ALL = re.compile(r"all(?: of them)?|any|every(?:thing)?|mixed")
_EXCEPT = re.compile(r"\b(?:except(?: for)?|but not|but|not|without|apart from)\b")
_PLURAL_NUMBER = re.compile(r"\b(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)'?e?s\b")
_FILLER = re.compile(r"\b(?:the|from|please|times?|tables?|timestables?)\b|(?<=[0-9])'?s\b|-(?= and\b)")
_TIMES_SIGN = re.compile(r"(?<![0-9a-z])(?<![0-9] )[x×](?= ?[0-9])|(?<=[0-9])[x×](?![0-9a-z])")
_UP_TO = re.compile(r"^(?:all )?(?:up ?)?to\b")
_TO = re.compile(r" ?(?:-|\.{2,}|\b(?:up to|to|through|thru|till|until)\b) ?")
_BETWEEN = re.compile(r"(?:[ ,;/&+.]|\b(?:and|or|plus)\b)+")
_RANGE = re.compile(r"[0-9]+(?:-[0-9]+)?")
_DONT_KNOW = re.compile(r"\?+|idk|dunno|pass|skip|hint|help|no idea|not sure|(?:i )?don'?t know")
_LEAD_IN = re.compile(
    r"^(?:(?:um+|er+|ok|oh|i think|i guess|maybe|it'?s|it|that'?s|that|the|answer|is|equals|makes)\b[ ,:]*)+"
)
_TRAILING = re.compile(r"(?<=[0-9])(?:[.,]0+)?(?:[ ,]*(?:i think|i guess|maybe|right))?[ /\\,;:'#+*?!.)]*$")
"""A slip of the thumb, or a calculator's zeros."""
_UNKNOWN = 0
"""No answer in the tables is 0, so it is marked as a miss."""


def _unreadable() -> Refusal:
    return Refusal(
        _("I couldn't read those tables. Write them like `7`, `6, 7 and 8`, `2-5` or `all`."),
        code="unreadable-tables",
    )


def _parts(text: str) -> list[str]:
    text = " ".join(text.split())
    if _ALL.fullmatch(text):
        return [str(table) for table in TABLES]
    return list(filter(None, _BETWEEN.split(_TO.sub("-", _UP_TO.sub("1 to", text)))))


def _named(text: str) -> set[int]:
    named: set[int] = set()
    for part in _parts(text):
        if not _RANGE.fullmatch(part):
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


def _sides(english: str) -> list[str]:
    """What is wanted, and then any exceptions."""
    text = in_digits(_PLURAL_NUMBER.sub(r"\1", english))
    return _EXCEPT.split(_TIMES_SIGN.sub(" ", _FILLER.sub(" ", text)), maxsplit=1)


def _is_readable(english: str) -> bool:
    return all(_RANGE.fullmatch(part) for side in _sides(english) for part in _parts(side))


def _names_each_end(english: str) -> bool:
    return _is_readable(english) and not any(_UP_TO.match(side.strip()) for side in _sides(english))


def read_tables(text: str) -> tuple[int, ...]:
    """`6, 7 and 8`, `2-5`, `the sevens`, `all except 11`."""
    # The Portuguese "a" is "the" as well as "to", so "a tabuada do 7" must not become "up to 7".
    english = _TABLE_WORDS.in_english(plain(text), _names_each_end)
    wanted, *unwanted = _sides(_TABLE_WORDS.in_english(english, _is_readable))
    tables = _named(wanted)
    if unwanted:
        tables = (tables or set(TABLES)) - _named(unwanted[0])
    if not tables:
        raise _unreadable()
    return tuple(sorted(tables))


def _last_number(text: str) -> Sum | int | None:
    return read_sum(in_digits(bare(text).rpartition("=")[2]))


def _unwrapped(text: str) -> str:
    return _TRAILING.sub("", _LEAD_IN.sub("", bare(text)).lstrip("/\\;:#+ "))


def sum_in_english(text: str) -> str:
    """Without the words and stray keys around an answer."""
    return _unwrapped(
        _SUM_WORDS.in_english(text, lambda english: _last_number(_unwrapped(english)) is not None)
    )


def read_number(text: str) -> int | None:
    """An answer, alone or at the end of its sum."""
    text = sum_in_english(text)
    if isinstance(last := _last_number(text), int):
        return last
    return given.answer if isinstance(given := read_sum(text), Sum) else None


def read_answer(text: str, problem: Problem) -> int | None:
    """None if it is no try at all. The question may be copied out in front, and `?` gives up."""
    if _DONT_KNOW.fullmatch(bare(text)) or folded(text) in forms_of(words.DONT_KNOW):
        return _UNKNOWN
    text = sum_in_english(text)
    given = read_sum(text)
    has_gap = problem.kind is not QuestionKind.MULTIPLY
    if (
        has_gap
        and isinstance(given, Sum)
        and given.answer == problem.product
        and problem.a in (given.a, given.b)
    ):
        # "7 × 8 = 56" fills the gap in the middle.
        return given.a + given.b - problem.a
    return read_number(text)
