"""Every screen fits a phone.

`SHEETS` names a folder for contact sheets, `SPOKEN` other languages, and `ONLY` the chapters to run.
"""

import os
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

from tests.browser.camera import PHONE_HEIGHT, measure
from tests.browser.gallery import Gallery
from tests.browser.long_lists import LONG_LISTS
from tests.browser.sheets import write_sheets
from tests.browser.worst_cases import WORST_CASES
from tests.languages.tour import CHAPTERS

MAY_SCROLL = {
    "*/* rules": "The rules are read once, from top to bottom.",
    "*/rules": "The same, from More….",
    "*/commands": "A list of all commands is for looking things up.",
}


def may_scroll(screen):
    return any(fnmatchcase(screen.name, pattern) for pattern in MAY_SCROLL)


@pytest.mark.parametrize("locale", os.environ.get("SPOKEN", "en-US de").split())
async def test_no_screen_is_taller_than_a_phone(world, caplog, chromium, locale):
    world.locales = {each.id: locale for each in (world.ann, world.bob, world.cat, world.dan, world.guild)}
    gallery = Gallery(world, caplog)
    every, only = (
        (*CHAPTERS[:-1], *WORST_CASES, *LONG_LISTS, CHAPTERS[-1]),
        os.environ.get("ONLY", "").split(),
    )
    for chapter in (each for each in every if each.__name__ in only or not only):
        gallery.chapter = chapter.__name__
        await chapter(gallery, world, world.ann, world.bob)
        gallery.keep("afterwards")
    folder = os.environ.get("SHEETS")
    await measure(world, gallery.screens, chromium, photograph=bool(folder))

    if folder:
        write_sheets(gallery.screens, Path(folder, locale))
    too_tall = [
        f"{screen.name}, {screen.height} px: {screen.text[:70]!r}"
        for screen in gallery.screens
        if screen.height > PHONE_HEIGHT and not may_scroll(screen)
    ]
    assert len(gallery.screens) > (0 if only else 200)
    assert not too_tall, "\n".join(too_tall)
