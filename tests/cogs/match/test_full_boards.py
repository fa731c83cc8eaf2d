"""What a board keeps when a phone has no room for all of it. `tests/browser` measures the heights."""

from bot.matches.actions.agreements import DRAW
from tests.support.clans import ALL_ON, arrange
from tests.support.games import play_line
from tests.support.remote import Remote

LONG = "Wilma Featherstonehaugh-Oyelaran"


async def test_the_terms_are_told_until_both_have_moved_and_then_under_more(world):
    match = await world.start("lineoffour", board="scrambled")
    assert "scrambled board" in world.board().text
    await play_line(world, match, ["4x7", "4x5"])
    assert "scrambled board" not in world.board().text
    more = (await world.cat.tap("More…")).text
    assert "scrambled board" in more and "Black: ann" in more and "White: bob" in more


async def test_advice_makes_way_for_offers_but_the_turn_the_last_move_and_the_deadline_stay(world):
    match = await play_line(world, await world.start("lineoffour"), ["4x7", "4x5"])
    assert "Keep 4 or 5" in world.board().text
    await Remote(world).do(world.bob, "propose", match, DRAW)
    await world.ann.slash("settings", away_until="5 days")
    text = world.board().text
    assert "Keep 4 or 5" not in text and "bob offered a draw" in text and "paused" in text
    assert "⚪ bob played **4 × 5 = 20**" in text and "🌚 **ann, your turn.**" in text and "Move by" in text


async def test_what_a_full_board_leaves_out_is_under_more(world):
    await arrange(world, [*ALL_ON, "roll:high:low:9x4"], rounds=12)
    assert "7 rounds left" in world.board().text and "Longest row" not in world.board().text
    more = (await world.ann.tap("More…")).text.replace("\xa0", " ")
    assert "Longest row" in more and "put E on row 11, column 6" in more


async def test_a_board_in_words_leaves_nothing_out_and_cuts_no_name(world):
    wilma = world.person("wilma", nick=LONG)
    await arrange(world, [*ALL_ON, "roll:high:low:9x4"], people=(wilma, world.bob), rounds=12, style="words")
    text = world.board().text
    assert f"{LONG}, your turn" in text and "Longest row" in text and "your own piece" in text
