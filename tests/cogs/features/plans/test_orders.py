"""Standing orders in Clan Lines."""

import json

import pytest

from bot import limits
from bot.clock import DAY, HOUR
from bot.matches import changes
from bot.matches.actions.agreements import DRAW
from bot.people.news import GRACE
from bot.store import tables
from rules.clanlines.parts import Card
from tests.support.clans import ALL_ON, BOB, arrange, bring_on
from tests.support.games import reload
from tests.support.remote import Remote, pings
from tests.support.sides import load_dice, team_game

ANN = [(9, 3), (9, 4), (9, 6), (2, 11), (12, 12)]
NO_CARDS = bring_on(ANN, BOB)
"""Ann is to move. 4 and 4 is of no use to either."""
IDLE = ("roll:low:low:4x4", "pass")


@pytest.fixture
def dice(world, monkeypatch):
    """Loads the next dice. All after them show 4."""
    return lambda *values: load_dice(world, monkeypatch, *values, *[4] * 100)


async def order(person, **options):
    return await person.slash(
        "clanlines plan", **{"first": "low", "second": "low", "passing": True, **options}
    )


async def idle_turn(world, match, person, roll="roll:low:low"):
    await Remote(world).move(person, match, roll)
    return await Remote(world).move(person, match, "pass")


async def stored(world):
    return {row["user_id"]: json.loads(row["body"])["orders"] for row in await world.rows(tables.plans)}


async def test_the_dice_are_thrown_as_the_turn_comes_and_the_ping_has_the_roll(world, dice):
    match = await arrange(world, NO_CARDS, style="emoji")
    assert (await order(world.bob, second="high", passing=False)).refuses("I roll **high × low**")
    await world.restart()
    dice(4, 4, 8, 5)
    match = await idle_turn(world, match, world.ann)
    assert match.log[-1] == "roll:high:low:8x5" and "Standing orders rolled 8×5" in world.board().text
    await world.wait(GRACE + 1)
    (ping,) = pings(world, world.bob)
    assert "your turn" in ping and "Your roll: **8 × 5 = 40**" in ping


async def test_a_pass_calls_nobody_back_and_is_told_with_the_next_turn(world, dice):
    match = await arrange(world, NO_CARDS, style="emoji")
    await order(world.bob, first="high")
    dice(4, 4, 8, 1, 4, 4, 9, 4)
    match = await idle_turn(world, match, world.ann)
    assert match.log[-2:] == ("roll:high:low:8x1", "pass") and match.waits_on == world.ann.id
    await world.wait(HOUR)
    assert pings(world, world.bob) == []
    await idle_turn(world, match, world.ann)
    await world.wait(GRACE + 1)
    (ping,) = pings(world, world.bob)
    assert "Standing orders passed 8×1, then rolled 9×4" in ping


async def test_two_players_orders_play_on_only_so_far(world, dice):
    match = await arrange(world, NO_CARDS, style="emoji")
    assert (await order(world.ann)).refuses("This turn is yours")
    await order(world.bob)
    dice()
    match = await idle_turn(world, match, world.ann)
    assert match.log[len(NO_CARDS) :] == IDLE * (1 + 2 * limits.PASSES_BY_ORDERS) + IDLE[:1]
    assert match.waits_on == world.bob.id


async def test_they_stop_when_a_piece_is_lost_until_their_dice_are_rolled_by_hand(world, dice):
    remote, ann, bob = Remote(world), world.ann, world.bob
    match = await arrange(world, NO_CARDS, style="emoji")
    await order(bob)
    dice(1, 1, 10, 10)
    await remote.move(ann, match, "roll:low:low")
    match = await remote.move(ann, match, "place:1x1:E")
    assert (
        match.state.roll is None
        and "Standing orders have stopped. A piece was sent off." in world.board().text
    )
    await world.wait(GRACE + 1)
    assert "A piece was sent off" in pings(world, bob)[0]

    await remote.move(bob, match, "roll:high:high")
    assert (await idle_turn(world, match, ann)).state.roll is None
    assert (await bob.slash("clanlines plan")).refuses("Stopped")
    await idle_turn(world, match, bob)
    assert (await idle_turn(world, match, ann)).waits_on == ann.id


async def test_a_card_stops_them_unless_the_player_chooses_to_keep_it(world, dice):
    match = await arrange(world, [*ALL_ON, "skip"], Card.REMOVE, style="emoji")
    panel = (await order(world.ann)).message
    dice()
    match = await idle_turn(world, match, world.bob)
    assert (match.waits_on, match.state.roll) == (world.ann.id, None)
    assert (await world.ann.tap("Don't stop for my cards", panel)).refuses("only for a new one")
    await idle_turn(world, match, world.ann)
    assert (await idle_turn(world, match, world.bob)).waits_on == world.bob.id


async def test_playing_a_card_ends_the_leave_to_keep_them(world):
    match = await arrange(world, ALL_ON, Card.REMOVE, style="emoji")
    await world.ann.tap("Don't stop for my cards", (await order(world.ann)).message)
    await Remote(world).move(world.ann, match, "card:remove:1x1")
    assert "cards_kept" not in (await stored(world))[world.ann.id]


async def test_they_never_turn_down_a_draw(world, dice):
    match = await arrange(world, NO_CARDS, style="emoji")
    await order(world.bob)
    await Remote(world).do(world.ann, "propose", match, DRAW)
    dice()
    match = await idle_turn(world, match, world.ann)
    assert match.proposals and match.state.roll is None and "A draw was offered" in world.board().text


async def test_they_keep_no_absent_player_in_a_game_of_three(world, dice):
    ann, bob, cat = world.ann, world.bob, world.cat
    log = bring_on(ANN, BOB, [(6, 1), (12, 1), (8, 8), (1, 12), (10, 12)])
    match = await arrange(world, log, people=(ann, bob, cat), style="emoji", clock="1d")
    await order(bob, passing=False)
    dice()
    for _ in range(2):
        await idle_turn(world, match, ann)
        await world.wait(DAY + 1)
        await idle_turn(world, match, cat)
    match = await reload(world, match)
    assert match.playing == [0, 2] and match.log[match.log.index("skip") - 1] == IDLE[0]
    assert await stored(world) == {}


async def test_a_move_that_is_not_saved_takes_the_orders_moves_with_it(world, dice, monkeypatch):
    match = await arrange(world, [*NO_CARDS, IDLE[0]], style="emoji")
    await order(world.bob)
    dice()
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr(changes, "_schedule_turn", lambda *_: 1 / 0)
        await Remote(world).move(world.ann, match, "pass")
    assert (await reload(world, match)).log == match.log
    assert (await Remote(world).move(world.ann, match, "pass")).log[-4:] == IDLE * 2


async def test_only_their_player_sees_them_and_can_export_and_erase_them(world):
    ann, bob = world.ann, world.bob
    match = await arrange(world, NO_CARDS, style="emoji")
    public = [each.text for each in world.messages()]
    panel = (await bob.tap("Standing orders", (await bob.tap("More…")).message)).message
    await bob.tap("High × high", panel)
    assert (await bob.tap("Pass useless rolls", panel)).refuses("I pass a roll")
    assert await reload(world, match) == match and [each.text for each in world.messages()] == public
    assert "I roll **" not in (await ann.slash("clanlines plan")).text
    assert "Standing orders" not in (await world.cat.tap("More…")).message.labels

    async def exported(person):
        file = await person.tap("Export my data", (await person.slash("mydata")).message)
        return [row["body"] for row in (await file.message.json())["plans"]]

    assert await exported(bob) == [{"orders": {"roll": "roll:high:high", "passing": True}}]
    assert await exported(ann) == []
    panel = (await bob.slash("mydata")).message
    for label in ("mydata-confirm", "mydata-erase"):
        await bob.tap(label, panel)
    assert await stored(world) == {}


async def test_the_command_changes_only_what_it_names_and_can_drop_them(world):
    await arrange(world, NO_CARDS, style="emoji")
    asked = await world.bob.slash("clanlines plan", passing=True)
    assert asked.refuses("Nothing is saved yet") and await stored(world) == {}
    await world.bob.tap("High × high", asked.message)
    changed = await world.bob.slash("clanlines plan", first="low")
    assert await stored(world) == {world.bob.id: {"roll": "roll:high:low", "passing": True}}
    assert (await world.bob.tap("Drop orders", changed.message)).refuses("dropped")
    assert await stored(world) == {}


@pytest.mark.parametrize(
    ("options", "why"), [({"practice": True}, "Quiz mode"), ({"dice": "own"}, "don't roll")]
)
async def test_some_games_have_none(world, options, why):
    await world.start("clanlines", style="emoji", **options)
    assert (await order(world.ann)).refuses(why)
    assert "Standing orders" not in (await world.ann.tap("More…")).message.labels


async def test_more_offers_none_to_someone_who_chose_quiz_mode_for_themselves(world):
    await world.start("clanlines", style="emoji")
    await world.bob.slash("settings", practice=True)
    assert "Standing orders" in (await world.ann.tap("More…")).message.labels
    assert "Standing orders" not in (await world.bob.tap("More…")).message.labels


async def test_a_team_has_none(world):
    await team_game(world, "clanlines", [world.ann], [world.bob])
    assert (await order(world.ann)).refuses("team game")


async def test_turning_to_practice_drops_them(world, dice):
    match = await arrange(world, NO_CARDS, style="emoji")
    await order(world.bob)
    await Remote(world).choose(world.bob, practice=True)
    dice()
    assert (await idle_turn(world, match, world.ann)).state.roll is None and await stored(world) == {}


async def test_they_roll_against_the_computer_too(world):
    await world.ann.slash("clanlines computer", first="me", style="emoji")
    await order(world.ann, first="high")
    await world.ann.tap("High × low")
    await Remote(world).move(world.ann, await world.match())
    assert (await world.match()).state.roll and "Standing orders rolled" in world.board().text
