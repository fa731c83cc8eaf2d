"""Spells out the people whom a message names. A client can't show a mention that pings nobody."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache

from bot.client import Interaction
from bot.locales.languages import languages
from bot.people.names import Name
from bot.people.person import FORMER_PLAYER
from cogs.ui.place import picked, visit

MENTION = re.compile(r"<@([0-9]+)>")
_MARKUP = re.compile(r"[\\*_~`|\[\]()<>#:/]|^[-+]|(?<=^[0-9])\.|(?<=^[0-9]{2})\.")
_DIRECTION_MARKS = dict.fromkeys([0x061C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_LENGTHS = (32, 20, 12, 6)
"""Discord allows a name 32 characters. A bracket of long ones fits a message only if they are cut."""
_SHORT_LENGTHS = (14, 6)
"""Beside a board, a name leaves room for the rest of a phone's line."""


@lru_cache(maxsize=512)
def as_text(name: str, length: int = _LENGTHS[0]) -> str:
    """Can't format, link, ping, or turn the words around it back to front."""
    plain = " ".join(name.translate(_DIRECTION_MARKS).split()) or "?"
    plain = plain if len(plain) <= length else f"{plain[: length - 1]}…"
    text = _MARKUP.sub(r"\\\g<0>", plain).replace("@", "@\N{ZERO WIDTH SPACE}")
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def mentioned(texts: Sequence[str]) -> set[int]:
    return {int(user) for text in texts for user in MENTION.findall(text)}


def spell_out(
    texts: Sequence[str], names: Mapping[int, str], pinged: Collection[int], limit: int, short: bool = False
) -> list[str]:
    """Someone who is pinged keeps their first mention, and someone with no known name keeps them all."""
    for length in _SHORT_LENGTHS if short else _LENGTHS:
        spelled = _spelled(texts, {user: as_text(name, length) for user, name in names.items()}, set(pinged))
        if sum(map(len, spelled)) <= limit:
            break
    # A name that was cut short ends a sentence with its own dots.
    return [_with_capitals(text).replace("…**.", "…**").replace("….", "…") for text in spelled]


@cache
def _former_player() -> set[str]:
    return {language.look_up(FORMER_PLAYER) for language in languages().values()}


def _with_capitals(text: str) -> str:
    """A former player's name is ordinary words, which need a capital where they start a sentence.

    The text was written earlier, and not always in the language that is being spoken now.
    """
    for name in _former_player():
        if name in text:
            at_a_start = rf"((?:^|[.!?])[^\w,;\n]*){re.escape(name)}"
            text = re.sub(at_a_start, rf"\g<1>{name[0].upper()}{name[1:]}", text, flags=re.MULTILINE)
    return text


def _spelled(texts: Sequence[str], names: Mapping[int, str], to_ping: set[int]) -> list[str]:
    def spell(found: re.Match[str]) -> str:
        user = int(found[1])
        if user in to_ping:
            to_ping.remove(user)
            return found[0]
        return names.get(user, found[0])

    return [MENTION.sub(spell, text) for text in texts]


def heard_in(interaction: Interaction) -> list[Name]:
    """The names of whoever acted, and of those whom they named or picked."""
    heard = []
    for person in (interaction.user, *picked(interaction)):
        heard.append(Name(None, person.id, person.global_name or person.name))
        if interaction.guild_id is not None and not visit(interaction):
            heard.append(Name(interaction.guild_id, person.id, person.display_name))
    return heard
