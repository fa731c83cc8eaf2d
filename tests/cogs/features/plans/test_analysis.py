"""The analysis board."""

from random import Random

import pytest

from bot import limits
from bot.games.lineoffour import LINE_OF_FOUR
from bot.matches.lines import Walk
from bot.matches.play import Play
from bot.store import tables
from cogs.ui.screen import route
from tests.support.games import reload
from tests.support.remote import Remote


@pytest.fixture
def remote(world):
    return Remote(world)


async def analyse(person, board=None):
    panel = (await person.tap("More…", board)).message
    await person.tap("Analysis board", panel)
    return panel


async def try_moves(person, panel, *moves):
    for move in moves:
        await person.tap(move, panel)


def test_a_whole_game_fits_in_a_control():
    start, rng = Play.dealt(LINE_OF_FOUR, {"variant": "six", "opening": "swap"}, 2, Random(0)), Random(0)
    walk = Walk(start)
    while walk.end.state.outcome is None:
        walk = walk.then(rng.choice(walk.end.state.legal_moves()))
        assert Walk.decoded(start, walk.code()) == walk
    longest = Walk(start, picks=bytes(limits.MOVES_TRIED)).code()
    assert len(route("try-sum", 2**63, 9999, longest, "swap")) <= 100


async def test_try_both_sides_step_back_and_save_through_a_restart(world, remote):
    match = await remote.start(world.ann, world.bob, moves=["4x7"])
    panel = await analyse(world.ann)
    assert panel.private and "Markers on 4 and 7" in panel.alt and "Undo" not in panel.labels
    assert "Nothing here is played" in panel._parts(10)[-1]["content"]
    await try_moves(world.ann, panel, "4x5", "5x6", "6x6")
    assert "Both markers on 6" in panel.alt and "Save as plan" not in panel.labels
    await world.restart()
    await world.ann.tap("Undo", panel)
    assert "Markers on 5 and 6" in panel.alt and (await reload(world, match)).revision == match.revision

    await try_moves(world.ann, panel, "Save as plan", "Analysis board")
    assert "Markers on 4 and 7" in panel.alt and "My plan (1)" in panel.labels
    await world.ann.tap("Close", panel)
    assert panel.controls == [] and (await remote.move(world.bob, match, "4x5")).log[-1] == "5x6"


async def test_it_opens_a_game_swaps_and_says_who_would_win_in_the_readers_style(world, remote):
    match = await world.start("lineoffour", opening="swap", style="emoji")
    await remote.choose(world.cat, style="words")
    panel = await analyse(world.cat)
    await try_moves(world.cat, panel, "1", "1x1", "Swap", "1x9", "1x2", "1x8", "1x3", "1x7", "1x4")
    assert panel.alt is None and "bob would win" in panel.text and "Winning line" in panel.text
    assert (
        panel.labels == ["Undo", "Start over", "Close"]
        and (await reload(world, match)).revision == match.revision
    )


async def test_nothing_is_saved_from_a_position_that_has_gone(world, remote):
    match = await remote.start(world.ann, world.bob, moves=["4x7"])
    panel = await analyse(world.ann)
    await try_moves(world.ann, panel, "4x5", "5x6")
    await remote.move(world.bob, match, "7x7")
    await world.ann.tap("Save as plan", panel)
    assert "moved on" in panel.text and "Both markers on 7" in panel.alt
    assert await world.rows(tables.plans) == []


async def test_a_learner_must_give_each_product_and_is_never_told_it(world, remote):
    await remote.start(world.ann, world.bob, moves=["4x7"])
    await remote.choose(world.bob, style="emoji")
    panel = await analyse(world.bob)
    # Even a board from before they turned to practice asks.
    await remote.choose(world.bob, practice=True)
    form = await world.bob.tap("7x8", panel)
    for wrong in (54, 55):
        assert "56" not in (await world.bob.fill(form, wrong)).text
        form = await world.bob.tap("Try again", panel)
    await world.bob.fill(form, 56)
    assert "8 × 9" in panel.labels and not any("=" in label for label in panel.labels)
    assert "within reach" not in panel.text and "plan" not in panel.text
    assert (await world.match()).log == ("4x7",)
    assert [(row["asked"], row["correct"]) for row in await world.rows(tables.facts)] == [(1, 0)]


async def test_in_the_inbox_a_line_is_saved_and_begun(world, remote):
    match = await remote.start(world.ann, world.bob, moves=["4x7"])
    await remote.choose(world.bob, style="emoji")
    desk = (await world.bob.slash_in_dm("games")).message
    await try_moves(world.bob, desk, "turns", "More…", "Analysis board", "4x5", "5x6", "6x6", "Save as plan")
    await world.bob.tap("Play 4 × 5 now", desk)
    assert "caught up" in desk.text
    assert (await remote.move(world.ann, match, "5x6")).log == ("4x7", "4x5", "5x6", "6x6")


async def test_a_game_with_dice_has_none(world, remote):
    await remote.start(world.ann, world.bob, game="clanlines")
    assert "Analysis board" not in (await world.ann.tap("More…")).message.labels
