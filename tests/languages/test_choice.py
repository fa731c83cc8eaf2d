"""Who is spoken to in which language."""

import asyncio
import gettext
import json
import logging
import re

import pytest
from babel import Locale

from bot import cli
from bot.clock import DAY, HOUR
from bot.locales import ENGLISH, Language, speaking
from bot.locales.signs import times_sign
from bot.matches.actions.finding import ById
from bot.matches.actions.moves import Tapped
from bot.pictures import clanlines, heatmap, lineoffour
from rules import clanlines as clan_rules
from rules import lineoffour as line_rules
from rules.clanlines.parts import DECK
from tests.support import coaching, shortcuts
from tests.support.crawl import Crawl
from tests.support.drills import acting
from tests.support.games import FIRST_PLAYER_WINS
from tests.support.pseudo import PSEUDO


class Tagging(gettext.NullTranslations):
    """English, with the language's code after every sentence."""

    def __init__(self, code):
        super().__init__()
        self._tag = f"‹{code}›"

    def gettext(self, message):
        return message + self._tag if message.endswith((".", "!", "?", "*")) else message

    def ngettext(self, singular, plural, count):
        return self.gettext(super().ngettext(singular, plural, count))


TAGGING = {code: Language(Locale.parse(code, sep="-"), Tagging(code)) for code in ("de", "fr", "es", "pt-BR")}


@pytest.fixture(autouse=True)
def tagging(offer):
    for code, language in TAGGING.items():
        offer(code, language)


@pytest.fixture
def crawl(world, caplog):
    """Ann's Discord is in German, Bob's in French, and the others' in English."""
    world.locales |= {world.ann.id: "de", world.bob.id: "fr"}
    return Crawl(world, caplog)


def spoken(*texts):
    """More than one code if languages are mixed."""
    return "+".join(sorted(set(re.findall("‹(.*?)›", str(texts))))) or "en"


def shown(message):
    return spoken(message.text, message.alt, message.labels)


async def test_a_private_answer_follows_discord_and_other_locales_get_english(world):
    expected = {"de": "de", "es-ES": "es", "pt-BR": "pt-BR", "ja": "en", "en-GB": "en"}
    for locale, code in expected.items():
        world.locales[world.ann.id] = locale
        assert spoken((await world.ann.slash("mydata")).text) == code
        assert spoken((await world.ann.slash("lineoffour resign")).text) == code


async def test_the_setting_comes_before_discord_from_its_own_answer_until_it_is_taken_back(world, crawl):
    await world.ann.slash("settings", notices="off")  # Its warning is a sentence, which gets a tag.
    assert spoken((await world.ann.slash("settings", language="fr")).text) == "fr"
    await world.restart()
    assert spoken((await world.ann.slash("mydata")).text) == "fr"
    assert spoken((await world.ann.slash("settings", language="en")).text) == "en"
    assert spoken((await world.ann.slash("settings", language="auto")).text) == "de"
    assert spoken((await crawl.tap(world.ann, "setting:language", "set:language:es")).text) == "es"


@pytest.mark.parametrize(
    ("chosen", "locale", "code"),
    [("es", "pt-BR", "es"), (None, "pt-BR", "pt-BR"), (None, "ja", "en"), (None, "en-US", "de")],
)
async def test_public_messages_follow_the_server_or_else_whoever_began(world, crawl, chosen, locale, code):
    world.locales[world.guild.id] = locale
    if chosen:
        await world.person("meg", manages=True).slash("server", language=chosen)
    for command, options in {
        "lineoffour challenge": {},
        "tournament": {},
        "class create": {"name": "5b"},
        "class homework": {"tables": "7"},
        "class play": {},
        "clanlines dice": {},
    }.items():
        reply = await crawl.run(world.ann, command, **options)
        assert not reply.private
        for message in reply.messages:
            assert shown(message) == ("de" if message.private else code), command


async def test_a_board_keeps_its_language_whoever_taps_and_whatever_changes(world, crawl):
    ann, bob = world.ann, world.bob
    await world.start("lineoffour")
    await world.person("meg", manages=True).slash("server", language="es")
    await ann.slash("settings", language="en")
    for person, pattern in ((ann, "step"), (ann, "play"), (bob, "play")):
        await crawl.tap(person, pattern)
        assert shown(world.board()) == "de"
    assert spoken((await crawl.tap(bob, "play", refused=True)).text) == "fr"
    await world.restart()
    for command in ("board", "draw", "resign"):
        await bob.slash(f"lineoffour {command}")
        assert shown(world.board()) == "de"


async def test_notices_and_digests_are_in_their_readers_last_known_language_after_a_restart(world, crawl):
    ann, bob = world.ann, world.bob
    await ann.slash("settings", digest="8am")
    await bob.slash("settings", notices="dm")
    match = await world.start("lineoffour", style="emoji")
    await ann.slash("lineoffour move", factors="4x7")
    world.locales[ann.id] = "es-ES"
    await ann.slash("help")
    await world.restart()
    await world.wait(HOUR)
    assert [shown(notice) for _time, notice in world.notices] == ["fr"]

    await world.app.matches.play(acting(world, bob), ById(match.id), Tapped("1x4"))
    await world.restart()
    await world.wait(DAY)
    (digest,) = (each for each in world._all_messages() if "daily digest" in (each.content or ""))
    assert spoken(digest.content) == "es"
    assert "</settings" not in digest.content, "an English name would stand beside a translated option"


async def test_the_last_known_language_is_exported_and_erased_and_looking_leaves_no_trace(world, crawl):
    before = await world.app.database.read(shortcuts.everything)
    for command in ("help", "settings", "games", "mydata"):
        await world.bob.slash(command)
    assert await world.app.database.read(shortcuts.everything) == before

    await world.start("lineoffour", style="emoji")
    await world.bob.slash("mydata")
    exported = await (await crawl.tap(world.bob, "mydata-export")).message.json()
    assert '"locale": "fr"' in json.dumps(exported)
    await crawl.tap(world.bob, "mydata-confirm", "mydata-erase")
    assert await world.app.people.languages.last_known(world.bob.id) is ENGLISH


async def test_exports_logs_and_stored_data_stay_english(world, crawl, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "cogs")
    await world.start("clanlines", style="emoji")
    await crawl.tap(world.bob, "play", refused=True)
    await crawl.run(world.bob, "clanlines resign")
    exports = [await crawl.run(world.ann, "clanlines export")]
    await crawl.run(world.ann, "mydata")
    exports.append(await crawl.tap(world.ann, "mydata-export"))
    assert spoken([await each.message.json() for each in exports]) == "en"
    assert spoken(exports[-1].text) == "de"
    assert caplog.messages and spoken(caplog.messages) == "en"
    assert spoken(await world.app.database.read(shortcuts.everything)) == "en"


async def speaking_in(code, work):
    with speaking(TAGGING[code]):
        return await work


async def test_a_replay_that_two_ask_for_at_once_comes_to_each_in_their_own_language(world):
    match = await coaching.finished_after(world, FIRST_PLAYER_WINS[:2])
    asking = {"de": world.ann, "fr": world.bob}.items()
    replays = await asyncio.gather(
        *(
            speaking_in(code, world.app.coach.replay(acting(world, who), match.id, 10**6))
            for code, who in asking
        )
    )
    assert [spoken(picture.alt) for _match, picture in replays] == ["de", "fr"]


async def test_a_kept_review_and_a_kept_hint_are_worded_afresh_for_each_reader(world, crawl):
    match = await world.start("lineoffour", style="emoji")
    await shortcuts.set_log(world, match, FIRST_PLAYER_WINS[:-1])
    await world.ann.slash("lineoffour move", factors=FIRST_PLAYER_WINS[-1])
    for person, code in ((world.ann, "de"), (world.bob, "fr"), (world.cat, "en")):
        assert shown((await crawl.tap(person, "review")).message) == code

    for game in ("lineoffour", "clanlines"):
        await crawl.run(world.cat, f"{game} computer", first="me", style="emoji")
        for locale in ("de", "fr"):
            world.locales[world.cat.id] = locale
            assert shown((await crawl.tap(world.cat, "hint:*:0")).message) == locale


@pytest.mark.parametrize(
    "draw",
    [
        lambda: lineoffour.draw(line_rules.State().apply(line_rules.Cover.of(4, 7))),
        lambda: clanlines.draw(clan_rules.State.new(4, DECK), ["stag", "thistle", "eagle", "salmon"]),
        lambda: heatmap.draw({}),
    ],
)
def test_a_pictures_signs_follow_the_language_whatever_was_drawn_before(draw):
    english = draw()
    with speaking(PSEUDO):
        assert times_sign() == "·"
        assert draw().data != english.data
    assert draw() == english


async def test_each_kit_is_in_its_askers_language_though_a_worker_process_makes_it(world, crawl):
    kits = []
    for person in (world.ann, world.cat):
        kits.append(await (await crawl.run(person, "print", game="lineoffour")).message.file())
    assert [re.search(rb"/Lang \((\w\w)", kit)[1] for kit in kits] == [b"de", b"en"]


def test_the_command_line_prints_in_a_language_and_names_those_on_offer(tmp_path, capsys):
    kit = tmp_path / "kit.pdf"
    assert cli.main(["print", "lineoffour", "--language", "pt", "--output", str(kit)]) == 0
    assert b"/Lang (pt" in kit.read_bytes()
    assert spoken(capsys.readouterr().out) == "en"
    with pytest.raises(SystemExit):
        cli.main(["print", "lineoffour", "--language", "ja"])
    assert "pt-BR" in capsys.readouterr().err
