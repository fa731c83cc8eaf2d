"""Makes the commands that a message names, like `/games`, into ones that can be tapped."""

import re
from collections.abc import Mapping, Sequence

_NAMED = re.compile(r"(?<![`\\])`/([\w-]+(?: [^`\n]+)?)`(?!`)")
_CODE_BLOCK = "```"


def tappable(texts: Sequence[str], ids: Mapping[str, int], limit: int) -> list[str]:
    """`ids` has each command that can be run, by its full name. It changes nothing rather than overflow."""

    def mention(named: re.Match[str]) -> str:
        words = named[1].split(" ")
        for length in (3, 2, 1):
            name, rest = " ".join(words[:length]), " ".join(words[length:])
            if name in ids:
                return f"</{name}:{ids[name]}>" + (f" `{rest}`" if rest else "")
        return named[0]

    changed = [text if _CODE_BLOCK in text else _NAMED.sub(mention, text) for text in texts]
    return changed if sum(map(len, changed)) <= limit else list(texts)
