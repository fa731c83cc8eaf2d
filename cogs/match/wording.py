"""Where each kind of news, and each section of the digest, enlists its words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.notices.untold import Story
from bot.people.news import News
from cogs.ui.screen import Button
from cogs.ui.words import event_note

NewsT = TypeVar("NewsT", bound=News)
SectionT = TypeVar("SectionT")


@dataclass(frozen=True, slots=True)
class Listing:
    """A section of the digest, in words."""

    heading: str
    items: Sequence[str]
    button: Button | None = None


NewsText = Callable[[NewsT, Any, int | None], str]
"""Is given the piece, its subject's `thing`, and its reader, or None if a group reads it."""
SectionText = Callable[[SectionT, int], Listing]
"""Is given the section and its reader."""

_NEWS: dict[type, NewsText[Any]] = {}
_BUTTONS: dict[type, Callable[[], Button]] = {}
_SECTIONS: dict[type, SectionText[Any]] = {}


def news_text(
    kind: type[NewsT], button: Callable[[], Button] | None = None
) -> Callable[[NewsText[NewsT]], NewsText[NewsT]]:
    def enlist(words: NewsText[NewsT]) -> NewsText[NewsT]:
        _NEWS[kind] = words
        if button:
            _BUTTONS[kind] = button
        return words

    return enlist


def section_text(kind: type[SectionT]) -> Callable[[SectionText[SectionT]], SectionText[SectionT]]:
    def enlist(words: SectionText[SectionT]) -> SectionText[SectionT]:
        _SECTIONS[kind] = words
        return words

    return enlist


def story_in_words(story: Story, reader: int | None) -> str:
    text = _NEWS[type(story.piece)](story.piece, story.subject.thing, reader)
    return " ".join(filter(None, (text, event_note(story.subject.event))))


def section_in_words(section: object, reader: int) -> Listing:
    return _SECTIONS[type(section)](section, reader)


def buttons_for(stories: Sequence[Story]) -> list[Button]:
    makers = (_BUTTONS.get(type(story.piece)) for story in stories)
    return [make() for make in dict.fromkeys(makers) if make]
