"""Laying text out for a phone."""

from collections.abc import Iterable

from bot.locales import pgettext, series

_ALT_TEXT_CHARACTERS = 1024


def code_block(lines: Iterable[str]) -> str:
    return "\n".join(["```", *(line.rstrip() for line in lines), "```"])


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
