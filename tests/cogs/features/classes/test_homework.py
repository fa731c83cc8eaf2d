from datetime import UTC, datetime

import pytest

from bot.clock import DAY
from bot.features.classes import limits
from bot.features.classes.model import HomeworkStatus
from tests.support.classes import do_homework, enrol, found_class, marks_of, refused, set_homework
from tests.support.drills import acting, fields, send


async def test_from_nothing_to_a_first_markbook(world):
    tutor, bob = world.ann, world.bob
    invitation = (await tutor.slash("class create", name="Monday maths")).message
    assert not invitation.private and "tutors will see" in invitation.text
    post = (await tutor.slash("class homework", tables="6, 7 and 8", due="Friday", questions=12)).message
    assert not post.private and not post.pings and "the 6, 7 and 8 times tables: 12 questions" in post.text

    offered = (await bob.tap("Do homework", post)).message
    assert offered.private and "tutors will see" in offered.text
    await bob.tap("Join class", offered)
    await world.cat.tap("Join class", invitation)
    assert "2 learners" in invitation.text
    panel = (await send(bob, await bob.tap("Do homework", offered), 1)).message
    assert panel.private and "**5 of 12** done" in panel.text and "Not quite" in panel.text

    await world.restart(down=DAY / 2)
    panel = (await send(bob, await bob.tap("Do homework", post))).message
    await send(bob, await bob.tap("Try again", panel))
    last = await bob.tap("Next questions", panel)
    assert len(fields(last)) == 2 and last.result.modal["title"] == "Questions 11–12 of 12"
    await send(bob, last)
    assert "Handed in! **11 of 12**" in panel.text
    assert "Handed in!" in (await bob.tap("Do homework", post)).text

    book = (await tutor.slash("class marks")).messages[-1]
    assert (
        book.text.index("**cat** · nothing done yet") < book.text.index("**bob**") and "Heat map" in book.alt
    )
    assert "Homework 1 of 1 · 92% of 12 right" in book.text
    await tutor.tap("bob", book)
    assert "11 of 12 answers" in book.text and "Heat map" in book.alt
    await tutor.tap("All learners", book)
    await tutor.tap("Homework", book)
    assert "1 of 2 done" in book.text and "Not done: cat" in book.text
    await tutor.tap(book.labels[-1], book)
    await tutor.tap("Yes, withdraw", book)
    assert "None yet" in book.text and (await world.cat.tap("Do homework", post)).refuses("withdrawn")


async def test_a_due_day_ends_at_the_tutors_midnight(world):
    await world.ann.slash("settings", time_zone="New York")  # Still Wednesday 31 December there.
    await found_class(world, world.ann)
    for typed, day in ((None, 8), ("Friday", 3), ("10 days", 11), ("today", 1), ("5 Jan", 6)):
        work = await set_homework(world, world.ann, due=typed)
        assert work.due + 1 == datetime(2026, 1, day, 5, tzinfo=UTC).timestamp(), typed
    for typed, code in (
        ("yesterday", "due-out-of-range"),
        ("30 Dec", "due-out-of-range"),
        ("soon", "unreadable-date"),
    ):
        assert await refused(set_homework(world, world.ann, due=typed)) == code


async def test_late_work_counts_and_a_newcomer_gets_only_what_is_open(world):
    service, bob, cat = world.app.classes, acting(world, world.bob), acting(world, world.cat)
    class_id = await found_class(world, world.ann, [world.bob])
    past, still_open = [
        await set_homework(world, world.ann, due=due, questions=3) for due in ("tomorrow", "10 days")
    ]
    world.now += 3 * DAY
    await enrol(world, class_id, world.cat)
    assert [task.standing for task in await service.to_do(bob)] == [
        HomeworkStatus.OVERDUE,
        HomeworkStatus.NOT_STARTED,
    ]
    assert [task.homework for task in await service.to_do(cat)] == [still_open]
    assert await refused(service.resume_homework(cat, past.id)) == "before-joining"

    await do_homework(world, world.bob, past)
    marks = await marks_of(world, world.ann)
    assert marks[bob.user].standings[past.id] is HomeworkStatus.LATE and marks[bob.user].correct == 3
    assert list(marks[cat.user].standings) == [still_open.id]


async def test_closing_a_form_gets_no_other_questions_and_sending_it_twice_counts_once(world):
    service, bob = world.app.classes, acting(world, world.bob)
    await found_class(world, world.ann, [world.bob])
    work = await set_homework(world, world.ann)
    drill = (await service.resume_homework(bob, work.id))[1]
    await world.app.practice.begin_drill(bob)
    assert (await service.resume_homework(bob, work.id))[1] == drill
    await service.answer_homework(bob, work.id, drill.serial, {0: "1000"})
    assert await refused(service.answer_homework(bob, work.id, drill.serial, {0: "1"})) == "question-gone"
    assert (await marks_of(world, world.ann))[bob.user].asked == 1


@pytest.mark.parametrize(
    ("limit", "code"), [("OPEN_HOMEWORK", "too-much-open-homework"), ("HOMEWORK", "too-much-homework")]
)
async def test_homework_has_limits(world, monkeypatch, limit, code):
    monkeypatch.setattr(limits, limit, 1)
    await found_class(world, world.ann)
    assert await refused(set_homework(world, world.ann, questions=101)) == "too-many-questions"
    await set_homework(world, world.ann)
    assert await refused(set_homework(world, world.ann)) == code
