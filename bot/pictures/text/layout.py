"""Laying text out for a phone."""

from collections.abc import Collection, Iterable

from bot.locales import _, pgettext, series

TAKEABLE = "🎯"
WINNING = "⭐"
_ALT_TEXT_CHARACTERS = 1024


def key_to(signs: Collection[str], within_reach: str) -> list[str]:
    """What those of a grid's signs mean that are not pieces."""
    meanings = {within_reach: _("within reach"), TAKEABLE: _("can take"), WINNING: _("the winning line")}
    return [f"{sign} {meaning}" for sign, meaning in meanings.items() if sign in signs]


def keycap(digit: int) -> str:
    return f"{digit}\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}"


def alt_text(sentences: Iterable[str]) -> str:
    """As many of these, the most important first, as Discord takes."""
    text = ""
    for sentence in sentences:
        longer = f"{text} {sentence}".lstrip()
        if len(longer) > _ALT_TEXT_CHARACTERS:
            break
        text = longer
    return text


def listed(items: Iterable[object]) -> str:
    return series(items) or pgettext("an empty list", "none")


def counted(count: int, noun: str) -> str:
    """English only, and here for outside callers. Text for players uses `ngettext`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
