"""Offers, invitations and endings do what their buttons say, and nothing happens without a word."""

import pytest
from discord import ButtonStyle

from bot.clock import HOUR, MINUTE
from bot.matches import changes, turns
from bot.matches.actions.agreements import DRAW, TAKEBACK
from bot.matches.model import Ending, Result, Status
from bot.matches.rows import results
from bot.store import tables
from tests.support.games import answer_offer
from tests.support.remote import Remote, pings
from tests.support.shortcuts import begin


@pytest.fixture
def remote(world):
    return Remote(world)


@pytest.fixture
async def match(world, remote):
    """Both have moved, and it is ann's turn."""
    return await remote.start(world.ann, world.bob, moves=["4x7", "4x5"], clock="1h")


async def test_a_draw_is_set_apart_from_the_moves_and_ends_the_game_only_once_confirmed(world, remote, match):
    opened_before, parts = (await world.ann.tap("More…")).message, len(world.board().raw.components)
    await remote.do(world.bob, "propose", match, DRAW)
    *_, row = world.board().raw.components
    assert "offered a draw" in world.board().text and len(world.board().raw.components) == parts
    assert {button["style"] for button in row["components"]} == {ButtonStyle.secondary.value}

    more = (await world.ann.tap("More…")).message
    assert "Accept draw" in more.labels and "Offer a draw" not in more.labels
    for label, where in (
        ("Offer…", world.board()),
        ("Accept draw", more),
        ("Offer a draw", opened_before),
    ):
        question = (await world.ann.tap(label, where)).message
        assert question.private and (await world.match()).result is None

    assert "is drawn" in (await world.ann.tap("Yes, draw", question)).text
    assert (await world.match()).result.reason is Ending.AGREED


async def test_whoever_made_an_offer_can_withdraw_it(world, remote, match):
    await remote.do(world.bob, "propose", match, DRAW)
    await world.bob.tap("Withdraw draw offer", (await world.bob.tap("More…")).message)
    assert (await world.match()).proposals == () and "withdrawn" in world.board().text


async def test_a_new_offer_takes_the_place_of_the_last_ones_answer(world, remote, match):
    await remote.do(world.ann, "propose", match, DRAW)
    assert "turned down" in (await answer_offer(world.bob, "No, play on")).text
    await remote.do(world.bob, "propose", match, DRAW)
    assert "bob offered a draw" in world.board().text and "turned down" not in world.board().text


async def test_two_offers_stand_together_and_a_move_says_that_they_lapse(world, remote, match):
    for kind in (DRAW, TAKEBACK):
        await remote.do(world.bob, "propose", match, kind)
    assert (await world.bob.tap("Offers…")).message.labels == ["Withdraw draw offer", "Withdraw takeback"]
    desk = (await world.ann.tap("Play my turns (1)", (await world.ann.slash("games")).message)).message
    await world.ann.tap("Offers…", desk)
    await world.ann.tap("Decline takeback", desk)
    assert [offer.kind for offer in (await world.match()).proposals] == [DRAW]

    await remote.do(world.bob, "propose", match, TAKEBACK)
    await remote.move(world.ann, match)
    assert "draw is no longer on offer" in world.board().text and "takeback has lapsed" in world.board().text


async def test_a_takeback_asked_on_ones_own_turn_is_told_with_all_that_it_means(world, match):
    receipt = await world.ann.tap("Take back", (await world.ann.tap("More…")).message)
    assert "your clock keeps running" in receipt.text
    await world.wait(2 * MINUTE)
    (told,) = pings(world, world.bob)
    question = (await world.bob.tap("Offer…")).message
    for text in (receipt.text, question.text, told):
        assert "take back 2 moves" in text and "unrated" in text
    assert "take back 2 moves" in world.board().text

    await world.bob.tap("Accept takeback", question)
    assert "2 moves were taken back" in world.board().text


@pytest.mark.parametrize("thread", [False, True])
async def test_two_people_who_challenge_each_other_get_one_game(world, remote, thread):
    hers, _his = [
        await remote.invite(*pair, thread=thread) for pair in ((world.ann, world.bob), (world.bob, world.ann))
    ]
    await remote.do(world.bob, "accept", hers)
    assert [each.status for each in await world.matches()] == [Status.ACTIVE, Status.FINISHED]
    await world.wait(HOUR)
    assert pings(world, world.bob) == []


@pytest.mark.parametrize("computer_first_ends", [False, True])
async def test_an_invitation_that_is_out_does_not_stop_a_game_with_the_computer(
    world, remote, computer_first_ends
):
    invitation = await remote.invite(world.ann, world.bob)
    await world.ann.slash("lineoffour computer", level="easy", first="me", style="emoji")
    await world.ann.slash("lineoffour move", factors="4x7")
    solo = await world.match()
    assert solo.is_solo and solo.log[0] == "4x7"

    if computer_first_ends:
        await remote.do(world.ann, "resign", solo)
    accepted = await remote.do(world.bob, "accept", invitation)
    assert (
        accepted.status is Status.ACTIVE
        and bool((await world.look(accepted.id)).match.parent) != computer_first_ends
    )


async def test_resign_asks_which_when_there_is_an_invitation_too(world, remote, match):
    await remote.invite(world.cat, world.ann)
    question = (await world.ann.slash("lineoffour resign")).message
    assert question.private and not any(each.result for each in await world.matches())

    await world.ann.tap("Decline this invitation", question)
    game, invitation = await world.matches()
    assert game.result is None and invitation.result.reason is Ending.DECLINED


async def test_a_notice_keeps_the_first_marker(world, remote):
    await remote.start(world.ann, world.bob, clock="1m")
    await world.ann.tap("4")
    choices = world.board().labels
    await world.wait(15)
    assert len(world.notices) == 1 and world.board().labels == choices
    await world.ann.tap("4x7")
    assert (await world.match()).log == ("4x7",)


async def test_of_three_one_resigns_and_one_runs_out_of_time(world, remote):
    people = world.ann, world.bob, world.cat
    match = await remote.start(*people, game="clanlines", clock="1h", style="picture")
    for person in people:
        while match.waits_on == person.id:
            match = await remote.move(person, match)
    await remote.choose(world.bob, notices="dm")
    await remote.do(world.ann, "resign", match)
    await world.wait(HOUR + 2 * MINUTE)

    reminders = pings(world, world.bob)[:-1]
    assert reminders and all("with cat." in text for text in reminders)
    match = await world.match()
    assert match.result.winner == 2
    assert "wins" in world.board().alt and "turn" not in world.board().alt
    assert not any(row["draws"] for row in await world.rows(tables.rivals))


async def test_two_who_lose_to_a_third_have_met_but_not_drawn(world):
    def play(tx):
        match = begin(tx, (1, 2, 3), game="clanlines")
        changes.change(tx, match.id, lambda tx, old: turns.finish(old, Result(2, Ending.PLAYED_OUT)))
        return results.met_among(tx.db, 1, [2]), results.rivalries(tx.db, match.guild, 1)

    have_met, rivalries = await world.app.write(play)
    assert have_met and len(rivalries) == 1
    assert not any(row["draws"] for row in await world.rows(tables.rivals))


@pytest.mark.parametrize(("moves", "words"), [(["4x7", "4x5"], "White wins"), ([], "was cancelled")])
async def test_the_last_board_of_a_game_cut_short_shows_nobody_to_move(world, remote, moves, words):
    await remote.start(world.ann, world.bob, moves=moves, clock="1m", style="picture")
    await world.wait(MINUTE)
    assert words in world.board().alt and "is next" not in world.board().alt
