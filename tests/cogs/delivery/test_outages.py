"""Minutes of trouble with Discord or the database cost minutes, and never the work itself."""

from contextlib import contextmanager

import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.errors import Unavailable
from bot.matches.model import Ending, Status
from bot.store import tables
from tests.support.classes import found_class
from tests.support.games import play_line, reload
from tests.support.remote import Remote, dms, pings
from tests.support.shortcuts import history

BOTH_MOVED = ["4x7", "4x5"]


def fail_everything(world):
    world.forget_tokens()
    world.env.inject_error("*", "/channels/*", status=503, times=None)


@contextmanager
def locked_database(world):
    async def refuse(*_arguments, **_options):
        raise Unavailable

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(world.app.database, "write", refuse)
        patch.setattr(world, "ticks", False)
        yield


async def test_a_first_notice_comes_within_a_minute_of_discords_return(world):
    await Remote(world).start(world.ann, world.bob, moves=BOTH_MOVED)
    fail_everything(world)
    await world.wait(20 * MINUTE)
    world.mend()
    await world.wait(MINUTE)
    assert len(pings(world, world.ann)) == 1


async def test_a_game_is_played_in_the_channel_until_its_thread_can_open(world):
    world.env.inject_error("POST", "/channels/*/threads", status=503, times=None)
    match = await play_line(world, await world.start("lineoffour", thread=True), BOTH_MOVED)
    await world.wait(5 * MINUTE)
    assert "slow to open a thread" in world.board().text and pings(world, world.ann)

    world.mend()
    await world.wait(MINUTE)
    match = await reload(world, match)
    assert match.parent == world.channel.id and f"<#{match.channel}>" in world.board().text
    assert "4 × 6 = 24" in (await world.ann.tap("4×6=24", world.board_of(match))).text


@pytest.mark.parametrize("is_told", [True, False])
async def test_a_locked_thread_is_left_though_the_bot_is_never_refused_there(world, is_told):
    match = await play_line(world, await world.start("lineoffour", clock="1h", thread=True), BOTH_MOVED)
    world.lock_thread(match.channel, quietly=not is_told)
    await world.wait(MINUTE if is_told else HOUR)
    match = await reload(world, match)
    assert match.status is Status.ACTIVE and match.channel == world.channel.id
    assert "4 × 6 = 24" in (await world.ann.tap("4×6=24", world.board_of(match))).text


@pytest.mark.parametrize(("code", "blamed"), [(40004, False), (20026, False), (40003, False), (50278, True)])
async def test_refused_dms_are_tried_again_and_only_their_own_refusals_count_against_a_user(
    world, code, blamed
):
    remote, ann = Remote(world), world.ann
    await remote.choose(ann, digest="8am")
    await remote.start(ann, world.bob, moves=BOTH_MOVED, clock="7d")
    world.env.inject_error("POST", f"/channels/{ann.user.dm_channel.id}/messages", status=403, code=code)
    await world.wait(9 * HOUR)
    assert ("refused my last DM" in (await ann.slash("settings")).text) == blamed
    assert len(dms(world, ann)) == (0 if blamed else 1)

    await world.wait(DAY)
    assert len(dms(world, ann)) == (1 if blamed else 2)
    assert "refused" not in (await ann.slash("settings")).text


async def test_a_dm_channel_is_opened_once_and_outlives_a_restart(world):
    remote = Remote(world)
    await remote.choose(world.ann, notices="dm")
    await remote.start(world.ann, world.bob, moves=BOTH_MOVED)
    await world.wait(HOUR)
    await world.restart()
    await world.wait(2 * DAY)
    assert len(pings(world, world.ann)) == 2
    assert sum(request.path == "/users/@me/channels" for request in world.env.http_requests) == 1


async def test_an_invitation_and_a_digest_have_text_for_a_locked_phone(world):
    await Remote(world).choose(world.bob, digest="8am")
    invitation = (await world.ann.slash("lineoffour challenge", opponent=world.bob)).message
    for word in (world.bob.mention, world.ann.name, "Line of Four", "<t:"):
        assert word in invitation.raw.content
    await world.wait(9 * HOUR)
    (digest,) = dms(world, world.bob)
    assert "Line of Four" in digest.raw.content and world.ann.name in digest.raw.content


async def test_a_form_outlasts_the_notices_of_a_quick_game(world):
    await world.start("lineoffour", clock="1m", practice=True)
    await world.ann.slash("lineoffour move", factors="4x7=28")
    form = await world.bob.tap("4x5")
    await world.wait(40)
    assert len(world.notices) == 2
    assert "4 × 5 = 20" in (await world.bob.fill(form, 20)).text


async def test_a_return_to_a_server_counts_though_the_database_was_locked(world):
    match = await Remote(world).start(world.ann, world.bob, moves=BOTH_MOVED, clock="off")
    await world.remove_bot(world.guild)
    await world.wait(DAY)
    with locked_database(world):
        await world.add_bot(world.guild)
        with pytest.raises(Unavailable):
            await world.app.scheduler.tick()
    await world.wait(5 * MINUTE)
    assert pings(world, world.ann)
    await world.wait(31 * DAY)
    assert (await reload(world, match)).status is Status.ACTIVE


async def test_a_server_is_not_erased_before_discord_is_asked_again(world):
    match = await Remote(world).start(world.ann, world.bob, moves=BOTH_MOVED, clock="off")
    await world.remove_bot(world.guild)
    await world.wait(29.5 * DAY)
    world.mend()
    await world.wait(2 * DAY)
    assert (await reload(world, match)).status is Status.ACTIVE


async def test_a_channels_deletion_counts_though_the_database_was_locked(world):
    match = await world.start("lineoffour", clock="off")
    with locked_database(world):
        world.env.backend.delete_channel(match.channel)
        await world.env.settle()
    await world.tick()
    assert (await reload(world, match)).result.reason is Ending.CHANNEL_GONE


@pytest.mark.parametrize("is_told", [True, False])
async def test_a_sign_up_is_called_off_with_its_channel(world, is_told):
    hall = world.guild.create_text_channel("hall")
    await world.ann.slash("tournament", hall, game="lineoffour")
    if is_told:
        world.env.backend.delete_channel(hall.id)
    else:
        world.env.inject_error("*", f"/channels/{hall.id}/*", status=404, code=10003, times=None)
    await world.wait(1 if is_told else DAY + MINUTE)
    assert [row for row in await world.rows(tables.tournaments) if '"finished"' not in row["body"]] == []


async def test_an_erasure_changes_only_the_name_in_old_games(world):
    await history(world, (world.ann, world.bob))
    (old,) = await world.matches()
    await world.wait(365 * DAY)
    await world.app.account.erase(Remote(world).actor(world.bob))
    before = [each.id for each in world.messages()]
    await world.restart(down=5)
    assert (await reload(world, old)).updated == old.updated
    assert [each.id for each in world.messages()] == before


async def test_a_roll_call_that_lapses_in_an_outage_gives_up_its_place(world):
    await found_class(world, world.ann, [world.bob])
    await world.ann.slash("class play")
    await world.wait(DAY - MINUTE)
    fail_everything(world)
    await world.wait(20 * MINUTE)
    world.mend()
    await world.wait(MINUTE)
    assert "called off" in world.board().text and not await world.rows(tables.class_games)
