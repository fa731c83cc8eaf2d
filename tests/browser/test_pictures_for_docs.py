"""The pictures in the docs are photographs of real screens. `PICTURES` names the folder to write them to."""

import os
from copy import deepcopy
from pathlib import Path
from random import Random

from PIL import Image

from bot.clock import MINUTE
from bot.features.tournaments.entries import REDRAW_DELAY
from tests.browser.camera import PHONE_HEIGHT, PHONE_WIDTH, measure
from tests.browser.gallery import Screen
from tests.support import clans, classes, drills, shortcuts
from tests.support.cups import Cup
from tests.support.games import play_line, reload

IN_THE_DOCS = Path(__file__).parents[2] / "docs" / "images"
LINE_OF_FOUR = ("3x6", "2x3", "3x9", "1x9", "9x9", "7x9", "7x7", "5x7", "2x5", "2x7", "2x2", "2x8")
CLAN_LINES = [
    *clans.bring_on([(9, 7), (9, 8), (4, 10), (9, 9), (2, 2)], [(3, 3), (4, 4), (11, 2), (5, 5), (7, 12)])[
        :16
    ],
    "roll:high:high:10x9",
]
_MARGIN = 12
_AVATARS = 72
"""The width of their column, which is cut off."""


async def boards(world, ann, bob):
    match = await shortcuts.set_log(world, await world.start("lineoffour"), LINE_OF_FOUR[:-1])
    match = await play_line(world, match, LINE_OF_FOUR[-1:])
    yield "line-of-four", world.board()
    await clans.arrange(world, CLAN_LINES, people=(ann, world.cat))
    yield "clan-lines", world.board()
    door = (await ann.slash("play")).message
    yield "play", door
    yield "turns", (await ann.tap("turns", door)).message
    await play_line(world, match, ("1x8", "3x8"))
    yield "lesson", (await ann.tap("Review", world.board_of(await reload(world, match)))).message


async def learning(world, ann, bob):
    form = await bob.slash("practice", tables="7")
    panel = (await drills.send(bob, form, 0, 0, 7)).message
    await drills.send(bob, await bob.tap(panel.labels[0], panel))
    assert panel.alt, "the missed fact has a picture"
    yield "miss", panel
    learners = [bob, world.cat, world.dan, world.person("eve"), world.person("fay")]
    await classes.found_class(world, ann, learners)
    for tables in ("6", "7"):
        work, rng = await classes.set_homework(world, ann, tables), Random(1)
        for learner, skill in zip(learners, (0.95, 0.85, 0.5, 0.75), strict=False):
            await classes.do_homework(
                world, learner, work, lambda fact, s=skill, r=rng: r.random() < s, seconds=4
            )
    yield "marks", (await ann.slash("class marks")).messages[-1]


async def tournament(world, ann, bob):
    await world.wait(5 * MINUTE)
    cup = await Cup.open(
        world, ann, [ann, bob, world.cat, world.dan], format="round-robin", name="Spring Cup"
    )
    for seat in (1, 0, 1, 1):
        await cup.resign((await cup.in_play())[0], seat)
        await world.wait(REDRAW_DELAY)
    yield "standings", cup.message


def _framed(photograph):
    """With an even margin, and few enough colours for a small file."""
    screen = photograph.convert("RGB").crop((_AVATARS, 0, PHONE_WIDTH - 16, photograph.height))
    size = (screen.width + 2 * _MARGIN, screen.height + 2 * _MARGIN)
    framed = Image.new("RGB", size, photograph.getpixel((PHONE_WIDTH - 4, 0))[:3])
    framed.paste(screen, (_MARGIN, _MARGIN))
    return framed.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


async def test_every_picture_in_the_docs_can_be_made_again(world, chromium):
    screens = [
        Screen(name, deepcopy(shown.raw), shown.text)
        for scenes in (boards, learning, tournament)
        async for name, shown in scenes(world, world.ann, world.bob)
    ]
    folder = os.environ.get("PICTURES")
    await measure(world, screens, chromium, photograph=bool(folder))
    for screen in screens if folder else ():
        _framed(screen.picture).save(Path(folder, f"{screen.name}.png"), optimize=True)

    assert {screen.name for screen in screens} == {each.stem for each in IN_THE_DOCS.glob("*.png")}
    assert max(screen.height for screen in screens) <= PHONE_HEIGHT
