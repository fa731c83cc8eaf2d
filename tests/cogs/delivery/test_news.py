"""Players are told, once, what they did not do themselves."""

import pytest

from bot import limits
from bot.clock import DAY, HOUR, MINUTE
from bot.matches.actions.agreements import DRAW, TAKEBACK
from bot.notices import untold
from bot.people.news import GRACE, News
from bot.store import tables
from cogs.match import wording
from tests.support.remote import Remote, dms, pings
from tests.support.world import START

BOTH_MOVED = ["4x7", "4x5"]


@pytest.fixture
def remote(world):
    return Remote(world)


async def resigned(world, remote, **terms):
    match = await remote.start(world.ann, world.bob, moves=BOTH_MOVED, **terms)
    return await remote.do(world.bob, "resign", match)


def bot_token_posts(world):
    return [each for each in world.env.http_requests if each.method == "POST" and "/channels/" in each.path]


async def test_a_result_is_told_once_after_the_grace_period_and_by_the_interactions_token(world):
    match = await world.start("lineoffour", style="emoji")
    for person, move in zip((world.ann, world.bob), BOTH_MOVED, strict=True):
        await Remote(world).move(person, match, move)
    await world.bob.slash("lineoffour resign")
    posts = len(bot_token_posts(world))
    await world.wait(GRACE - 1)
    assert world.notices == []

    await world.wait(1)
    assert len(bot_token_posts(world)) == posts
    await world.restart()
    await world.wait(7 * DAY)

    (told,) = pings(world, world.ann)
    old, new = (await world.match()).result.ratings[0]
    assert "You won" in told and "bob resigned" in told and f"{new} (+{new - old})" in told
    assert pings(world, world.bob) == [] and await world.rows(tables.news) == []


@pytest.mark.parametrize("button", ["Rematch", "Replay"])
async def test_someone_who_is_at_the_board_gets_no_ping(world, remote, button):
    await resigned(world, remote)
    await world.ann.tap(button)
    await world.wait(HOUR)
    assert pings(world, world.ann) == []


async def test_both_players_hear_of_a_loss_on_time(world, remote):
    await remote.start(world.ann, world.bob, moves=BOTH_MOVED, clock="1m")
    await world.wait(MINUTE + 15)
    assert "You lost" in pings(world, world.ann)[-1] and "Your time ran out" in pings(world, world.ann)[-1]
    assert "ann ran out of time" in pings(world, world.bob)[-1]


async def test_one_of_three_hears_of_a_skipped_turn_and_of_being_removed(world, remote):
    match = await remote.start(world.ann, world.bob, world.cat, game="clanlines", clock="1m")
    for words in ("was skipped", "goes on without you"):
        await world.wait(MINUTE + 15)
        assert words in pings(world, world.ann)[-1]
        for person in (world.bob, world.cat):
            while (await world.match()).waits_on == person.id:
                await remote.move(person, match)


async def test_news_waits_out_quiet_hours_and_holidays_and_follows_the_notice_setting(world, remote):
    await remote.choose(world.ann, quiet_hours="22-7", notices="dm")
    await remote.choose(world.cat, notices="off")
    await remote.choose(world.dan, away_until="3 days")
    for person in (world.ann, world.cat, world.dan):
        await remote.do(world.bob, "resign", await remote.start(world.bob, person))
    await world.wait(7 * DAY)
    assert [(at - START, shown.pings) for at, shown in world.notices] == [
        (7 * HOUR, [world.ann.id]),
        (3 * DAY, [world.dan.id]),
    ]
    assert len(dms(world, world.ann)) == 1 and await world.rows(tables.news) == []


async def test_with_dms_closed_news_goes_to_the_channel(world, remote):
    await remote.choose(world.ann, notices="dm")
    path = f"/channels/{world.ann.user.dm_channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50007, times=None)
    await resigned(world, remote)
    await world.wait(HOUR)
    assert [shown.raw.channel_id for _, shown in world.notices] == [world.channel.id]


async def test_an_offer_and_the_move_after_it_make_one_ping(world, remote):
    match = await remote.start(world.ann, world.bob, moves=BOTH_MOVED)
    await remote.do(world.ann, "propose", match, DRAW)
    await world.wait(20)
    await remote.move(world.ann, match)
    await world.wait(HOUR)
    (told,) = pings(world, world.bob)
    assert "your turn" in told and "ann offered a draw" in told.split("###")[0]


async def test_an_offer_that_is_withdrawn_in_time_is_no_news(world, remote):
    match = await remote.start(world.ann, world.bob, moves=BOTH_MOVED)
    offered = await remote.do(world.ann, "propose", match, DRAW)
    await remote.do(world.ann, "turn_down", match, offered.proposals[0].serial)
    await world.wait(HOUR)
    assert pings(world, world.bob) == []


@pytest.mark.parametrize(
    ("kind", "answer", "words"),
    [
        (DRAW, "agree", "You drew"),
        (DRAW, "turn_down", "draw was turned down"),
        (DRAW, None, "no longer on offer"),
        (TAKEBACK, "agree", "was taken back"),
        (TAKEBACK, "turn_down", "takeback was turned down"),
    ],
)
async def test_whoever_made_an_offer_hears_what_became_of_it(world, remote, kind, answer, words):
    match = await remote.start(world.ann, world.bob, moves=BOTH_MOVED)
    (offer,) = (await remote.do(world.bob, "propose", match, kind)).proposals
    await (remote.do(world.ann, answer, match, offer.serial) if answer else remote.move(world.ann, match))
    await world.wait(HOUR)
    (told,) = pings(world, world.bob)
    assert words in told.split("###")[0]
    assert not any(
        "🤝" in text or "↩️" in text for text in (each.split("###")[0] for each in pings(world, world.ann))
    )


async def test_a_host_hears_of_an_invitation_that_is_declined_or_expires(world, remote):
    await remote.do(world.bob, "decline", await remote.invite(world.ann, world.bob))
    await remote.invite(world.ann, world.cat)
    await remote.do(
        world.bob, "decline", await remote.invite(world.dan, world.bob, world.cat, game="clanlines")
    )
    await world.wait(limits.INVITATION_LIFE + HOUR)
    declined, expired = pings(world, world.ann)
    assert "bob declined" in declined and "has expired" in expired
    assert "guests declined" in pings(world, world.dan)[0]
    assert pings(world, world.bob) == pings(world, world.cat) == []


async def test_a_table_tells_its_host_when_it_can_start_and_its_players_when_it_has(world, remote):
    table = await remote.invite(world.ann, game="clanlines")
    await remote.do(world.bob, "join", table)
    await world.wait(HOUR)
    await remote.do(world.cat, "join", table)
    await world.wait(HOUR)
    (ready,) = pings(world, world.ann)
    assert "enough players" in ready

    await remote.do(world.ann, "start", table)
    await world.wait(HOUR)
    assert all("has begun" in text for (text,) in (pings(world, world.bob), pings(world, world.cat)))


async def test_a_result_rides_with_a_notice_that_is_then_kept_and_stays_in_its_server(world, remote):
    club = world.env.create_guild("Club")
    for person in (world.ann, world.bob):
        club.add_member(person.user)
    elsewhere = club.create_text_channel("games")
    await resigned(world, remote, channel=elsewhere)
    await resigned(world, remote)
    going = await remote.start(world.ann, world.cat)
    await world.wait(GRACE)

    here, there = sorted((shown for _, shown in world.notices), key=lambda it: it.raw.channel_id)
    assert "your turn" in here.text and here.text.count("You won") == 1 and str(club.id) not in here.text
    assert there.raw.channel_id == elsewhere.id and str(world.guild.id) not in there.text
    await remote.move(world.ann, going)
    assert here.exists


async def test_more_news_than_one_message_holds_takes_several_and_none_is_lost(world, remote):
    await remote.choose(world.ann, quiet_hours="22-7")
    ended = [
        await remote.do(world.bob, "resign", await remote.start(world.ann, world.bob)) for _ in range(18)
    ]
    await world.wait(DAY)
    told = pings(world, world.ann)
    assert len(told) == 2 and "".join(told).count("You won") == len(ended)
    assert max(map(len, told)) <= 2000


async def test_a_teams_result_is_one_message_for_all_who_take_it_in_the_channel(world, remote):
    await remote.choose(world.dan, notices="dm")
    invitation = (await world.ann.slash("lineoffour teams", style="emoji")).message
    match = await world.match()
    first, second = (seat.team.key for seat in match.seats)
    for person, side in ((world.ann, first), (world.bob, first), (world.cat, second), (world.dan, second)):
        await remote.do(person, "join_side", match, side)
    await world.ann.tap("Start", invitation)
    await remote.do(world.ann, "concede", match)
    await world.wait(HOUR)
    assert sorted(sorted(shown.pings) for _, shown in world.notices) == [
        [world.bob.id, world.cat.id],
        [world.dan.id],
    ]
    assert "You won" in dms(world, world.dan)[0].text


async def test_a_game_against_the_computer_is_no_news(world):
    await world.ann.slash("lineoffour computer", level="easy", style="emoji", first="me")
    remote, match = Remote(world), await world.match()
    while match.result is None:
        await remote.move(world.ann, match)
        match = await world.match()
    await world.wait(HOUR)
    assert world.notices == []


async def test_news_outlasts_a_discord_that_fails_for_minutes(world, remote):
    await resigned(world, remote)
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=8)
    await world.wait(DAY)
    assert len(pings(world, world.ann)) == 1


@pytest.mark.parametrize("sent_first", [False, True])
async def test_across_a_kill_news_is_told_at_least_once(world, remote, monkeypatch, caplog, sent_first):
    def killed(tx, untold):
        raise SystemError("killed between sending and noting it")

    await resigned(world, remote)
    if sent_first:
        with monkeypatch.context() as patch:
            patch.setattr(untold, "told", killed)
            await world.wait(GRACE)
        caplog.clear()
    await world.restart(down=5)
    await world.wait(DAY)
    posts = [each.json for each in bot_token_posts(world) if "You won" in str(each.json)]
    assert len(posts) == 1 + sent_first and len({post["nonce"] for post in posts}) == 1


async def test_mydata_exports_and_erases_untold_news_and_the_digest(world, remote):
    await remote.choose(world.ann, digest="8am")
    match = await resigned(world, remote)
    panel = (await world.ann.slash("mydata")).message
    document = await (await world.ann.tap("Export my data", panel)).messages[-1].json()
    assert [row["body"] for row in document["news"]] == [{"kind": "ended", "about": match.id}]
    assert document["players"][0]["body"]["digest"] == 8 * 60

    await world.app.account.erase(remote.actor(world.ann))
    await world.wait(2 * DAY)
    assert await world.rows(tables.news) == [] and dms(world, world.ann) == []


async def test_every_kind_of_news_that_can_be_stored_has_words(world):
    kinds = [News]
    for kind in kinds:
        kinds += kind.__subclasses__()
    stored = {kind for kind in kinds if not kind.__subclasses__() and kind.__module__.startswith("bot.")}
    assert len(stored) > 15 and stored <= set(wording._NEWS)
