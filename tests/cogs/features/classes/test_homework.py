from datetime import UTC, datetime

import pytest

from bot.clock import DAY, HOUR
from bot.errors import Refusal
from bot.features.classes import limits, topics, worksheet
from bot.features.classes.model import HomeworkStatus
from bot.store import tables
from tests.support.classes import dms, do_homework, enrol, found_class, marks_of, refused, set_homework
from tests.support.drills import acting, fields, note_answers, send


async def test_from_nothing_to_a_first_markbook(world):
    tutor, bob = world.ann, world.bob
    invitation = (await tutor.slash("class create", name="Monday maths")).message
    assert not invitation.private and "tutors will see" in invitation.text
    await tutor.slash("settings", time_zone="London")
    post = (await tutor.slash("class homework", tables="6, 7 and 8", due="Friday", questions=12)).message
    assert not post.private and not post.pings and "the 6, 7 and 8 times tables (12 questions)" in post.text

    offered = (await bob.tap("Do homework", post)).message
    assert offered.private and "tutors will see" in offered.text
    await bob.tap("Join class", offered)
    await world.cat.tap("Join class", invitation)
    assert "2 learners" in invitation.text
    panel = (await send(bob, await bob.tap("Do homework", offered), 1)).message
    assert panel.private and "**5 of 12** done" in panel.text and "1 was not quite right" in panel.text

    await world.restart(down=DAY / 2)
    panel = (await send(bob, await bob.tap("Do homework", post))).message
    await send(bob, await bob.tap("Try again", panel))
    last = await bob.tap("Next questions", panel)
    assert len(fields(last)) == 2 and last.result.modal["title"] == "Questions 11–12 of 12"
    await send(bob, last)
    assert "Handed in! **11 of 12**" in panel.text
    assert "Handed in!" in (await bob.tap("Do homework", post)).text

    book = (await tutor.slash("class marks")).messages[-1]
    assert book.text.index("**cat** · nothing done yet") < book.text.index("**bob**")
    assert "Homework: 1 of 1 done · 92% of 12 right" in book.text
    await tutor.tap("bob", book)
    assert "11 of 12 answers" in book.text and book.alt.endswith(": 11.")
    assert "Heat map" in (await tutor.tap("Map", book)).message.alt
    for step in ("Back", "Back", "Homework"):
        await tutor.tap(step, book)
    await tutor.tap(book.labels[-1], book)
    assert "1 of 2 done" in book.text and "Not done: cat" in book.text
    assert (await (await tutor.tap("Worksheet", book)).message.file()).startswith(b"%PDF")
    await tutor.tap("Withdraw…", book)
    await tutor.tap("Yes, withdraw", book)
    assert "None yet" in book.text and not post.exists


async def test_a_due_day_ends_at_the_tutors_midnight(world):
    await world.ann.slash("settings", time_zone="New York")  # Still Wednesday 31 December there.
    await found_class(world, world.ann)
    for typed, day in ((None, 8), ("Friday", 3), ("10 days", 11), ("today", 1), ("5 Jan", 6)):
        work = await set_homework(world, world.ann, due=typed)
        assert work.due + 1 == datetime(2026, 1, day, 5, tzinfo=UTC).timestamp(), typed
    assert (await set_homework(world, world.ann, due="in 2 hours")).due == world.now + 2 * HOUR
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
    assert marks[bob.user].results[past.id].standing is HomeworkStatus.LATE and marks[bob.user].correct == 3
    assert list(marks[cat.user].results) == [still_open.id]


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


async def test_a_tutor_with_no_time_zone_is_asked_once_before_a_day_is_read(world):
    await found_class(world, world.ann)
    question = (await world.ann.slash("class homework", tables="7", due="Friday")).message
    assert question.private and "time zone" in question.text and not await world.rows(tables.homework)
    await world.ann.tap(next(label for label in question.labels if label.startswith("16:00")), question)
    await world.ann.tap(next(label for label in question.labels if "Los Angeles" in label), question)
    again = (await world.ann.slash("class homework", tables="8", due="Friday")).message
    midnight = datetime(2026, 1, 3, 8, tzinfo=UTC).timestamp()
    assert [row["due"] + 1 for row in await world.rows(tables.homework)] == [midnight, midnight]
    assert not again.private and len(world.messages()) == 2


async def test_homework_with_no_date_is_set_at_once_and_moves_to_its_tutors_midnight(world):
    await found_class(world, world.ann)
    post, question = (await world.ann.slash("class homework", tables="7")).messages
    assert not post.private and question.private and "midnight UTC" in question.text
    await world.ann.tap(next(label for label in question.labels if label.startswith("16:00")), question)
    await world.ann.tap(next(label for label in question.labels if "Los Angeles" in label), question)
    assert len((await world.ann.slash("class homework", tables="8")).messages) == 1
    midnight = datetime(2026, 1, 8, 8, tzinfo=UTC).timestamp()
    assert [row["due"] + 1 for row in await world.rows(tables.homework)] == [midnight, midnight]


async def test_repeating_an_answer_that_was_just_shown_is_no_first_try(world):
    await found_class(world, world.ann, [world.bob])
    shown = set()

    def once_shown(fact):
        return fact in shown or shown.add(fact)

    await do_homework(
        world,
        world.bob,
        await set_homework(world, world.ann, questions=60),
        lambda fact: bool(once_shown(fact)),
    )
    marks = (await marks_of(world, world.ann))[world.bob.id]
    assert (marks.correct, marks.asked, marks.secure) == (0, 12, 0) and marks.concerns.weak_tables == (7,)
    assert (marks.homework.done, marks.homework.correct, marks.homework.first_tries) == (1, 0, 12)
    own = await world.app.practice.progress(acting(world, world.bob))
    assert (own.right, own.asked) == (0, 12)


async def test_none_right_is_warned_of_and_met_with_kind_words(world):
    await found_class(world, world.ann, [world.bob])
    post = (await world.ann.slash("class homework", tables="all", questions=8)).message
    await do_homework(
        world,
        world.bob,
        (await world.app.classes.to_do(acting(world, world.bob)))[0].homework,
        lambda fact: False,
    )
    said = (await world.bob.tap("Do homework", post)).text
    assert "🎉" not in said and "you kept going" in said and "0 of 8" in said
    assert (await marks_of(world, world.ann))[world.bob.id].concerns


def test_homework_may_be_of_tables_of_facts_or_at_each_learners_own_level():
    assert topics.read("2x-4x") == ((2, 3, 4), ()) and topics.read(" Own ") == topics.read(
        "their own level"
    ) == ((), ())
    for text in ("7x8, 6x9", "9 × 6 and 8*7", "7x8=56 6X9", "7·8; 6 times 9, 7x8"):
        assert topics.read(text) == ((), ((6, 9), (7, 8))), text
    for text in ("7x13", "7x8, 9", "hard ones", "13"):
        with pytest.raises(Refusal):
            topics.read(text)


async def test_homework_for_chosen_learners_is_known_only_to_them(world):
    service = world.app.classes
    await found_class(world, world.ann, [world.bob, world.cat, world.dan])
    for unknown in ("bob, zed", world.ann.mention):
        assert (await world.ann.slash("class homework", tables="7", learners=unknown)).refuses("one learner")
    reply = await world.ann.slash("class homework", tables="7x8, 6x9", learners=f"{world.bob.mention} Dan")
    assert reply.private and "Only for bob and dan" in reply.text
    (task,) = await service.to_do(acting(world, world.bob))
    assert [fact for fact, _right in sorted(await do_homework(world, world.bob, task.homework))] == [
        (6, 9),
        (6, 9),
        (7, 8),
        (7, 8),
    ]
    assert (
        await refused(service.resume_homework(acting(world, world.cat), task.homework.id)) == "homework-gone"
    )
    assert (
        str(task.homework.id)
        not in (await world.app.account.export(acting(world, world.cat), 10**7)).data.decode()
    )
    await world.wait(9 * DAY)
    assert [len(dms(world, each)) for each in (world.bob, world.cat, world.dan)] == [1, 0, 2]
    assert world.messages() == [] and not (await marks_of(world, world.ann))[world.cat.id].results


async def test_one_tap_sets_the_hardest_facts_without_naming_them_in_public(world):
    class_id = await found_class(world, world.ann, [world.bob])
    await note_answers(world, world.bob, (7, 8, False), (6, 9, False), (2, 2, True))
    book = (await world.ann.slash("class marks")).messages[-1]
    await world.ann.tap("Whole class", book)
    await world.ann.tap("Set these as homework", book)
    (post,) = world.messages()
    assert "2 chosen facts" in post.text and "×" not in post.text
    _group, again = await world.app.classes.set_facts(acting(world, world.ann), class_id, "6x9,7x8")
    assert again.facts == ((6, 9), (7, 8)) and len(await world.rows(tables.homework)) == 1


async def test_homework_set_in_a_staff_channel_reaches_the_class_and_follows_every_change(world):
    service, ann = world.app.classes, acting(world, world.ann)
    class_id = await found_class(world, world.ann, [world.bob, world.cat])
    staff = world.guild.create_text_channel("staff")
    await world.ann.slash("class homework", staff, tables="7", questions=10)
    (post,), (task,) = world.messages(), await service.to_do(acting(world, world.bob))
    await do_homework(world, world.bob, task.homework, forms=1)
    world.now += 9 * DAY
    work = await service.move_date(ann, task.homework.id, "3 days")
    await service.rename(ann, class_id, "Tuesday maths")
    await service.set_language(ann, class_id, "de")
    await service.excuse(ann, work.id, world.cat.id, excused=True)
    await world.tick()
    assert f"<t:{int(work.due)}:f>" in post.text and "Hausaufgabe für Tuesday maths" in post.text
    marks = await marks_of(world, world.ann)
    assert marks[world.bob.id].results[work.id].standing is HomeworkStatus.STARTED
    assert marks[world.cat.id].homework.owed == 0 and not await service.to_do(acting(world, world.cat))
    await service.withdraw_homework(ann, work.id)
    await world.tick()
    assert not post.exists and not world.messages(staff)


async def test_learners_are_told_privately_of_homework_that_their_channel_refuses(world):
    await found_class(world, world.ann, [world.bob])
    await world.deny("send_messages")
    await world.ann.slash("class homework", world.guild.create_text_channel("staff"), tables="7")
    await world.wait(1)
    assert "new homework" in dms(world, world.bob)[0].text


async def test_weekly_homework_keeps_its_hour_when_the_clocks_change_until_it_is_stopped(world):
    world.now = datetime(2026, 3, 23, tzinfo=UTC).timestamp()
    await world.ann.slash("settings", time_zone="London")
    await found_class(world, world.ann, [world.bob])
    first = await set_homework(world, world.ann, due="Friday 9am", repeats=True)
    await world.wait(5 * DAY)
    second = (await world.app.classes.to_do(acting(world, world.bob)))[1].homework
    assert second.due - first.due == 7 * DAY - HOUR and "Do homework" in world.messages()[-1].labels
    await world.app.classes.set_repeating(acting(world, world.ann), second.id, repeats=False)
    await world.wait(15 * DAY)
    assert len(await world.rows(tables.homework)) == 2


async def test_a_worksheet_has_every_question_and_no_fact_twice_before_all_have_come(world):
    await found_class(world, world.ann)
    problems = worksheet.problems(await set_homework(world, world.ann, questions=30))
    assert len(problems) == 30 and len({each.fact for each in problems[:12]}) == 12
    assert all(7 in each.fact for each in problems)


async def test_second_tries_can_be_passed_over_and_the_last_lesson_leads_to_the_hand_in(world):
    tutor, bob, wrong = world.ann, world.bob, [1] * 5
    await bob.tap("Join class", (await tutor.slash("class create", name="5b")).message)
    post = (await tutor.slash("class homework", tables="7", questions=12)).message
    panel = (await send(bob, await bob.tap("Do homework", post), *wrong)).message
    await send(bob, await bob.tap("Next questions", panel), *wrong)
    assert "**10 of 12** done" in panel.text and "dots" in panel.alt
    last = await bob.tap("Next questions", panel)
    assert last.result.modal["title"] == "Questions 11–12 of 12"
    await send(bob, last, *wrong)
    await send(bob, await bob.tap("Try again", panel), 1)
    await bob.tap("Got it", panel)
    assert panel.labels == ["Try again", "Finish"]
    await bob.tap("Finish", panel)
    assert "you kept going" in panel.text and panel.alt is None
    assert "Handed in" in (await bob.tap("Do homework", post)).text
