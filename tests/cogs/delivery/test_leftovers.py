"""What stands under a board is still true and of use."""

import pytest

from bot.clock import HOUR, MINUTE
from tests.support.games import reload
from tests.support.remote import Remote


async def test_a_notice_keeps_the_board_that_it_links_to_until_both_are_spent(world):
    remote = Remote(world)
    match = await remote.start(world.ann, world.bob, moves=["4x7"])
    await world.wait(3 * MINUTE)
    linked, (_, notice) = world.board(), world.notices[-1]
    second, third = [(await world.ann.slash("lineoffour board")).message for _ in range(2)]
    assert str(linked.id) in notice.text and linked.exists and not second.exists

    await world.bob.tap("4x5", linked)
    assert [each.id for each in world.messages()] == [third.id] and "4 × 5" in third.text
    assert (await reload(world, match)).leftovers == ()


async def test_the_news_of_a_table_goes_once_the_game_has_moved_on(world):
    remote = Remote(world)
    table = await remote.invite(world.ann, game="clanlines")
    for person in (world.bob, world.cat):
        await remote.do(person, "join", table)
    await world.wait(HOUR)
    assert "enough players" in world.messages()[-1].text

    match = await remote.do(world.ann, "start", table)
    await world.wait(HOUR)
    texts = " ".join(each.text for each in world.messages())
    assert "has begun" in texts and "enough players" not in texts

    mover = next(each for each in (world.ann, world.bob, world.cat) if each.id == match.waits_on)
    while match.waits_on == mover.id:
        match = await remote.move(mover, match)
    assert len(world.messages()) == 1


@pytest.mark.parametrize(("clock", "is_told"), [("1m", False), ("3d", True)])
async def test_next_up_never_pushes_a_quick_game_away(world, clock, is_told):
    remote = Remote(world)
    await remote.start(world.ann, world.cat, channel=world.guild.create_text_channel("hall"))
    await remote.start(world.bob, world.ann, moves=["4x7"], clock=clock)
    assert ("Next up" in (await world.ann.tap("4x5")).text) == is_told
