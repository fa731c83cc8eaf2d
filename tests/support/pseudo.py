"""A made-up language that has no plain letters, so that any text which missed the catalogue stands out.

with speaking(PSEUDO):
    assert untranslated(some_screen()) == []
"""

import gettext
import re
import string

from babel import Locale

from bot.locales import Language

NAMES = ("Line of Four", "Line of Six", "Clan Lines", "Factorline")
"""The same in every language."""

_LETTERS = "áḇçďéφğĥíĵķĺḿñóπчŕśţúνŵχýź"  # The pictures' font has them all.
_DISGUISE = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())
# Code, Discord's mentions and timestamps, and links are not language.
_VERBATIM = r"```.*?```|`[^`]*`|<[@#/t][^>]*>|https?://[^\s)]+"


def disguised(template):
    parts = re.split(rf"(\{{[^}}]*\}}|{_VERBATIM})", template, flags=re.DOTALL)
    parts[::2] = [part.translate(_DISGUISE) for part in parts[::2]]
    return "".join(parts)


class _Catalogue(gettext.NullTranslations):
    def gettext(self, message):
        return disguised(message)

    def pgettext(self, context, message):
        return disguised(message)

    def ngettext(self, singular, plural, count):
        return disguised(super().ngettext(singular, plural, count))


# Babel words lists, dates and durations from the locale, and Greek ones have no plain letters either.
PSEUDO = Language(Locale("el"), _Catalogue())


def untranslated(text, *, names=()):
    """The words of two or more plain letters, but for `NAMES` and these further names."""
    ignored = "|".join([_VERBATIM, *map(re.escape, (*names, *NAMES))])
    return re.findall(r"[A-Za-z]{2,}", re.sub(ignored, " ", text, flags=re.DOTALL))
