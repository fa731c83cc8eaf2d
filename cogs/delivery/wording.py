"""Where each kind of news, and each section of the digest, enlists its words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.notices.untold import Story
from bot.people.news import Fact

FactT = TypeVar("FactT", bound=Fact)
SectionT = TypeVar("SectionT")


@dataclass(frozen=True, slots=True)
class Listing:
    """A section of the digest, in words."""

    heading: str
    items: Sequence[str]


NewsText = Callable[[FactT, Any, int | None], str]
"""Is given the fact, its subject's `thing`, and its reader, or None if a group reads it."""
SectionText = Callable[[SectionT, int], Listing]
"""Is given the section and its reader."""

_NEWS: dict[type, NewsText[Any]] = {}
_SECTIONS: dict[type, SectionText[Any]] = {}


def news_text(kind: type[FactT]) -> Callable[[NewsText[FactT]], NewsText[FactT]]:
    def enlist(words: NewsText[FactT]) -> NewsText[FactT]:
        _NEWS[kind] = words
        return words

    return enlist


def section_text(kind: type[SectionT]) -> Callable[[SectionText[SectionT]], SectionText[SectionT]]:
    def enlist(words: SectionText[SectionT]) -> SectionText[SectionT]:
        _SECTIONS[kind] = words
        return words

    return enlist


def story_in_words(story: Story, reader: int | None) -> str:
    return _NEWS[type(story.fact)](story.fact, story.subject.thing, reader)


def section_in_words(section: object, reader: int) -> Listing:
    return _SECTIONS[type(section)](section, reader)
