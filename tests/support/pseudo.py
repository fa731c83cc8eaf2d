"""A made-up language that has no plain letters, so that any text which missed the catalogue stands out.

with speaking(PSEUDO):
    assert untranslated(some_screen()) == []
"""

import gettext
import re
import string
from functools import cache

from babel import Locale

from bot.locales import ENGLISH, Language

NAMES = ("Line of Four", "Line of Six", "Clan Lines", "Factorline")
"""The same in every language."""

_LETTERS = "áḇçďéφğĥíĵķĺḿñóπчŕśţúνŵχýź"  # The pictures' font has them all.
_DISGUISE = str.maketrans(string.ascii_letters + "×÷", _LETTERS + _LETTERS.upper() + "·:")
# Code, Discord's mentions and timestamps, and links are not language.
_VERBATIM = r"```.*?```|`[^`]*`|<[@#/t][^>]*>|https?://[^\s)]+"


def disguised(template):
    parts = re.split(rf"(\{{[^}}]*\}}|{_VERBATIM})", template, flags=re.DOTALL)
    parts[::2] = [part.translate(_DISGUISE) for part in parts[::2]]
    return "".join(parts)


class _Catalogue(gettext.NullTranslations):
    def __init__(self, sources, accent):
        super().__init__()
        self._sources, self._accent = sources, accent

    @cache  # noqa: B019
    def _longest(self, method, *asked):
        text = max((getattr(each, method)(*asked) for each in self._sources), key=len)
        return disguised(text).replace("ţ", self._accent)

    def gettext(self, message):
        return self._longest("gettext", message)

    def pgettext(self, context, message):
        return self._longest("pgettext", context, message)

    def ngettext(self, singular, plural, count):
        return self._longest("ngettext", singular, plural, count)


def longest_of(languages, accent="ţ"):
    """Disguises each text's longest translation. Where this fits, so does each of those languages.

    `accent` is its letter t, by which two pseudo-languages can be told apart.
    """
    # Babel words lists, dates and durations from the locale, and Greek ones have no plain letters either.
    return Language(Locale("el"), _Catalogue([each.catalogue for each in languages], accent))


PSEUDO = longest_of([ENGLISH])


def untranslated(text, *, names=()):
    """English signs, and words of two or more plain letters, but for `NAMES` and these further names."""
    ignored = "|".join([_VERBATIM, *map(re.escape, (*names, *NAMES))])
    return re.findall(r"[A-Za-z]{2,}|[×÷]", re.sub(ignored, " ", text, flags=re.DOTALL))
