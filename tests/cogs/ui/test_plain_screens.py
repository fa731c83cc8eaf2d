"""Screens say enough to choose by, and offer only what can be done."""

import re
from itertools import product

from bot.clock import MINUTE
from bot.learning.facts import Problem, QuestionKind
from bot.learning.hints import asked, last_step
from bot.learning.splits import best_split
from bot.matches.actions.agreements import TAKEBACK
from cogs.ui.outgoing import compose
from tests.support.clans import ALL_ON, arrange
from tests.support.games import play_line
from tests.support.remote import Remote
from tests.support.shortcuts import set_log
from tests.support.sides import team_game

LONG = "Featherstonehaugh-Oyelaran"


async def more(person):
    return (await person.tap("More…")).message.labels


async def test_two_games_against_one_opponent_are_told_apart(world):
    for _ in range(2):
        await world.ann.slash("lineoffour computer", first="me", thread=False)
    await set_log(world, await world.match(), ["4x7", "4x5"])
    text = (await world.ann.slash("lineoffour resign")).text
    assert "Which one" in text and "Move 1, last active <t:" in text and "Move 3, last active <t:" in text


async def test_take_back_is_offered_to_whoever_has_moved_or_is_asked(world):
    match = await world.start("lineoffour")
    assert "Take back" not in await more(world.ann)
    await play_line(world, match, ["4x7"])
    assert "Take back" in await more(world.ann) and "Take back" not in await more(world.bob)
    await Remote(world).do(world.ann, "propose", match, TAKEBACK)
    assert "Accept takeback" in await more(world.bob)


async def test_only_a_captain_is_shown_the_offers_that_a_side_can_make(world):
    await team_game(world, "lineoffour", [world.ann, world.cat], [world.bob], log=["4x7", "4x5"])
    assert {"Take back", "Offer a draw"} <= set(await more(world.ann))
    assert not {"Take back", "Offer a draw"} & set(await more(world.cat))


async def test_no_line_can_break_inside_a_sum(world):
    await play_line(world, await world.start("lineoffour"), ["2x6"])
    texts = [part.get("content", "") for part in world.board().raw.components]
    assert any("played **2\xa0×\xa06\xa0=\xa012**" in text for text in texts)


async def test_no_line_can_break_inside_the_sums_of_a_lesson(world):
    for a, b, kind in product(range(1, 13), range(1, 13), QuestionKind):
        problem = Problem(a, b, kind)
        lesson = f"{asked(problem)}\n{last_step(problem, best_split(problem, {}))}"
        assert not re.search(r" [×÷+−=]|[×÷+−=] ", (await compose(world.bot, None, lesson))["content"])


async def test_the_openings_have_short_names_and_are_explained_in_the_open_menu(world):
    panel = (await world.ann.slash("play")).message
    await world.ann.tap("Options…", panel)
    (menu,) = (each for each in panel._parts(3) if each["placeholder"] == "standard opening")
    explained = {each["label"]: each["description"] for each in menu["options"]}
    assert explained["split opening"] == "split: each player sets one marker" and len(explained) == 3


async def test_the_deadline_stays_half_way_through_a_move_in_play_my_turns(world):
    wilma, mungo = (world.person(name, nick=f"{name} {LONG}") for name in ("Wilma", "Mungo"))
    await arrange(world, [*ALL_ON, "roll:high:low:9x4"], people=(wilma, mungo), style="picture")
    desk = (await wilma.tap("turns", (await wilma.slash("games")).message)).message
    assert "Against **Mungo Feather…**\n" in desk.text
    await wilma.tap("Nudge B", desk)
    assert "Move by" in desk.text


async def test_news_for_a_crowd_is_said_again_under_their_names(world):
    crowd = [world.person(f"{number} {LONG}") for number in range(24)]
    match = await team_game(world, "lineoffour", crowd[:12], crowd[12:], log=["4x7", "4x5"])
    await Remote(world).do(crowd[0], "concede", match)
    await world.wait(10 * MINUTE)
    (news,) = (each for each in world.messages() if each.is_notice and "resigned" in each.text)
    first, _names, last = news.text.split("\n")
    assert first == last and len(news.pings) == 23


async def test_a_warning_stays_on_the_fullest_board(world):
    wilma, mungo = (world.person(name, nick=f"{name} {LONG}") for name in ("Wilma", "Mungo"))
    match = await world.start("lineoffour", wilma, mungo, clock="3d")
    await world.deny("send_messages")
    await play_line(world, match, ["4x7"], [wilma, mungo])
    await wilma.slash("lineoffour draw")
    assert "To send reminders, I need" in (await mungo.slash("lineoffour board")).text
