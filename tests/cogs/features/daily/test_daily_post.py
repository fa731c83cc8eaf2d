import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.features.account.players import PlayerChoices
from bot.store import tables
from tests.support.coaching import actor_of, solve_by_taps, solve_daily


@pytest.fixture
async def manager(world):
    manager = world.person("meg", manages=True)
    await manager.slash("server", puzzle_channel=world.channel)
    return manager


async def skip(world, seconds):
    world.now += seconds
    await world.tick()


async def test_people_solve_it_privately_and_the_post_lists_them_without_spoiling_it(world, manager):
    (post,) = world.messages()
    board = post.alt
    panel = (await world.ann.tap("Solve it", post)).message
    assert panel.private and panel.alt == board
    await solve_by_taps(world, world.ann, panel)
    await solve_daily(world, world.bob, misses=2)
    await world.restart(down=MINUTE)

    (post,) = world.messages()
    assert f"**1 try:** {world.ann.name}" in post.text and "**3 tries:**" in post.text
    assert "streak: **1 day**" in post.text
    assert post.alt == board and "×" not in post.text and not post.pings


async def test_it_leaves_out_those_who_keep_off_the_leaderboard_or_erase_their_data(world, manager):
    await world.app.account.change_settings(actor_of(world, world.cat), PlayerChoices(leaderboard=False))
    for person in (world.ann, world.cat):
        await solve_daily(world, person)
    await skip(world, MINUTE)
    assert str(world.ann.id) in world.board().text and str(world.cat.id) not in world.board().text
    exported = await world.app.account.export(actor_of(world, world.ann), 10**6)
    assert b'"tries": 1' in exported.data

    await world.app.account.erase(actor_of(world, world.ann))
    await skip(world, HOUR)
    assert "try" not in world.board().text
    assert [row["user_id"] for row in await world.rows(tables.puzzle_solvers)] == [world.cat.id]


async def test_seeing_the_answer_keeps_someone_off_the_list(world, manager):
    panel = (await world.ann.tap("Solve it")).message
    await world.ann.tap("Show the answer", panel)
    await world.ann.tap("Show it anyway", panel)
    await solve_daily(world, world.ann)
    await skip(world, MINUTE)
    assert "Be the first" in world.board().text and "streak" not in world.board().text


async def test_the_streak_grows_and_ends_and_posting_pauses_after_an_idle_week(world, manager):
    for person in (world.ann, world.bob):
        await solve_daily(world, person)
        await skip(world, DAY)
    assert "streak: **2 days**" in world.board().text
    await skip(world, DAY)
    assert "streak" not in world.board().text and len(world.messages()) == 4

    await skip(world, 5 * DAY)
    assert len(world.messages()) == 4 and not await world.rows(tables.jobs)
    assert "Paused" in (await manager.slash("server")).text
    assert "Here is today's" in (await world.ann.tap("Solve it")).text
    assert len(world.messages()) == 5


async def test_its_day_begins_at_the_managers_midnight(world):
    manager = world.person("meg", manages=True)
    await manager.slash("settings", time_zone="UTC-5")
    await manager.slash("server", puzzle_channel=world.channel)
    assert "31 December" in world.board().text
    await skip(world, 5 * HOUR)
    assert len(world.messages()) == 2 and "1 January" in world.board().text


async def test_choosing_the_channel_again_posts_no_second_time_and_a_manager_can_stop_it(world, manager):
    panel = (await manager.slash("server", puzzle_channel=world.channel)).message
    await manager.tap("Stop the daily puzzle", panel)
    await skip(world, DAY)
    assert len(world.messages()) == 1 and not await world.rows(tables.puzzle_feeds)


async def test_a_channel_that_it_cannot_post_in_is_refused(world):
    manager = world.person("meg", manages=True)
    await world.deny("send_messages")
    assert (await manager.slash("server", puzzle_channel=world.channel)).refuses("Send Messages")
    await world.deny("attach_files")
    await manager.slash("server", puzzle_channel=world.channel)
    assert world.board().alt is None and "Solve it" in world.board().labels

    await world.deny("send_messages")
    await skip(world, DAY)
    assert len(world.messages()) == 1 and "refused" in (await manager.slash("server")).text
    await world.deny()
    await skip(world, DAY)
    assert len(world.messages()) == 2
