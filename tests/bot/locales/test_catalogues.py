"""Every catalogue has every text of the source. `python -m bot.cli.translations` brings them up to date."""

import asyncio
import re
import unicodedata
from functools import cache
from pathlib import Path
from string import Formatter

import font_source_sans_pro
import pytest
from fontTools.ttLib import TTFont

from bot.cli import translations
from bot.locales.languages import FOLDER
from tests.support.pseudo import NAMES

PATHS = sorted(FOLDER.glob("*.po"))
TYPED = "typed"
"""The context of lists of words that people type, which need not match the English in form."""

each_catalogue = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


@cache
def source():
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return by_key(runner.run(translations.template()))


@cache
def catalogue(path):
    return by_key(translations.read(path))


def by_key(messages):
    return {(message.context, message.id): message for message in messages if message.id}


def several(text):
    return (text,) if isinstance(text, str) else tuple(text)


def pairs(path):
    """Each translated form, with the English ones that it may stand for."""
    for (context, english), message in catalogue(path).items():
        if not (context or "").startswith(TYPED):
            yield from ((several(english), form) for form in several(message.string) if form)


def placeholders(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


@each_catalogue
def test_nothing_is_missing_or_out_of_date(path):
    held = catalogue(path)
    assert [key for key in held if key not in source()] == []
    assert [key for key, each in held.items() if each.fuzzy or not all(several(each.string))] == []
    if not translations.is_regional(path):
        assert [key for key in source() if key not in held] == []


@each_catalogue
def test_plurals_have_all_their_forms(path):
    forms = translations.read(path).num_plurals
    counted = [message for message in catalogue(path).values() if message.pluralizable]
    assert [message.id for message in counted if len(message.string) != forms] == []


@each_catalogue
def test_placeholders_are_the_same(path):
    """But a form for one number may spell it out."""
    count = {("count", "", None)}
    assert [
        form
        for english, form in pairs(path)
        if not any(placeholders(form) == placeholders(each) for each in english)
        and not (len(english) > 1 and placeholders(form) | count == placeholders(english[1]) | count)
    ] == []


@each_catalogue
def test_markup_commands_and_the_games_names_are_kept(path):
    def shape(text):
        starts = re.findall(r"^(?:#+|-#|-) ", text, re.MULTILINE)
        commands = sorted(re.findall(r"`(/[\w{}]+)", text))
        return text.count("**") % 2, text.count("`") % 2, starts, commands, [name in text for name in NAMES]

    assert [form for english, form in pairs(path) if shape(form) not in map(shape, english)] == []


@each_catalogue
def test_the_fonts_have_every_letter(path):
    used = {each for english, form in pairs(path) for each in form if each not in "".join(english)}
    letters = {each for each in used if unicodedata.category(each) not in ("So", "Cc", "Mn")}
    for weight in ("Regular", "Bold"):
        has = TTFont(Path(font_source_sans_pro.font_directory, f"SourceSansPro-{weight}.ttf")).getBestCmap()
        assert [each for each in letters if ord(each) not in has] == []
