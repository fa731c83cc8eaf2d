import pytest

from bot.client import translator
from bot.locales import typed_words
from bot.locales.languages import code_for, languages


def _forget_the_languages():
    for cached in (code_for, translator._spoken_in, typed_words.forms_of, typed_words._glossary):
        cached.cache_clear()


@pytest.fixture
def offer(monkeypatch):
    """Puts a language on offer under a code, in place of any real one."""

    def offer(code, language):
        monkeypatch.setitem(languages(), code, language)
        _forget_the_languages()

    yield offer
    _forget_the_languages()
