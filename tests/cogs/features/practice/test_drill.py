import re

import pytest

from bot.clock import DAY
from bot.learning import rows
from bot.learning.drill import Drill, Grade
from bot.learning.facts import Problem
from tests.support.drills import acting, fields, note_answers, send, solve


async def test_ten_questions_are_scored_and_then_each_miss_is_taught_alone(world):
    first = await world.ann.slash("practice", table=7)
    assert "counts as a miss" in str(first.result.modal)
    panel = (await send(world.ann, first, 1, "?")).message
    missed = [question for _field, question, _hint in fields(first)[:2]]
    assert panel.private and "2 were not quite right" in panel.text and panel.alt is None

    second = await world.ann.tap("Next questions", panel)
    await world.restart()
    await send(world.ann, second)
    assert "**8 of 10** right first time." in panel.text and "dots" in panel.alt
    assert missed[0] in panel.text and missed[1] not in panel.text
    retry = await world.ann.tap("Try again", panel)
    ((_field, question, hint),) = fields(retry)
    assert question == missed[0] and hint in panel.text
    await send(world.ann, retry, 1)
    assert f"📌 {missed[0][:-1]}{solve(missed[0])}" in panel.text and missed[1] not in panel.text
    await world.ann.tap("Got it", panel)
    assert missed[1] in panel.text and missed[0][:-1] not in panel.text
    await send(world.ann, await world.ann.tap("Try again", panel))

    asked = [re.findall(r"\d+", question) for _field, question, _hint in fields(first) + fields(second)]
    assert len(set(map(frozenset, asked))) == 10 and all("7" in pair for pair in asked)
    assert "**8 of 10** right first time." in panel.text and world.messages() == []
    await world.ann.tap("My progress", panel)
    assert "**Due today:** 2 facts" in panel.text
    assert "×".join(sorted(asked[0], key=int)) in panel.text.partition("Work on next")[2]
    await world.ann.tap("Week by week", panel)
    assert panel.text.count("8 of 10") == 1


async def test_a_miss_is_taught_from_what_was_right_before_and_second_tries_are_not_timed(world):
    ann = acting(world, world.ann)
    await note_answers(world, ann.user, (4, 7, True))
    drill = Drill(0, (Problem(7, 8),), (Grade.WAITING,), started=world.now - 9)
    await world.app.write(lambda tx: rows.save_drill(tx.db, ann.user, drill))
    await world.app.practice.answer_drill(ann, 0, {0: "54"})
    world.now += 60
    drill = (await world.app.practice.answer_drill(ann, 1, {0: "55"})).drill
    assert (drill.split(0), drill.seconds) == ((7, 4, 4), 9)


async def test_ten_more_keeps_the_tables_the_kind_and_the_timer(world):
    form = await world.ann.slash("practice", tables="6, 7 and 8", kind="divide", timed=True)
    world.now += 42
    panel = (await send(world.ann, form)).message
    await send(world.ann, await world.ann.tap("Next questions", panel))
    assert "**10 of 10** right first time in 42 seconds" in panel.text
    more = await world.ann.tap("Ten more", panel)
    assert all(re.fullmatch(r"\d+ ÷ [678] = \?", each[1]) for each in fields(form) + fields(more))


async def test_blanks_words_and_old_forms_do_not_count(world):
    form = await world.ann.slash("practice")
    panel = (await send(world.ann, form, "lots", "")).message
    assert "2 answers had no number" in panel.text and "counts as a miss" in panel.text
    again = await world.ann.tap("Next questions", panel)
    assert fields(again)[:2] == fields(form)[:2]
    await world.ann.slash("practice")
    assert (await send(world.ann, again)).refuses("gone by")
    assert (await world.ann.slash("practice", tables="7, 13")).refuses("no 13 times table")
    progress = await world.app.practice.progress(acting(world, world.ann))
    assert (progress.right, progress.asked) == (3, 3)


async def test_a_drill_of_the_first_release_goes_on_from_its_open_form(world):
    old = {"serial": 3, "questions": [[2, 3], [7, 8], [4, 5]], "first_tries": [True, False], "index": 1}
    await world.app.write(lambda tx: rows.save_solo(tx.db, world.ann.id, "drill", old | {"misses": 1}))
    marking = await world.app.practice.answer_drill(acting(world, world.ann), 3, "56")
    assert marking.drill.marks == (Grade.RIGHT, Grade.MENDED, Grade.WAITING) and not marking.first_tries


@pytest.mark.parametrize("from_the_first_release", [False, True])
async def test_the_facts_to_work_on_are_asked_next_and_then_clear(world, from_the_first_release):
    ann, missed = acting(world, world.ann), [(6, 7), (7, 8), (8, 9), (7, 12), (6, 8)]
    for _ in range(3):
        if from_the_first_release:
            await world.app.write(
                lambda tx: [rows.record_answer(tx.db, ann.user, *each, False, tx.now) for each in missed]
            )
        else:
            await note_answers(world, ann.user, *((*each, False) for each in missed))
    assert set((await world.app.practice.progress(ann)).focus) == set(missed)

    drill = await world.app.practice.begin_drill(ann)
    assert set(missed) <= {problem.fact for problem in drill.problems}
    while not drill.finished:
        typed = {index: str(drill.problems[index].answer) for index in drill.form}
        drill = (await world.app.practice.answer_drill(ann, drill.serial, typed)).drill
    progress = await world.app.practice.progress(ann)
    assert (progress.focus, progress.due, progress.scores[7, 8]) == ([], 0, (1, 4))
    world.now += DAY
    assert (await world.app.practice.progress(ann)).due == 5


async def test_with_nothing_answered_the_map_is_empty_and_says_how_to_begin(world):
    panel = (await world.ann.slash_in_dm("progress")).message
    assert panel.private and "Heat map" in panel.alt and "Nothing here yet" in panel.text
    assert len(fields(await world.ann.tap("Practise", panel))) == 5


async def test_progress_shows_each_week(world):
    await note_answers(world, world.ann, (3, 4, True), (7, 8, False))
    world.now += 7 * DAY
    await note_answers(world, world.ann, (7, 8, True))
    await note_answers(world, world.ann, (6, 9, False), recall=False)
    await world.deny("attach_files")
    panel = (await world.ann.slash("progress")).message
    assert "Work on next" not in panel.text and "Attach Files" in panel.text
    await world.ann.tap("Week by week", panel)
    assert re.findall(r"` (.*)", panel.text) == ["29 Dec: **1 of 2**", "5 Jan: **1 of 1**"]
    assert "2 of 3 answers" in panel.text and "1 answer read off" in panel.text
