"""Turns words typed in any language on offer into the English that the readers know."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import islice, product
from typing import TypeVar

from babel import Locale

from bot.locales import ENGLISH, Language, current_language
from bot.locales.languages import languages
from bot.locales.vocabulary import CONTEXT, NUMBERS, TypedWord
from rules.typed import bare, tidy

T = TypeVar("T")
Names = Callable[[Locale], Iterable[tuple[str, str]]]
"""Gives names from Babel, each with its English."""

_MOST_RENDERINGS = 32
_WITHOUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_LETTER = r"[^\W\d_]"


def _letter_for_letter(text: str) -> str:
    """Without accents or hyphens, and just as long, so that a match in it has the same place in the text."""
    apart = ((each, unicodedata.normalize("NFD", each)) for each in text.replace("-", " "))
    return "".join(parts[0] if unicodedata.combining(parts[-1]) else each for each, parts in apart)


def folded(text: str) -> str:
    """For comparing what was typed with a label: the same whatever its capitals, accents and hyphens."""
    return _letter_for_letter(bare(text))


def _listed(word: TypedWord, language: Language) -> Iterator[tuple[str, str]]:
    """What people type for it, each with its English."""
    translation = language.look_up(word.english, CONTEXT)
    if translation in (word.english, "-"):
        return
    for number, item in enumerate(translation.split(","), 1):
        for form in item.split("/"):
            yield form, str(number) if word is NUMBERS else word.english


@cache
def forms_of(word: TypedWord) -> frozenset[str]:
    """In every language but English, folded."""
    return frozenset(folded(form) for each in languages().values() for form, _english in _listed(word, each))


@dataclass(frozen=True, slots=True)
class _Glossary:
    pattern: re.Pattern[str]
    meanings: Mapping[str, Sequence[tuple[str, str]]]
    """For each folded word, its spellings with their English."""

    def renderings(self, text: str) -> Iterator[str]:
        pieces: list[Iterable[str]] = []
        done = 0
        for found in self.pattern.finditer(_letter_for_letter(text)):
            start, end = found.span()
            # The Portuguese "é" is more likely "equals" than "and", though either may lack its accent.
            ranked = sorted(self.meanings[found[0]], key=lambda meaning: meaning[0] != text[start:end])
            before, after = " " * text[start - 1 : start].isalnum(), " " * text[end : end + 1].isalnum()
            pieces += [
                [text[done:start]],
                dict.fromkeys(before + english + after for _form, english in ranked),
            ]
            done = end
        for chosen in islice(product(*pieces, [text[done:]]), _MOST_RENDERINGS):
            yield " ".join("".join(chosen).split())


@dataclass(frozen=True, eq=False)
class Topic:
    """The words that one reader knows. Of a typed word's several meanings, the earlier is tried first."""

    words: Sequence[TypedWord | Names]
    skipped: Sequence[TypedWord] = ()
    written_as: Mapping[TypedWord, str] = field(default_factory=dict)
    kept: Sequence[str] = ()
    """English that is a word elsewhere too, such as "am", and is first tried as it stands."""

    def renderings(self, text: str, language: Language) -> Iterator[str]:
        """Each way to put tidied text into English, likeliest first. Unknown words stay as they are."""
        return iter([text]) if language is ENGLISH else _glossary(self, language).renderings(text)

    def readings_in(self, language: Language, text: str, read: Callable[[str], Sequence[T]]) -> Sequence[T]:
        return next(filter(None, map(read, self.renderings(text, language))), ())

    def readings(self, text: str, read: Callable[[str, Language], Sequence[T]]) -> list[T]:
        """What it means in the reader's language, or else in English, or else in any of the others."""

        def found_in(language: Language) -> Sequence[T]:
            return self.readings_in(language, text, lambda english: read(english, language))

        likeliest = dict.fromkeys((current_language(), ENGLISH))
        if found := next(filter(None, map(found_in, likeliest)), ()):
            return list(dict.fromkeys(found))
        others = (each for each in languages().values() if each not in likeliest)
        return list(dict.fromkeys(reading for each in others for reading in found_in(each)))

    def in_english(self, text: str, is_readable: Callable[[str], object]) -> str:
        """For words that no two languages use differently. What can't be read comes back as it was."""
        if is_readable(text):
            return text
        found = self.readings(
            bare(text), lambda english, _language: [english] if is_readable(english) else []
        )
        return found[0] if found else text


def _entries(topic: Topic, language: Language) -> Iterator[tuple[str, str]]:
    yield from ((word, word) for word in topic.kept)
    for word in topic.words:
        if isinstance(word, TypedWord):
            yield from ((form, topic.written_as.get(word, each)) for form, each in _listed(word, language))
        else:
            yield from word(language.locale)
    yield from ((form, "") for word in topic.skipped for form, _english in _listed(word, language))


def _whole(word: str) -> str:
    """A word may touch a number, as in `4mal7`, but no other word."""
    before = r"(?<!\d)" if word[0].isdigit() else f"(?<!{_LETTER})"
    return before + re.escape(word) + (f"(?!{_LETTER})" if word[-1].isalpha() else "")


@lru_cache(maxsize=256)
def _glossary(topic: Topic, language: Language) -> _Glossary:
    meanings: dict[str, list[tuple[str, str]]] = {}
    for form, english in _entries(topic, language):
        # Tidying takes quotes off the ends, where the French "l'" needs its own.
        spelling = tidy(form) + "'" * form.endswith(("'", "’"))
        for each in filter(None, {spelling, spelling.translate(_WITHOUT_UMLAUTS)}):
            meanings.setdefault(_letter_for_letter(each), []).append((each, english.lower()))
    longest_first = sorted(meanings, key=len, reverse=True)
    return _Glossary(re.compile("|".join(map(_whole, longest_first)) or "(?!)"), meanings)


def value_of_label(text: str, offered: Iterable[tuple[str, T]]) -> T | None:
    """Discord sometimes sends a suggestion's label in place of its value."""
    wanted = folded(text)
    return next((value for label, value in offered if folded(label) == wanted), None)
