"""The host's clock runs fast for a few seconds, as at boot, and is then set right."""

import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.matches.model import Ending
from tests.support.games import play_line, reload


async def run_fast(world, leap):
    for step in (leap, 3, -leap):
        world.now += step
        await world.bot.beat()
        await world.tick()


@pytest.mark.parametrize("leap", [HOUR, 365 * DAY])
async def test_old_and_new_matches_keep_their_notices_and_deadlines(world, leap):
    old = await play_line(world, await world.start("lineoffour", clock="1h"), ["4x7", "4x5"])
    invitation = (await world.cat.slash("clanlines challenge")).message
    await run_fast(world, leap)
    assert "Join" in invitation.labels
    world.notices.clear()

    await world.start("lineoffour", world.cat, world.dan, clock="5m")
    await world.wait(2 * MINUTE)
    assert [world.cat.id] in [notice.pings for _, notice in world.notices]
    await world.wait(3 * MINUTE)
    assert (await world.match()).result.reason is Ending.NO_SHOW

    await world.wait(54 * MINUTE)
    assert (await reload(world, old)).result is None
    await world.wait(2 * MINUTE)
    assert (await reload(world, old)).result.reason is Ending.TIME
