"""Evens out what keyboards do to words, and knows the words for "off"."""

import re
import unicodedata

from bot.locales import _, vocabulary
from bot.locales.typed_words import folded, forms_of
from rules.typed import tidy

OFF = ("off", "none", "no", "never", "clear", "back", "i'm back", "now", "0")

_LONGEST_TEXT = 120
_OFF = re.compile(
    r"(?:(?:turn|switch) (?:it |them )?)?off|disabled?|cancel|remove|delete|reset|unset|stop|false|nope"
    r"|nothing|n/a|no,? thanks|no quiet hours|no digest|not away(?: any ?more)?"
    r"|(?:(?:i'?m|i am) )?(?:back|here|home)(?: now| again| today| already)?"
)
_MARKS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−~〜→", "-") | dict.fromkeys("‘’‚ʼ´`", "'") | dict.fromkeys('“”„«»"*', " ")
)
# These letters have no accent that Unicode could take off.
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})

_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_DIGITS = (
    {word: str(number) for number, word in enumerate(f"{_UNITS} {_TEENS} twenty".split(), 1)}
    | {word: f"{number}th" for number, word in enumerate(_ORDINALS.split(), 1)}
    | {"thirty": "30", "thirtieth": "30th", "forty": "40", "fifty": "50"}
)
_NUMBER_WORD = re.compile(
    rf"\b(?:(twenty|thirty|forty|fifty)[ -](?=(?:{'|'.join(_UNITS.split() + _ORDINALS.split()[:9])})\b))?"
    rf"({'|'.join(_DIGITS)})\b"
)


def plain(text: str) -> str:
    """Lower case, one kind of dash and apostrophe, and no accents, emoji or closing punctuation.

    Text too long to be a time or a place comes back empty, as cutting it short could change its meaning.
    """
    if len(text.strip()) > _LONGEST_TEXT:
        return ""
    apart = unicodedata.normalize("NFD", tidy(text.translate(_MARKS))).translate(_LETTERS)
    bare = "".join(each for each in apart if unicodedata.category(each) not in ("Mn", "So", "Sk"))
    return " ".join(bare.split()).strip(" .,;!?¡¿'。")


def in_digits(text: str) -> str:
    """`twenty-one days` as `21 days`, and `fifth` as `5th`."""
    return _NUMBER_WORD.sub(lambda found: _DIGITS.get(found[1], "")[:1] + _DIGITS[found[2]], text)


def back_label() -> str:
    return _("I'm back")


def is_off(text: str) -> bool:
    wanted = plain(text)
    if wanted in OFF or _OFF.fullmatch(wanted):
        return True
    elsewhere = {*forms_of(vocabulary.OFF), *forms_of(vocabulary.BACK), folded(plain(back_label()))}
    return folded(wanted) in elsewhere
