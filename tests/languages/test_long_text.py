"""Messages at their fullest, in a language far longer than English."""

import gettext

import pytest
from babel import Locale

from bot.features.tournaments.entries import REDRAW_DELAY
from bot.locales import Language
from bot.people.names import Name
from cogs.ui.fitting import CUT, within
from cogs.ui.screen import Button, Menu, Screen, render
from tests.support.classes import enrol, found_class, set_homework
from tests.support.crawl import LIMITS, Crawl, said
from tests.support.cups import Cup
from tests.support.drills import acting


class Wordy(gettext.NullTranslations):
    def gettext(self, message):
        return message + "~" * (len(message) // 2)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, count):
        return self.gettext(super().ngettext(singular, plural, count))


@pytest.fixture
def crawl(world, offer, caplog):
    offer("de", Language(Locale("de"), Wordy()))
    world.locales[world.ann.id] = "de"
    yield Crawl(world, caplog)
    assert not [(kind, text) for kind, text in said(world) if len(text) > LIMITS[kind]]


def long_name(user):
    return f"{user}_".ljust(32, "*")


@pytest.mark.parametrize("form", ["knockout", "round-robin"])
async def test_a_tournament_of_32_with_long_names_shows_everyone(world, crawl, form):
    cup = await Cup.open(world, world.ann, [], start=False, format=form)
    identity, players = (await cup.stored()).id, range(10**18, 10**18 + 32)
    for user in players:
        await world.app.tournaments.join(acting(world, user), identity)
    await world.app.names.keep([Name(world.guild.id, user, long_name(user)) for user in players])
    await crawl.tap(world.ann, "cup-start")
    await world.wait(REDRAW_DELAY)
    assert CUT not in cup.message.text
    assert cup.message.text.count("⏳") == 16 if form == "knockout" else "**32.**" in cup.message.text


async def test_a_class_of_200_with_long_names_fits(world, crawl):
    class_id = await found_class(world, world.ann, name="W" * 40)
    for user in range(10**18, 10**18 + 200):
        await enrol(world, class_id, user, long_name(user))
    await set_homework(world, world.ann)
    for command in ("class members", "class marks"):
        assert CUT not in (await crawl.run(world.ann, command)).text
    assert CUT not in (await crawl.tap(world.ann, "marks-homework")).text


async def test_the_rules_and_the_help_fit_whole(world, crawl):
    for command in ("lineoffour rules", "clanlines rules", "settings", "help"):
        assert CUT not in (await crawl.run(world.ann, command)).text
    assert CUT not in (await crawl.tap(world.ann, "commands")).text


def test_a_message_that_is_too_long_loses_whole_lines_of_its_longest_part():
    texts = ["Title", "one\ntwo\n[three](https://example.org)", "Foot"]
    assert within(texts, 100) == texts
    assert within(texts, 30) == ["Title", "one\ntwo" + CUT, "Foot"]
    assert within(["x" * 50], 10) == ["x" * 9 + "…"]


async def test_labels_that_are_too_long_are_cut():
    button = Button("x" * 200, "fl:door")
    view, _files = render(Screen([[button], Menu("y" * 200, [button])]))
    buttons, menus = (row["components"] for row in view.to_components()[0]["components"])
    texts = buttons[0]["label"], menus[0]["options"][0]["label"], menus[0]["placeholder"]
    assert [len(text) for text in texts] == [80, 100, 150]
