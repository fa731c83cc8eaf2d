"""Where the bot may manage messages, what is spent together goes by one request."""

import pytest

from bot.clock import DAY, HOUR, MINUTE
from cogs.delivery import sweeper


@pytest.fixture(autouse=True)
def short_gathering(monkeypatch):
    monkeypatch.setattr(sweeper, "GATHER_SECONDS", 0.01)


async def waiting_for_bob(world, seconds, **terms):
    await world.start("lineoffour", style="emoji", **terms)
    await world.ann.slash("lineoffour move", factors="4x7")
    await world.wait(seconds)


def deletions(world):
    """With the bot's token. Of each, the end of its path: a message's id, or `bulk-delete`."""
    asked = [each for each in world.env.http_requests if each.path.startswith("/channels/")]
    ends = [(each.method, each.path.rpartition("/")[2]) for each in asked]
    return [end for method, end in ends if method == "DELETE" or end == "bulk-delete"]


@pytest.mark.parametrize(("may_manage", "requests"), [(False, 2), (True, 1)])
async def test_a_typed_move_clears_away_the_notice_and_the_old_board(world, may_manage, requests):
    if may_manage:
        await world.let_manage_messages()
    await waiting_for_bob(world, HOUR)
    board = (await world.bob.slash("lineoffour move", factors="4x5")).message
    assert [each.id for each in world.messages()] == [board.id]
    assert len(deletions(world)) == requests


@pytest.mark.parametrize(("may_manage", "pings", "requests"), [(False, 1, 3), (True, 2, 2)])
async def test_only_one_earlier_notice_waits_to_go_with_the_latest(world, may_manage, pings, requests):
    if may_manage:
        await world.let_manage_messages()
    await waiting_for_bob(world, 3 * DAY - HOUR)
    assert len(world.notices) == 3 and len(world.messages()) == 1 + pings
    assert world.messages()[-1].id == world.notices[-1][1].id
    await world.bob.tap("4x5")
    assert len(world.messages()) == 1 and len(deletions(world)) == requests


async def test_a_message_that_is_too_old_for_it_goes_alone(world):
    await world.let_manage_messages()
    await waiting_for_bob(world, 13 * DAY + HOUR, clock="off")
    await world.bob.tap("4x5")
    assert len(world.messages()) == 1 and "bulk-delete" not in deletions(world)


async def test_after_a_refusal_each_goes_alone_and_it_is_not_tried_again_that_day(world):
    await world.let_manage_messages()
    world.env.inject_error("POST", "*/bulk-delete", status=403, code=60003, times=None)
    await waiting_for_bob(world, HOUR)
    for person, factors in ((world.bob, "4x5"), (world.ann, "5x6")):
        await person.slash("lineoffour move", factors=factors)
        assert len(world.messages()) == 1
        await world.wait(20 * MINUTE)
    assert deletions(world).count("bulk-delete") == 1


async def test_a_failure_that_may_pass_is_tried_again(world):
    await world.let_manage_messages()
    world.env.inject_error("POST", "*/bulk-delete", status=503, times=1)
    await waiting_for_bob(world, HOUR)
    await world.bob.slash("lineoffour move", factors="4x5")
    await world.wait(MINUTE)
    assert len(world.messages()) == 1
