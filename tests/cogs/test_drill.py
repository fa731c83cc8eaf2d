import re

from bot.store import learning


def question(panel):
    return tuple(map(int, re.search(r"What is (\d+) × (\d+)\?", panel.text).groups()))


async def give(person, panel, *, off_by=0):
    a, b = question(panel)
    await person.fill(await person.tap(panel.labels[0], panel), a * b + off_by)
    return a, b


async def note_answers(world, person, *answers):
    await world.app.write(
        lambda tx: [learning.record_answer(tx.db, person.id, *answer, tx.now) for answer in answers]
    )


async def test_a_drill_with_misses_and_a_restart_fills_the_map(world):
    panel = (await world.ann.slash("practice", table=7)).message
    assert panel.private

    a, b = await give(world.ann, panel, off_by=1)
    assert "Not quite" in panel.text and question(panel) == (a, b) and f"= {a * b}" not in panel.text
    await world.restart()
    await give(world.ann, panel, off_by=1)
    assert f"{a} × {b} = {a * b}" in panel.text and "Question 2 of 10" in panel.text
    await give(world.ann, panel, off_by=1)
    asked = [(a, b), *[await give(world.ann, panel) for _ in range(9)]]

    assert len(set(asked)) == 10 and all(7 in pair for pair in asked)
    assert "**8 of 10** right first time." in panel.text
    assert world.messages() == []
    await world.ann.tap("My progress", panel)
    assert "8 of 10 answers right first time" in panel.text
    assert f"{min(a, b)} × {max(a, b)}" in panel.text.partition("Work on next")[2]


async def test_a_drill_is_timed_only_on_request(world):
    panel = (await world.ann.slash("practice", timed=True)).message
    world.now += 42
    for _ in range(10):
        await give(world.ann, panel)
    assert "**10 of 10** right first time in 42 seconds" in panel.text
    await world.ann.tap("Ten more", panel)
    assert "Question 1 of 10" in panel.text


async def test_words_and_old_questions_do_not_count(world):
    old = (await world.ann.slash("practice")).message
    assert (await world.ann.fill(await world.ann.tap("Answer", old), "dunno")).refuses("in digits")
    form = await world.ann.tap("Answer", old)
    await world.ann.slash("practice")
    assert (await world.ann.fill(form, 12)).refuses("gone by")
    assert await world.app.read(lambda tx: learning.tallies(tx.db, world.ann.id)) == {}


async def test_with_nothing_answered_the_map_is_empty_and_says_how_to_begin(world):
    panel = (await world.ann.slash_in_dm("progress")).message
    assert panel.private and "Heat map" in panel.alt and "Nothing here yet" in panel.text
    await world.ann.tap("Practise", panel)
    assert "Question 1 of 10" in panel.text and panel.alt is None


async def test_a_fact_and_its_mirror_are_one(world):
    await note_answers(world, world.ann, (3, 4, True), (4, 3, False))
    await world.deny("attach_files")
    progress = await world.ann.slash("progress")
    assert "1 of 2 answers" in progress.text and progress.text.endswith("**Work on next:** 3 × 4")
    assert "Attach Files" in progress.text


async def test_the_class_map_needs_five_who_share_and_have_answered(world):
    teacher, eve, fay = world.person("teacher", manages=True), world.person("eve"), world.person("fay")
    sharers = [world.ann, world.bob, world.cat, world.dan, eve]
    for pupil in sharers:
        await pupil.slash("settings", share_progress=True)
    for pupil in sharers[:4]:
        await note_answers(world, pupil, (7, 8, pupil is world.ann))
    await note_answers(world, fay, (6, 9, False))
    assert (await teacher.slash("progress", whose="class")).refuses("once 5 members", "So far: 4")

    await note_answers(world, eve, (7, 8, True))
    shown = await teacher.slash("progress", whose="class")
    assert shown.private and "2 of 5 answers" in shown.text
    assert "<@" not in shown.text and "6 × 9" not in shown.text

    assert (await fay.slash("progress", whose="class")).refuses("host of a team game")
    await fay.slash("lineoffour teams")
    assert (await fay.slash("progress", whose="class")).text == shown.text
    await eve.slash("settings", share_progress=False)
    assert (await teacher.slash("progress", whose="class")).refuses("So far: 4")
