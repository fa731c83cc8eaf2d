import re

import pytest

from rules.clanlines.parts import Card
from tests.support.clans import ALL_ON, arrange
from tests.support.games import reload


@pytest.fixture
async def match(world):
    return await world.start("clanlines", dice="own", style="emoji")


async def test_typed_faces_are_converted_and_the_match_is_unrated(world, match):
    await world.ann.slash("clanlines roll", first="high", second="low", faces="3 5")
    assert "high 3 + 6 = **9**, low **5**" in world.board().text and "9 × 5 = 45" in world.board().text
    await world.ann.tap("Row 9, column 5")

    await world.bob.fill(await world.bob.tap("High × high"), "1, 6")
    assert (await reload(world, match)).state.roll == (7, 12)
    await world.bob.slash("clanlines resign")
    assert not (await reload(world, match)).result.rated


async def test_the_prompt_has_the_dice_rolled_before_they_are_tapped(world, match):
    assert re.search(r"Roll two .* Then tap .* type their faces", world.board().text)


async def test_bad_faces_change_nothing(world, match):
    for faces, cause in [
        ({}, "add their `faces`"),
        ({"faces": "8 7"}, "can't show 7"),
        ({"faces": "x"}, "`3 5`"),
    ]:
        assert (await world.ann.slash("clanlines roll", first="high", second="low", **faces)).refuses(cause)
    assert (await world.bob.tap("High × low")).refuses("not your turn")
    assert (await world.ann.fill(await world.ann.tap("Low × low"), "0 2")).refuses("can't show 0")
    assert (await reload(world, match)).log == ()


async def test_nobody_names_their_faces_when_the_bot_rolls(world):
    match = await world.start("clanlines", style="emoji")
    assert (await world.ann.slash("clanlines roll", first="low", second="low", faces="6 6")).refuses("I roll")
    assert (await reload(world, match)).log == ()


async def test_the_multiplier_card_takes_one_typed_face(world):
    match = await arrange(world, ALL_ON, Card.MULTIPLIER, dice="own", style="emoji")
    card = {"name": "multiplier", "die": "high"}
    assert (await world.ann.slash("clanlines card", **card)).refuses("`face`")
    await world.ann.slash("clanlines card", face="2", **card)
    assert "high 2 + 6 = **8**" in world.board().text
    await world.ann.tap("7")
    assert (await reload(world, match)).state.roll == (8, 7)


async def test_dice_for_a_paper_game_need_no_match(world):
    converted = await world.ann.slash("clanlines dice", first="high", second="low", faces="3 5")
    assert not converted.private
    assert "**9 × 5 = 45**" in converted.text and "row 5, column 9" in converted.text

    rolled = await world.ann.slash_in_dm("clanlines dice", first="high", second="low")
    high, low, product = map(int, re.search(r"(\d+) × (\d+) = (\d+)", rolled.text).groups())
    assert 1 <= low <= 6 < high <= 12 and product == high * low
    assert (await world.ann.slash("clanlines dice", faces="13 1")).refuses("can't show 13")
    assert await world.matches() == []
