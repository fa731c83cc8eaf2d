"""The last resort for text that a translation has made too long: Discord would refuse the whole message."""

from collections.abc import Sequence

BUTTON, OPTION, PLACEHOLDER, ALT_TEXT = 80, 100, 150, 1024
FORM_LABEL, FORM_PLACEHOLDER = 45, 100
CUT = "\n[…]"


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def within(texts: Sequence[str], room: int) -> list[str]:
    """The longest text loses its last lines. They go whole, so that no link or mention is cut in two."""
    kept = list(texts)
    while kept and (excess := sum(map(len, kept)) - room) > 0:
        longest = max(kept, key=len)
        if len(longest) <= 1:
            break
        head, has_lines, _last = longest.removesuffix(CUT).rpartition("\n")
        shorter = head + CUT if has_lines else clipped(longest, max(len(longest) - excess, 1))
        kept[kept.index(longest)] = shorter
    return kept
