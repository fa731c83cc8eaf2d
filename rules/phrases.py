"""Sentences that the rules give in English, and that the bot can word again in its reader's language."""

from collections.abc import Iterable
from typing import Self


class Phrase(str):
    """English text that remembers its template and values. `bot.locales.worded` translates it.

    >>> phrase = Phrase("{number} is already covered.", number=28)
    >>> phrase, phrase.values
    ('28 is already covered.', {'number': 28})
    """

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        phrase = super().__new__(cls, template.format(**values))
        phrase.template, phrase.values = template, values
        return phrase

    def __getnewargs_ex__(self) -> tuple[tuple[object, ...], dict[str, object]]:
        """Lets a phrase come back from a worker process."""
        return (self.template,), self.values


class CountedPhrase(Phrase):
    """A phrase whose wording depends on its `{count}`.

    >>> CountedPhrase("{count} checker", "{count} checkers", 2)
    '2 checkers'
    """

    singular: str
    plural: str
    number: int

    def __new__(cls, singular: str, plural: str, number: int, /, **values: object) -> Self:
        phrase = super().__new__(cls, singular if number == 1 else plural, **{**values, "count": number})
        phrase.singular, phrase.plural, phrase.number = singular, plural, number
        return phrase

    def __getnewargs_ex__(self) -> tuple[tuple[object, ...], dict[str, object]]:
        return (self.singular, self.plural, self.number), self.values


class Either(tuple[object, ...]):
    """Alternatives, as the value of a phrase.

    >>> str(Either([12, 18, 24]))
    '12, 18 or 24'
    """

    def __new__(cls, items: Iterable[object]) -> Self:
        return super().__new__(cls, items)

    def __str__(self) -> str:
        *others, last = map(str, self)
        return f"{', '.join(others)} or {last}" if others else last


def N_(template: str) -> str:
    """Marks a template for the catalogues, where it is written before its reader or values are known."""
    return template
