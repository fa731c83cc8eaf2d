"""How often invitations may ping someone, and blocks."""

import pytest
from simcord.results import ResponseMessage

from bot import limits
from bot.clock import DAY, HOUR, MINUTE
from bot.errors import Refusal
from bot.games.lineoffour.options import LineOptions
from bot.matches.actions.challenges import Terms
from bot.matches.model import Ending, Seat, Status
from bot.people.actor import Actor, Venue, Visit
from bot.store import tables
from tests.support import shortcuts

ENOUGH = "enough for one day"


def pings_of(world, person):
    """Whatever has been sent to ping them, even if it was edited or deleted since."""
    sent = (request.json or {} for request in world.env.http_requests)
    bodies = (body.get("data", body) for body in sent if isinstance(body, dict))
    return sum(
        str(person.id) in map(str, body.get("allowed_mentions", {}).get("users", ())) for body in bodies
    )


async def invite(host, guest, **options):
    return await host.slash("lineoffour challenge", opponent=guest, **options)


async def blocked_people(person):
    panel = (await person.slash("settings")).message
    await person.tap("Blocked people…", panel)
    return panel


async def block(person, other):
    panel = await blocked_people(person)
    target = ResponseMessage(person.world.env, panel.raw)
    return await person._reply(await person.actor.select(target, [other.actor], custom_id="fl:block-picked"))


async def test_three_invitations_a_day_whether_declined_withdrawn_or_unanswered(world):
    ann, bob = world.ann, world.bob
    await bob.tap("Decline", (await invite(ann, bob)).message)
    await world.wait(HOUR)
    await ann.tap("Withdraw", (await invite(ann, bob)).message)
    await invite(ann, bob)
    await world.restart()
    elsewhere = world.guild.create_text_channel("other")
    assert (await ann.slash("clanlines challenge", elsewhere, opponent=world.cat, opponent2=bob)).refuses(
        ENOUGH
    )
    await world.wait(DAY - HOUR - MINUTE)
    assert (await invite(ann, bob, clock="1d")).refuses(ENOUGH, "bob")
    assert (pings_of(world, bob), pings_of(world, world.cat)) == (3, 0)

    assert not (await invite(world.cat, bob)).private and not (await invite(bob, ann)).private
    await world.wait(MINUTE)
    assert not (await invite(ann, bob, clock="1d")).private
    await world.wait(limits.INVITATION_LIFE)
    assert await world.rows(tables.invitation_pings) == []


async def test_invitations_that_become_games_are_not_counted(world):
    for _ in range(limits.PINGS_A_DAY + 1):
        match = await world.start("lineoffour", style="emoji")
        assert match.status is Status.ACTIVE
        await world.app.write(shortcuts.resign, match, world.ann.id)


async def test_the_count_and_blocks_hold_across_servers_and_guest_chats(world):
    def invite_in_chat(chat, host):
        seats = [Seat(host.id), Seat(world.bob.id, accepted=False)]
        actor = Actor(host.id, Venue(None, chat, visit=Visit()))
        return world.app.matches.challenge(actor, "lineoffour", seats, Terms(), LineOptions())

    for chat in range(1, limits.PINGS_A_DAY + 1):
        await invite_in_chat(chat, world.ann)
    assert (await invite(world.ann, world.bob)).refuses(ENOUGH)
    await block(world.bob, world.cat)
    for host, why in ((world.ann, ENOUGH), (world.cat, "isn't taking")):
        with pytest.raises(Refusal, match=why):
            await invite_in_chat(9, host)


async def test_rematches_count(world):
    match = await world.start("lineoffour", style="emoji")
    await world.ann.slash("lineoffour resign")
    board = world.board()
    for _ in range(limits.PINGS_A_DAY):
        await world.ann.tap("Rematch", board)
        await world.bob.tap("Decline")
    assert (await world.ann.tap("Rematch", board)).refuses(ENOUGH)
    await block(world.ann, world.bob)
    assert (await world.bob.tap("Rematch", board)).refuses("isn't taking challenges right now")
    assert [each.status for each in await world.matches() if each.id != match.id] == [Status.FINISHED] * 3


async def test_declining_counts_even_if_the_others_go_on_to_play(world):
    for _ in range(limits.PINGS_A_DAY):
        invitation = (
            await world.ann.slash(
                "clanlines challenge", opponent=world.bob, opponent2=world.cat, style="emoji"
            )
        ).message
        await world.bob.tap("Decline", invitation)
        await world.cat.tap("Accept", invitation)
    assert (await invite(world.ann, world.bob)).refuses(ENOUGH)
    assert not (await invite(world.ann, world.cat)).private


async def test_the_news_of_a_withdrawal_is_one_of_the_three(world):
    for _ in range(2):
        invitation = (
            await world.ann.slash("clanlines challenge", opponent=world.bob, opponent2=world.cat)
        ).message
        await world.bob.tap("Accept", invitation)
        await world.ann.tap("Withdraw", invitation)
        await world.wait(10 * MINUTE)
    assert (await invite(world.ann, world.bob)).refuses(ENOUGH)
    assert (pings_of(world, world.bob), pings_of(world, world.cat)) == (3, 2)


async def test_whoever_declines_can_block_and_the_sender_hears_only_what_anyone_might(world):
    ann, bob = world.ann, world.bob
    await ann.slash("clanlines challenge", opponent=bob)
    offer = (await bob.tap("Decline", (await invite(ann, bob)).message)).messages[-1]
    assert offer.private
    await bob.tap("Block", offer)
    assert "You have blocked ann" in offer.text
    assert [each.result.reason for each in await world.matches()] == [Ending.DECLINED] * 2

    await world.wait(40 * DAY)
    blocked = await invite(ann, bob)
    await bob.slash("settings", challenges="nobody")
    assert blocked.private and blocked.text == (await invite(world.cat, bob)).text
    await bob.slash("settings", challenges="known")
    assert (await invite(ann, bob)).text == (await invite(world.cat, bob)).text
    assert not [
        each for each in world._all_messages() if each.visible_to(ann.id) and "block" in str(each).lower()
    ]

    await bob.slash("settings", challenges="anyone")
    panel = await blocked_people(bob)
    await bob.tap("ann", panel)
    assert "blocked nobody" in panel.text and not (await invite(ann, bob)).private


async def test_a_host_who_taps_decline_is_offered_no_block(world):
    assert len((await world.ann.tap("Decline", (await invite(world.ann, world.bob)).message)).messages) == 1


@pytest.mark.parametrize("how", ["Join", "Stag"])
async def test_a_block_keeps_someone_from_the_tables_that_one_sits_at(world, how):
    await block(world.bob, world.ann)
    table = (await world.cat.slash("clanlines challenge")).message
    await world.bob.tap("Join", table)
    assert "Clan Lines with cat" not in (await world.ann.slash("play")).message.labels
    refusal = await world.ann.tap(how, table)
    assert refusal.refuses("isn't available") and "bob" not in refusal.text
    assert not (await world.dan.tap(how, table)).private


async def test_a_team_rematch_leaves_out_whoever_has_blocked_its_host(world):
    await world.ann.slash("lineoffour teams", style="emoji")
    for person, side in ((world.ann, "Fox"), (world.bob, "Owl"), (world.cat, "Owl")):
        await person.tap(f"Join Team {side}")
    await world.ann.tap("Start")
    await world.ann.slash("lineoffour resign")
    await block(world.bob, world.ann)
    await world.ann.tap("Rematch")
    assert set((await world.match()).people) == {world.ann.id, world.cat.id}


async def test_blocks_have_a_limit(world, monkeypatch):
    monkeypatch.setattr(limits, "BLOCKS", 1)
    assert (await block(world.ann, world.ann)).refuses("yourself")
    for _twice in range(2):
        assert "You have blocked bob" in (await block(world.ann, world.bob)).text
    assert (await block(world.ann, world.cat)).refuses("up to 1")
    assert len(await world.rows(tables.blocks)) == 1


async def test_a_block_is_its_makers_data_and_outlasts_the_other_persons_erasure(world):
    ann, bob = world.ann, world.bob

    async def mydata(person, *labels):
        panel = (await person.slash("mydata")).message
        return [await person.tap(label, panel) for label in labels][-1]

    for _ in range(limits.PINGS_A_DAY):
        await ann.tap("Withdraw", (await invite(ann, world.cat)).message)
    await block(bob, ann)
    hers, his = [await (await mydata(each, "Export my data")).messages[-1].json() for each in (ann, bob)]
    assert his["blocks"] == [{"user_id": str(bob.id), "sender_id": str(ann.id)}]
    assert str(bob.id) not in str(hers)

    await mydata(ann, "Erase my data…", "Yes, erase it all")
    assert str(ann.id) not in str(await world.app.database.read(shortcuts.everything))
    assert (await invite(ann, bob)).refuses("isn't taking")
    assert (await invite(ann, world.cat)).refuses(ENOUGH)
    await bob.tap("a former player", await blocked_people(bob))
    assert not (await invite(ann, bob)).private

    await block(bob, ann)
    await mydata(bob, "Erase my data…", "Yes, erase it all")
    assert await world.rows(tables.blocks) == []
