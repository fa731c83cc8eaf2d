import asyncio

import pytest

from bot.errors import Refusal
from bot.matches import levels
from bot.matches.game.reviewing import Learner
from rules.strength import ASKED_STEP, FIRST
from tests.support.coaching import actor_of, finished_after
from tests.support.games import FIRST_PLAYER_WINS, play_line
from tests.support.shortcuts import set_log

TURNED = ("3x6", "2x3", "3x9", "1x9", "9x9", "7x9", "7x7", "5x7", "2x5", "2x7", "2x2", "2x8", "1x8", "3x8")
"""Best play for twelve moves. Then Black hands White the game."""


def read(panel):
    return panel.text.replace("\N{NO-BREAK SPACE}", " ")


async def played_out(world, log=TURNED, **options):
    match = await set_log(world, await world.start("lineoffour", **options), log[:-1])
    return await play_line(world, match, log[-1:])


async def test_a_review_opens_before_the_mistake_and_steps_through_both_proofs(world):
    await played_out(world)
    panel = (await world.ann.tap("Review")).message
    opened = read(panel)
    assert panel.private and "move 13 (1/1) · Black" in opened and "Markers on 2 and 8" in panel.alt
    assert "Played: **8 × 1 = 8**" in opened and "Better: **8 × 3 = 24**" in opened
    assert "a marker on 8 lets them finish the 🟨 line with ⚠️ **8 × 3 = 24**" in opened
    assert panel.labels == ["Why it fails", "Try again from here", "Whole game"]

    for label, winner in (("Why it fails", world.bob), ("Why it works", world.ann)):
        await world.ann.tap(label, panel)
        assert "Step 1 of" in panel.text and "Winning line" not in panel.alt and len(panel.controls) <= 5
        await world.ann.tap("⏭️", panel)
        assert f"and {winner.name} wins" in panel.text and "Winning line" in panel.alt
    await world.ann.tap("Back to the review", panel)
    assert read(panel) == opened
    await world.ann.tap("Whole game", panel)
    assert "Who was ahead" in panel.text
    await world.ann.tap("⏮️", panel)
    assert "move 1 of" in panel.text and f"{world.ann.name} wins in 10 moves" in panel.text
    await world.restart()
    await world.ann.tap("Back to the lessons", panel)
    assert read(panel) == opened


async def test_a_player_is_taught_only_their_own_moves_and_an_onlooker_the_losers(world):
    await played_out(world)
    assert "no clear mistake" in (await world.bob.tap("Review")).text
    assert f"As if you were Black: {world.ann.name}" in (await world.cat.tap("Review")).text


async def test_deep_lessons_wait_until_they_are_asked_for(world):
    await played_out(world, ("4x7", "4x5", "1x5", "1x9", "1x2", "1x8", "1x3"))
    await world.ann.slash("lineoffour resign")
    panel = (await world.ann.tap("Review")).message
    while "Next lesson" in panel.labels:
        assert "force a win" not in panel.text
        await world.ann.tap("Next lesson", panel)
    assert "force a win" not in panel.text
    await world.ann.tap("Harder lessons", panel)
    assert "force a win" in panel.text


async def test_lessons_are_pitched_at_the_readers_level_once_they_have_one(world):
    match, ann = await finished_after(world, TURNED[:4]), actor_of(world, world.ann)
    assert await world.app.coach.learner(ann, match) == Learner(0, [0], None)
    await world.app.write(lambda tx: levels.ask_for(tx, world.ann.id, match, harder=True))
    assert (await world.app.coach.learner(ann, match)).strength == FIRST + ASKED_STEP


async def test_try_again_is_a_private_game_from_before_the_mistake(world):
    await played_out(world)
    public = [message.id for message in world.messages()]
    panel = (await world.ann.tap("Review")).message
    board = (await world.ann.tap("Try again from here", panel)).message
    assert board.private and board.id != panel.id
    await world.ann.tap("3x8", board)
    again = await world.match()
    assert again.is_solo and again.log[:13] == (*TURNED[:12], "3x8")
    assert [message.id for message in world.messages()] == public


async def test_a_takeback_stops_where_the_second_try_began(world):
    await played_out(world)
    panel = (await world.ann.tap("Review")).message
    board = (await world.ann.tap("Try again from here", panel)).message
    await set_log(world, await world.match(), (*TURNED[:12], "3x8", "3x4"))
    await world.ann.slash("lineoffour takeback")
    assert (await world.match()).log == TURNED[:12] and board.private
    assert (await world.ann.slash("lineoffour takeback")).refuses("nothing to take back")
    assert (await world.match()).log == TURNED[:12]


async def test_a_review_is_in_its_readers_style_and_says_what_the_marks_do(world):
    await played_out(world)
    for person, style in ((world.ann, "words"), (world.cat, "emoji")):
        await person.slash("settings", style=style)
        panel = (await person.tap("Review")).message
        assert panel.alt is None and panel.text.count("❌") == (2 if style == "emoji" else 0)
        assert "Played: **8 × 1 = 8**" in read(panel) and "The line: " in panel.text


async def test_a_review_follows_the_players_through_a_swap(world):
    await play_line(world, await world.start("lineoffour", opening="swap"), ("4x7", "swap"))
    await world.ann.slash("lineoffour resign")
    panel = (await world.ann.tap("Review")).message
    assert f"White: {world.ann.name}" in panel.text and "could have played on" in panel.text
    assert "A move to go on with" in panel.text and "Why it fails" not in panel.labels
    await world.ann.tap("Whole game", panel)
    await world.ann.tap("◀️", panel)
    assert f"⚪ {world.bob.name} wins in 10" in panel.text


async def test_line_of_six_calls_nothing_a_mistake_that_is_not_proved(world, monkeypatch):
    monkeypatch.setattr("bot.games.lineoffour.reviews.SECONDS", {6: 0})
    await play_line(world, await world.start("lineoffour", variant="six"), ("4x7", "1x4"))
    await world.ann.slash("lineoffour resign")
    panel = (await world.ann.tap("Review")).message
    assert "could have played on" in panel.text and "1/1" in panel.text
    await world.ann.tap("Whole game", panel)
    await world.ann.tap("◀️", panel)
    assert "too deep" in panel.text and "❌" not in panel.text


async def test_a_clan_lines_review_tells_luck_from_choice(world):
    log = ("roll:high:high:9x10", "place:9x10:A", "roll:low:low:2x3", "place:2x3:A", "roll:high:low:7x1")
    await set_log(world, await world.start("clanlines"), (*log, "place:7x1:B"))
    await world.ann.slash("clanlines resign")
    panel = (await world.ann.tap("Review")).message
    assert "Other dice" in panel.text and "**28 in 36**" in panel.text and "4 in 36 throws" in panel.text
    assert "The marked squares: " in panel.alt and "7 × 1" in panel.alt and "luck" not in panel.text
    await world.ann.tap("Whole game", panel)
    assert f"{world.ann.name}: 1 of 2 throws useful" in panel.text


async def test_an_unplayed_card_stays_secret_in_a_review(world):
    turns = zip(
        ("9x7", "9x8", "9x9", "9x10", "12x7"), ("1x1", "6x1", "1x6", "6x6", "3x4"), "ABCDE", strict=True
    )
    log = [
        notation
        for mine, theirs, letter in turns
        for dice, square in (("high:high", mine), ("low:low", theirs))
        for notation in (f"roll:{dice}:{square}", f"place:{square}:{letter}")
    ]
    deck = {"deck": ["multiplier"] * 16}
    match = await finished_after(world, [*log, "roll:high:high:7x7"], game="clanlines", setup=deck)
    _match, review = await world.app.coach.review(actor_of(world, world.ann), match.id)
    assert "multiplier" in " ".join(review.teach(len(log)).sentences)
    for seat in (0, 1, None):
        assert (len(log) in review.lessons(Learner(seat, [0, 1]))) == (seat == 0)


async def test_a_review_is_made_once_for_everyone_and_one_at_a_time_for_each(world, monkeypatch):
    first, second = [await finished_after(world, FIRST_PLAYER_WINS[:moves]) for moves in (6, 5)]
    runs, go, run = [], asyncio.Event(), world.workers.run

    async def held_run(*arguments):
        runs.append(arguments)
        await go.wait()
        return await run(*arguments)

    monkeypatch.setattr(world.workers, "run", held_run)
    ann, bob = actor_of(world, world.ann), actor_of(world, world.bob)
    asked = [asyncio.create_task(world.app.coach.review(ann, first.id))]
    while not runs:
        await world.look(first.id)
    asked += [asyncio.create_task(world.app.coach.review(person, first.id)) for person in (ann, bob)]
    with pytest.raises(Refusal) as refusal:
        await world.app.coach.review(ann, second.id)
    assert refusal.value.code == "one-at-a-time"
    go.set()
    reviews = [*await asyncio.gather(*asked), await world.app.coach.review(bob, first.id)]
    assert len(runs) == 1 and all(review is reviews[0][1] for _match, review in reviews)
