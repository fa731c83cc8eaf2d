"""What homework is about: tables, single facts, or each learner's own level."""

import re

from bot.errors import Refusal
from bot.features.classes.model import Homework
from bot.learning.facts import TABLES, Fact, fact_of, topic
from bot.learning.reading import read_tables
from bot.locales import _, ngettext, series, vocabulary
from bot.locales.signs import tight_fact
from bot.locales.typed_words import folded, forms_of

_OWN = re.compile(r"(?:(?:at|each|their|my) )*own(?: levels?| tables?)?")
_FACT = re.compile(r"([0-9]{1,3}) ?(?:[x×*·⋅]|times) ?([0-9]{1,3})(?: ?= ?[0-9]+)?")
_MOST_FACTS_NAMED = 6


def read(text: str) -> tuple[tuple[int, ...], tuple[Fact, ...]]:
    """Its tables, or its facts, or for `own` neither."""
    if _OWN.fullmatch(folded(text).strip()) or folded(text).strip() in forms_of(vocabulary.OWN):
        return (), ()
    try:
        return read_tables(text), ()
    except Refusal as refusal:
        facts = {fact_of(int(a), int(b)) for a, b in _FACT.findall(text.casefold())}
        if not facts and refusal.code != "unreadable-tables":
            raise
    has_strays = re.search("[0-9]", _FACT.sub("", text.casefold()))
    if not facts or has_strays or any(factor not in TABLES for fact in facts for factor in fact):
        raise Refusal(
            _("Give tables like `6, 7 and 8`, or facts up to 12 × 12 like `7x8, 6x9`, or write `own`."),
            code="unreadable-tables",
        )
    return (), tuple(sorted(facts))


def in_words(work: Homework, *, public: bool = False) -> str:
    """A channel is not told which facts, since they may be the ones that a learner missed."""
    if work.tables:
        return topic(work.tables, work.kind)
    if not work.facts:
        return _("Each at their own level")
    if public or len(work.facts) > _MOST_FACTS_NAMED:
        return ngettext("{count} chosen fact", "{count} chosen facts", len(work.facts))
    return series(tight_fact(*each, conceal=True) for each in work.facts)
