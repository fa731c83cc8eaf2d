"""Finds the emoji that a button or a menu can have."""

import ast
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

_PACKAGES = ("bot", "cogs", "rules")
_SIGN = r"[^\x00-\x7f\ufe0f][\ufe0f\U0001f3fb-\U0001f3ff]?"
_SEQUENCE = re.compile(rf"[0-9#*]\ufe0f\u20e3|[\U0001f1e6-\U0001f1ff]{{2}}|{_SIGN}(?:\u200d{_SIGN})*")


def every_emoji() -> list[str]:
    """All in the source, since they reach controls through tables and helpers that no search could follow."""
    root = Path(__file__).parents[2]
    paths = (path for package in _PACKAGES for path in (root / package).rglob("*.py"))
    return sorted({emoji for path in paths for emoji in emoji_in(path.read_text(encoding="utf-8"))})


def emoji_in(source: str) -> Iterator[str]:
    if source.isascii() and not re.search(r"\\[NuU]|emoji=", source):
        return
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.keyword(arg="emoji", value=ast.Constant(value=str(given))):
                # Even if it is no emoji, which is just what Discord would refuse.
                yield given
            case ast.Constant(value=str(text)):
                yield from filter(_is_emoji, _SEQUENCE.findall(text))


def _is_emoji(sign: str) -> bool:
    """A symbol that is drawn as a picture is wide, or else is followed by a mark that asks for that."""
    return len(sign) > 1 or (unicodedata.category(sign), unicodedata.east_asian_width(sign)) == ("So", "W")
