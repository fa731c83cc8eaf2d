"""Laying text out for a phone."""

from collections.abc import Iterable

from bot.locales import pgettext, series


def code_block(lines: Iterable[str]) -> str:
    return "\n".join(["```", *(line.rstrip() for line in lines), "```"])


def listed(items: Iterable[object]) -> str:
    return series(items) or pgettext("an empty list", "none")


def counted(count: int, noun: str) -> str:
    """English only, and here for outside callers. Text for players uses `ngettext`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
