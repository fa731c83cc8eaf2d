"""Once a team game with secrets has started, its captains decide who joins."""

import pytest

from bot import limits
from bot.errors import Refusal
from bot.matches.actions import teams
from bot.matches.actions.finding import ById
from bot.people.news import GRACE
from bot.store import tables
from rules.clanlines.parts import Card
from tests.support.clans import ALL_ON
from tests.support.remote import pings
from tests.support.sides import acting, join_late, team_game


@pytest.fixture
async def match(world):
    sides = [world.ann, world.bob], [world.cat]
    return await team_game(world, "clanlines", *sides, log=ALL_ON, cards=[Card.REMOVE], captains=True)


async def ask(world, person, side="Clan Stag"):
    reply = await join_late(person, side)
    await world.wait(GRACE + 1)
    return reply


async def requests(captain):
    label = next(each for each in captain.world.board().labels if each.startswith("Requests"))
    return await captain.tap(label)


def told(world, person, words):
    return sum(words in text for text in pings(world, person))


async def test_nobody_sees_a_clans_cards_before_its_captain_lets_them_in(world, match):
    ann, dan = world.ann, world.dan
    assert (await ask(world, dan)).refuses("decides who joins")
    assert (await dan.tap("My cards")).refuses("not on a side")
    assert told(world, ann, "dan asks to join") == 1 and told(world, world.bob, "asks to join") == 0
    for other in (dan, world.bob, world.host):
        assert (await requests(other)).refuses("Only a side's captain")
    assert (await requests(world.cat)).refuses("Nobody is waiting")
    with pytest.raises(Refusal, match="no longer open"):
        await world.app.matches.answer_request(acting(world, world.cat), ById(match.id), dan.id, True)

    await world.restart()
    assert (await ann.tap("Let them in", (await requests(ann)).message)).refuses("dan is on your side")
    await world.wait(GRACE + 1)
    assert told(world, dan, "has let you in") == 1 and "Requests (1)" not in world.board().labels
    assert (await dan.tap("My cards")).refuses("Remove a piece")


async def test_someone_who_is_declined_waits_a_day_to_ask_again(world, match):
    ann, dan = world.ann, world.dan
    await ask(world, dan)
    assert (await ask(world, dan)).refuses("already asked")
    await ann.tap("Decline", (await requests(ann)).message)
    await world.wait(GRACE + 1)
    assert (await ask(world, dan)).refuses("said no")
    assert told(world, ann, "asks to join") == told(world, dan, "isn't taking you on") == 1
    await world.wait(limits.ASK_AGAIN_AFTER)
    assert (await ask(world, dan)).refuses("decides who joins")


async def test_being_let_into_one_clan_ends_a_request_to_another(world, match):
    await ask(world, world.dan)
    await ask(world, world.dan, "Clan Thistle")
    panel = (await requests(world.ann)).message
    await world.cat.tap("Let them in", (await requests(world.cat)).message)
    assert (await world.ann.tap("Let them in", panel)).refuses("no longer open")
    assert (await world.match()).seat_of(world.dan.id) == 1


async def test_requests_pass_to_a_new_captain_and_whoever_left_must_ask_too(world, match):
    await ask(world, world.dan)
    await world.ann.slash("clanlines resign")
    await world.wait(GRACE + 1)
    assert told(world, world.bob, "dan asks to join") == 1
    assert (await ask(world, world.ann)).refuses("decides who joins")
    assert told(world, world.bob, "dan and ann ask to join") == 1


async def test_only_so_many_wait_for_one_side(world, match, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_REQUESTS", 1)
    await ask(world, world.dan)
    eve = world.person("eve")
    assert (await ask(world, eve)).refuses("the most I allow")
    assert (await ask(world, eve, "Clan Thistle")).refuses("decides who joins")


async def test_a_side_with_nobody_on_it_has_nobody_to_ask(world, match):
    await world.change(match.id, lambda tx, match: teams.remove(match, world.cat.id))
    assert (await ask(world, world.dan, "Clan Thistle")).refuses("You're in")


async def test_a_request_is_no_game_of_theirs_and_can_be_exported_and_erased(world, match):
    dan = world.dan
    await ask(world, dan)
    assert await world.app.matches.open_matches(acting(world, dan)) == []
    file = await dan.tap("Export my data", (await dan.slash("mydata")).message)
    (exported,) = (await file.message.json())["matches"]
    assert exported["my_requests"] == [{"side": "team:Clan Stag", "declined": None}] and not exported["hand"]
    panel = (await dan.slash("mydata")).message
    for label in ("mydata-confirm", "mydata-erase"):
        await dan.tap(label, panel)
    assert str(dan.id) not in str([*await world.rows(tables.matches), *await world.rows(tables.seats)])
