import re

import pytest

from bot.clock import DAY
from bot.learning import rows
from bot.learning.drill import Grade
from tests.support.drills import acting, fields, note_answers, send, solve


async def test_ten_questions_with_hints_and_second_tries_take_six_interactions(world):
    first = await world.ann.slash("practice", table=7)
    panel = (await send(world.ann, first, 1, "?")).message
    missed = [question for _field, question, _hint in fields(first)[:2]]
    assert panel.private and panel.text.count("Not quite") == 2
    assert not any(question.replace("?", str(solve(question))) in panel.text for question in missed)

    second = await world.ann.tap("Next questions", panel)
    await world.restart()
    await send(world.ann, second)
    retry = await world.ann.tap("Try again", panel)
    assert [question for _field, question, hint in fields(retry) if hint] == missed
    await send(world.ann, retry, 1)

    asked = [re.findall(r"\d+", question) for _field, question, _hint in fields(first) + fields(second)]
    assert len(set(map(frozenset, asked))) == 10 and all("7" in pair for pair in asked)
    assert f"{missed[0][:-1]}{solve(missed[0])}** is a tricky one" in panel.text
    assert "**8 of 10** right first time." in panel.text and world.messages() == []
    await world.ann.tap("My progress", panel)
    assert "8 of 10 answers right first time" in panel.text and "**Due today:** 2 facts" in panel.text
    assert "×".join(sorted(asked[0], key=int)) in panel.text.partition("Work on next")[2]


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
    assert "needs a number" in panel.text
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
    text = (await world.ann.slash("progress")).text
    assert re.findall(r"\d+% of .*", text) == ["50% of 2 · 29 Dec", "100% of 1 · 5 Jan"]
    assert "2 of 3 answers" in text and "1 answer read off" in text
    assert "Work on next" not in text and "Attach Files" in text
