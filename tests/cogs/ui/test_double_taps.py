"""No button that can't be undone takes the place of the one just tapped."""

from random import Random

import pytest

from cogs.ui import double_taps
from rules.clanlines.parts import Card
from tests.support.clans import ALL_ON, arrange
from tests.support.desks import moves_on
from tests.support.games import any_move, reload, tap_move
from tests.support.remote import Remote
from tests.support.sides import cast, load_dice, team_game
from tests.support.talk import Person

_ROW, _BUTTON, _TEXT, _CONTAINER, _RED = 1, 2, 10, 17, 4
IRREVERSIBLE = {"play", "confirm", "play-card", "accept", "agree", "let-in", "plan-drop", "puzzle-move"}


def rows(message):
    """From the foot: how far above it each row of controls begins, and its buttons."""
    parts = [
        part
        for top in message.raw.components
        for part in (top["components"] if top["type"] == _CONTAINER else [top])
    ]
    found, height = [], 0
    for part in reversed(parts):
        if part["type"] == _ROW:
            found.append((height, [each for each in part["components"] if each["type"] == _BUTTON]))
        height += {_ROW: 40, _TEXT: 8 + 20 * (part.get("content", "").count("\n") + 1)}.get(part["type"], 400)
    return found


def spot(message, route):
    return next(
        (foot + 20 for foot, row in rows(message) if route in [each["custom_id"] for each in row]), None
    )


def irreversible_at(message, height):
    under = [each for foot, row in rows(message) if foot <= height < foot + 40 for each in row]
    return [
        each["custom_id"]
        for each in under
        if not each.get("disabled")
        and (each["custom_id"].split(":")[1] in IRREVERSIBLE or each["style"] == _RED)
    ]


@pytest.fixture
def checked(world, monkeypatch):
    """Checks every tap whose finger could go on to play, and lists the routes that it checked."""
    tap, routes = Person.tap, []

    async def tap_and_look(person, label, message=None):
        message = message or world.board()
        route = message.route(label)
        height = spot(message, route)
        reply = await tap(person, label, message)
        if height and (message.private or (await world.match()).waits_on == person.id):
            assert irreversible_at(message, height) == [], f"after {route}"
            routes.append(route)
        return reply

    monkeypatch.setattr(Person, "tap", tap_and_look)
    return routes


async def test_every_final_action_exists(world):
    assert IRREVERSIBLE <= double_taps.FINAL <= set(world.bot.actions)


@pytest.mark.parametrize("card", [Card.AGAIN, Card.MULTIPLIER, Card.NUDGE])
async def test_turns_of_clan_lines(world, checked, card):
    match, rng = await arrange(world, ALL_ON, card, style="emoji"), Random(0)
    for _ in range(8):
        match = await reload(world, match)
        move = next(iter(match.state.card_plays()), None) or any_move(match, rng)
        await tap_move(world, [world.ann, world.bob][match.state.to_move], match, move)
    assert any(":play-card:" in route for route in checked) and any(":roll:" in route for route in checked)


async def test_the_steps_from_rolling_ones_own_piece(world, checked, monkeypatch):
    await arrange(world, ALL_ON, style="emoji")
    load_dice(world, monkeypatch, 9, 4)
    for label in ("High × low", "to:8x3", "Cancel", "to:10x5", "Cancel", "Nudge B", "Cancel"):
        await world.ann.tap(label)
    # The two squares are picked from a menu, which takes more than a tap.
    assert "Pass" in world.board().labels and len(checked) == 5


async def test_a_board_that_a_job_draws_after_a_vote(world):
    match = await team_game(world, "clanlines", [world.ann], [world.bob], log=ALL_ON)
    dice = spot(world.board(), world.board().route("Low × low"))
    await cast(world, match, world.ann, "roll:low:low")
    await world.wait(3)
    assert "Pass" in world.board().labels and irreversible_at(world.board(), dice) == []


async def test_the_computers_reply_puts_no_dice_where_pass_was(world, checked):
    match = await arrange(world, [*ALL_ON, "roll:low:low:4x4"], style="emoji")
    passing = spot(world.board(), world.board().route("Pass"))
    await Remote(world).move(world.ann, match, "pass")
    assert "Low × low" in world.board().labels and irreversible_at(world.board(), passing) == []


@pytest.mark.parametrize("marker", ["1", "9"])
async def test_accepting_and_the_first_move_of_line_of_four(world, checked, marker):
    await world.start("lineoffour", first="them", style="emoji")
    await world.bob.tap(marker)
    assert [route.split(":")[1] for route in checked] == ["accept", "step"]


@pytest.mark.parametrize("marker", ["1", "9"])
async def test_the_second_markers_keys_stay_together_over_one_row_with_no_grey_button(world, marker):
    await world.start("lineoffour")
    await world.ann.tap(marker)
    (_foot, footer), *keys = rows(world.board())
    assert [each["label"] for each in footer] == ["Cancel", "More…"]
    assert [(foot - keys[0][0], len(row)) for foot, row in keys] == [(0, 3), (40, 3), (80, 3)]


async def test_a_planned_reply_and_the_lines_of_a_plan(world, checked):
    await Remote(world).start(world.ann, world.bob, moves=["4x7"])
    for line in ("4x5 5x6", "4x6 6x6"):
        plan = await world.ann.slash("lineoffour plan", moves=line)
    await world.ann.tap("Remove line 2", plan.message)
    await world.bob.tap("4x5")
    assert len(checked) == 2


async def test_the_next_game_in_play_my_turns(world, checked):
    remote = Remote(world)
    for guest in (world.bob, world.cat, world.dan):
        await remote.start(
            guest, world.ann, moves=["4x7"], channel=world.guild.create_text_channel(guest.name)
        )
    desk = (await world.ann.tap("turns", (await world.ann.slash("games")).message)).message
    for key in (0, -1):
        await world.ann.tap(moves_on(desk)[key].removeprefix("fl:"), desk)
    assert moves_on(desk) and len(checked) == 3


async def test_questions_that_ask_whether_you_are_sure(world, checked):
    await world.start("lineoffour", style="emoji")
    for panel, label in (
        (await world.ann.tap("More…"), "Resign"),
        (await world.ann.slash("mydata"), "mydata-confirm"),
    ):
        await world.ann.tap(label, panel.message)
        assert any(each.startswith("Yes") for each in panel.message.labels)


async def test_a_puzzle(world, checked):
    puzzle = (await world.ann.slash("lineoffour puzzle", kind="2")).message
    route = next(route for _, route, _ in puzzle.controls if ":puzzle-move:" in route)
    await world.ann.tap(route.removeprefix("fl:"), puzzle)
    assert checked == [route]
