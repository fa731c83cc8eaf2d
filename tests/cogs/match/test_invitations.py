import pytest

from bot import limits
from bot.clock import DAY, MINUTE
from bot.matches.model import Status


async def test_a_challenge_pings_only_the_opponent_and_starts_on_accept(world):
    invitation = (await world.ann.slash("lineoffour challenge", opponent=world.bob, first="them")).message
    assert invitation.pings == [world.bob.id]
    assert invitation.labels == ["Accept", "Decline", "Withdraw"]

    await world.bob.tap("Accept")

    assert f"🌚\xa0{world.bob.name} · ⚪\xa0{world.ann.name}" in invitation.text
    assert f"{world.bob.name}, your turn" in invitation.text
    assert [message.id for message in world.messages()] == [invitation.id]


async def test_only_the_invited_can_accept_and_only_the_host_withdraw(world):
    await world.ann.slash("lineoffour challenge", opponent=world.bob)
    assert (await world.cat.tap("Accept")).refuses("for someone else")
    assert (await world.cat.tap("Decline")).refuses("for someone else")
    assert (await world.ann.tap("Accept")).refuses("already in")
    assert (await world.bob.tap("Withdraw")).refuses("Only the host")
    assert (await world.match()).status is Status.WAITING


@pytest.mark.parametrize(
    ("who", "label", "news"), [("bob", "Decline", "declined"), ("ann", "Withdraw", "withdrawn")]
)
async def test_an_invitation_can_be_ended_and_frees_the_seat(world, who, label, news):
    await world.ann.slash("lineoffour challenge", opponent=world.bob)
    reply = await getattr(world, who).tap(label)
    assert news in reply.text and reply.message.labels == []
    assert (await world.start("lineoffour")).status is Status.ACTIVE


async def test_being_invited_takes_no_seat(world):
    pest = (await world.cat.slash("lineoffour challenge", opponent=world.bob)).message
    match = await world.start("lineoffour", world.bob, world.ann)
    await world.bob.slash("lineoffour move", factors="4x7")

    assert (await world.look(match.id)).match.log == ("4x7",)
    assert not (await world.bob.tap("Accept", pest)).private


async def test_named_opponents_must_all_accept_and_one_may_drop_out(world):
    await world.ann.slash("clanlines challenge", opponent=world.bob, opponent2=world.cat, opponent3=world.dan)
    await world.bob.tap("Accept")
    await world.cat.tap("Accept")
    assert (await world.match()).status is Status.WAITING

    await world.dan.tap("Decline")

    assert (await world.match()).status is Status.ACTIVE
    assert {seat.user for seat in (await world.match()).seats} == {world.ann.id, world.bob.id, world.cat.id}


async def test_an_open_table_with_chosen_and_free_clans(world):
    await world.ann.slash("clanlines challenge", clan="eagle", first="me")
    assert (await world.ann.tap("Start")).refuses("nobody to play")
    assert "Eagle" not in world.board().labels
    await world.bob.tap("Salmon")
    await world.cat.tap("Join")
    await world.dan.tap("Leave")
    assert (await world.bob.tap("Join")).refuses("already have a seat")
    assert (await world.bob.tap("Start")).refuses("Only the host")

    await world.ann.tap("Start")

    assert [seat.emblem for seat in (await world.match()).seats] == ["eagle", "salmon", "stag"]


async def test_a_full_table_starts_by_itself(world):
    await world.ann.slash("lineoffour challenge")
    assert "your turn" in (await world.bob.tap("Join")).text


async def test_rolling_with_no_match_offers_a_table_and_the_computer(world):
    offer = await world.ann.slash("clanlines roll", first="high", second="low")
    assert offer.private and offer.message.labels == ["Open a table", "Play the computer"]
    table = await world.ann.tap("Open a table", offer.message)
    assert table.private and "in the channel" in table.text and world.board().labels[:2] == ["Join", "Start"]
    assert world.board().raw.reference is None


async def test_a_match_can_live_in_its_own_thread(world):
    match = await world.start("lineoffour", thread=True)
    (thread,) = world.channel.threads
    assert match.channel == thread.id
    assert [message.labels for message in world.messages() if message.raw.components] == [[]]
    assert f"<#{thread.id}>" in world.board().text

    assert (await world.ann.slash("lineoffour move", factors="4x7")).refuses(f"<#{thread.id}>")
    assert "4 × 7 = 28" in (await world.ann.slash("lineoffour move", thread, factors="4x7")).text
    assert (await world.start("lineoffour")).channel == world.channel.id


async def test_an_invitation_expires(world):
    invitation = (await world.ann.slash("lineoffour challenge", opponent=world.bob)).message
    await world.wait(3 * DAY - MINUTE)
    assert "Accept" in invitation.labels
    await world.wait(MINUTE)
    assert "expired" in invitation.text and invitation.labels == []


async def test_challenges_that_cannot_be(world):
    robot = world.person("robot", bot=True)
    assert (await world.ann.slash("lineoffour challenge", opponent=world.ann)).refuses("yourself")
    assert (await world.ann.slash("lineoffour challenge", opponent=robot)).refuses("Bots can't", "computer")
    twice = await world.ann.slash("clanlines challenge", opponent=world.bob, opponent2=world.bob)
    assert twice.refuses("same person twice")
    assert (await world.ann.slash_in_dm("lineoffour challenge")).refuses("only in a server")
    assert await world.matches() == []

    await world.ann.slash("lineoffour challenge", opponent=world.cat)
    assert (await world.ann.slash("lineoffour challenge", opponent=world.cat)).refuses("already out")
    assert len(await world.matches()) == 1


async def test_who_may_challenge_me(world):
    await world.start("lineoffour")
    await world.ann.slash("lineoffour resign")
    await world.bob.slash("settings", challenges="known")
    assert (await world.cat.slash("clanlines challenge", opponent=world.bob)).refuses("haven't played")
    assert not (await world.ann.slash("clanlines challenge", opponent=world.bob)).private
    await world.bob.slash("settings", challenges="nobody")
    assert (await world.ann.slash("lineoffour challenge", opponent=world.bob)).refuses(
        "isn't taking challenges"
    )


async def test_the_limit_on_challenges_a_minute(world, monkeypatch):
    monkeypatch.setattr(limits, "CHALLENGES_A_MINUTE", 2)
    for _ in range(2):
        await world.ann.slash("lineoffour challenge", opponent=world.bob)
        await world.ann.slash("lineoffour resign")
    assert (await world.ann.slash("lineoffour challenge")).refuses("in a minute")
    await world.wait(MINUTE + 1)
    assert not (await world.ann.slash("lineoffour challenge")).private


async def test_the_limits_on_invitations_and_open_matches(world, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_INVITATIONS", 1)
    monkeypatch.setattr(limits, "OPEN_MATCHES", 1)
    await world.ann.slash("lineoffour challenge", opponent=world.bob)
    assert (await world.ann.slash("clanlines challenge")).refuses("1 invitation out", "/games")
    await world.bob.tap("Accept")
    assert (await world.ann.slash("clanlines challenge")).refuses("going", "/games")
    await world.cat.slash("clanlines challenge")
    assert (await world.bob.tap("Join")).refuses("1 game going")
