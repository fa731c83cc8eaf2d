"""One crawl, in a pseudo-language as long as the longest real one, text for text."""

import ast

from bot.locales.extract import ROOT, called_name, source_files
from bot.locales.languages import languages, own_name
from cogs.ui.fitting import CUT
from tests.languages.tour import CHAPTERS
from tests.support.crawl import LIMITS, Crawl, said
from tests.support.pseudo import longest_of, untranslated

TAKE_TEXT = ("Refusal", "MalformedMove", "AmbiguousMove", "OutOfReach", "Button", "Menu", "Listing", "small")
FOR_THE_HOST = {"store", "doctor"}
SERVERS_T, READERS_T = "ţ", "ť"
NAMES = (
    "ann",
    "bob",
    "cat",
    "dan",
    "meg",
    "UTC",
    "Europe/London",
    *sorted(map(own_name, languages()), reverse=True),
)


async def test_every_text_comes_from_the_catalogue_and_fits_in_every_language(world, offer, caplog):
    real = list(languages().values())
    offer("el", longest_of(real, SERVERS_T))
    offer("cs", longest_of(real, READERS_T))
    world.locales = {each.id: "cs" for each in (world.ann, world.bob, world.cat, world.dan)}
    world.locales[world.guild.id] = "el"
    world.env.backend.get_guild(world.guild.id).preferred_locale = "el"
    crawl = Crawl(world, caplog)
    for chapter in CHAPTERS:
        await chapter(crawl, world, world.ann, world.bob)

    texts = said(world) | {("file", text) for text in crawl.files}
    missed = {text: words for _kind, text in texts if (words := untranslated(text, names=NAMES))}
    assert not missed
    assert crawl.public and not [text for text in crawl.public if READERS_T in text]
    assert crawl.private and not [
        text for text in crawl.private if SERVERS_T in text.replace(own_name("el"), "")
    ]
    assert not [(kind, text) for kind, text in said(world) if len(text) > LIMITS[kind] or is_cut(kind, text)]
    assert {kind for kind, _text in said(world)} == set(LIMITS)
    assert not crawl.unreached(), "add a step to tour.py"


def is_cut(kind, text):
    """The bot cuts what is too long, so that Discord takes it. No real translation should need that."""
    return CUT in text or (text.endswith("…") and len(text) == LIMITS[kind])


def is_plain_text(node):
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return any(isinstance(part, ast.Constant) and untranslated(part.value) for part in parts)


def test_no_refusal_or_label_is_written_in_plain_english():
    """The crawl meets every screen, but not in every state."""
    plain = [
        f"{path.relative_to(ROOT)}:{call.lineno}"
        for path in source_files()
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        and called_name(call) in TAKE_TEXT
        and not FOR_THE_HOST & set(path.relative_to(ROOT).parts)
        and any(map(is_plain_text, call.args[:1]))
    ]
    assert not plain
