"""Who is in a class, and who sees its marks."""

from dataclasses import replace

from msgspec import structs
from simcord.results import ResponseMessage

from bot.clock import DAY
from bot.features.classes import limits, rows
from bot.people.actor import Venue
from bot.store import tables
from tests.support.classes import dms, do_homework, enrol, found_class, marks_of, refused, set_homework, sheet
from tests.support.drills import acting, note_answers
from tests.support.shortcuts import everything

OF_CLASSES = [
    tables.classes,
    tables.class_members,
    tables.class_facts,
    tables.class_weeks,
    tables.class_held_work,
    tables.homework,
    tables.hand_ins,
    tables.class_games,
    tables.attendance,
]


async def practise_elsewhere(world, person):
    actor = replace(acting(world, person), venue=Venue(None, 1))
    drill = await world.app.practice.begin_drill(actor, (12,))
    await world.app.practice.answer_drill(actor, drill.serial, dict.fromkeys(drill.form, "0"))


async def busy_class(world):
    """Ann teaches Bob and Cat, and each table of a class has a row."""
    class_id = await found_class(world, world.ann, [world.bob, world.cat])
    work = await set_homework(world, world.ann, questions=3)
    roll_call = await world.app.classes.open_roll_call(
        acting(world, world.ann), None, "lineoffour", "5m", by_level=True
    )
    for learner in (world.bob, world.cat):
        await do_homework(world, learner, work)
        await world.app.classes.attend(acting(world, learner), roll_call.games.id, is_present=True)
        await practise_elsewhere(world, learner)
    return class_id, work


async def holding(world, identity, among=()):
    stored = await world.app.database.read(lambda db: everything(db, *among))
    return {name for name, rows in stored.items() if str(identity) in str(rows)}


async def test_only_tutors_see_marks_by_command_or_service(world):
    class_id, work = await busy_class(world)
    manager, service = world.person("head", manages=True), world.app.classes
    await found_class(world, world.dan, name="Other class")
    for person in (world.bob, manager, world.dan):
        reply = await person.slash("class marks", **{"class": str(class_id)})
        assert (
            reply.refuses() and len(reply.messages) == 1 and "cat" not in reply.text and not reply.message.alt
        )
    elsewhere = replace(acting(world, world.ann), venue=Venue(1, 2))
    for actor in (
        acting(world, world.bob),
        acting(world, manager, manages_server=True),
        acting(world, world.dan),
        elsewhere,
    ):
        actions = [
            service.markbook(actor, class_id),
            service.markbook(actor, class_id, world.cat.id),
            service.roll(actor, class_id),
            service.workbook(actor, class_id),
            service.summary(actor, work.id),
            service.worksheet(actor, work.id, "a4"),
            service.rename(actor, class_id, "Mine"),
            service.set_language(actor, class_id, "de"),
            service.reopen(actor, class_id),
            service.set_facts(actor, class_id, "7x8"),
            service.move_date(actor, work.id, "Friday"),
            service.set_repeating(actor, work.id, repeats=True),
            service.excuse(actor, work.id, world.cat.id, excused=True),
            service.add_tutor(actor, class_id, actor.user),
            service.remove(actor, class_id, world.cat.id),
            service.withdraw_homework(actor, work.id),
        ]
        assert {await refused(deed) for deed in actions} == {"tutors-only"}


async def test_a_second_tutor_sees_marks_until_removed_and_then_old_buttons_fail(world):
    class_id, _work = await busy_class(world)
    panel = (await world.ann.slash("class members")).message
    picker = ResponseMessage(world.env, panel.raw)
    await world.ann._reply(
        await world.ann.actor.select(picker, [world.dan.actor], custom_id=f"fl:class-tutor-ask:{class_id}")
    )
    await world.ann.tap("Yes, add them", panel)
    assert world.messages()[-1].pings == [world.dan.id] and "Tutors: ann and dan" in panel.text
    book = (await world.dan.slash("class marks")).messages[-1]
    assert "**bob**" in book.text
    assert (
        await refused(world.app.classes.remove(acting(world, world.dan), class_id, world.ann.id))
        == "cannot-remove"
    )

    await world.ann.tap("dan", panel)
    await world.ann.tap("Yes, remove", panel)
    for label in ("bob", "Homework", "Workbook", "Whole class"):
        reply = await world.dan.tap(label, book)
        assert (
            "only for a class's tutors" in reply.messages[-1].text and not reply.messages[-1].raw.attachments
        )


async def test_the_tutor_sees_work_from_joining_until_leaving(world):
    await note_answers(world, world.bob, (3, 4, False))
    class_id = await found_class(world, world.ann, [world.bob])
    await note_answers(world, world.bob, (7, 8, True))
    await enrol(world, class_id, world.bob)
    assert (await marks_of(world, world.ann))[world.bob.id].scores == {(7, 8): (1, 1)}
    book = (await world.ann.slash("class marks")).messages[-1]

    await world.bob.tap("Yes, leave", (await world.bob.slash("class leave")).message)
    await note_answers(world, world.bob, (6, 9, True))
    assert "isn't a learner" in (await world.ann.tap("bob", book)).messages[-1].text
    await world.wait(29 * DAY)
    await enrol(world, class_id, world.bob)
    await world.wait(2 * DAY)
    assert (await marks_of(world, world.ann))[world.bob.id].scores == {(7, 8): (1, 1)}

    await world.bob.tap("Yes, leave", (await world.bob.slash_in_dm("class leave")).message)
    await world.wait(30 * DAY)
    assert await holding(world, world.bob.id, OF_CLASSES) == set()
    assert (await world.app.practice.progress(acting(world, world.bob))).asked == 3


async def test_work_done_elsewhere_is_shown_only_once_discord_says_that_they_are_still_there(world):
    class_id = await found_class(world, world.ann, [world.bob, world.cat])
    gone = f"/guilds/{world.guild.id}/members/{world.cat.id}"
    world.env.inject_error("GET", gone, status=500, times=None)
    for learner in (world.bob, world.cat, world.bob):
        await practise_elsewhere(world, learner)
    assert not any(marks.asked for marks in (await marks_of(world, world.ann)).values())
    await world.wait(limits.HELD)
    assert [
        marks.asked > 0 for marks in map((await marks_of(world, world.ann)).get, (world.bob.id, world.cat.id))
    ] == [True, False]
    assert sum(each.path.endswith(f"/members/{world.bob.id}") for each in world.env.http_requests) == 1

    world.mend()
    world.env.inject_error("GET", gone, status=404, code=10007, times=None)
    await world.wait(limits.HELD)
    assert list(await marks_of(world, world.ann)) == [world.bob.id]
    await enrol(world, class_id, world.cat)
    assert (await marks_of(world, world.ann))[world.cat.id].asked == 0


async def test_homework_sent_from_a_dm_by_someone_who_left_the_server_is_not_taken(world):
    service = world.app.classes
    await found_class(world, world.ann, [world.bob])
    work, bob = await set_homework(world, world.ann), replace(acting(world, world.bob), venue=Venue(None, 1))
    await service.resume_homework(bob, work.id)
    await service.answer_homework(bob, work.id, 0, {0: "1"})
    world.env.inject_error("GET", f"/guilds/{world.guild.id}/members/{bob.user}", status=404, code=10007)
    assert await refused(service.answer_homework(bob, work.id, 1, {1: "1"})) == "not-in-class"
    assert not await marks_of(world, world.ann)


async def test_a_holiday_set_after_leaving_the_server_is_not_shown(world):
    await found_class(world, world.ann, [world.bob, world.cat])
    world.env.inject_error("GET", f"/guilds/{world.guild.id}/members/{world.bob.id}", status=404, code=10007)
    for learner in (world.bob, world.cat):
        await learner.slash_in_dm("settings", away_until="10 days")
    marks = await marks_of(world, world.ann)
    assert list(marks) == [world.cat.id] and marks[world.cat.id].away_until


async def test_learners_are_told_of_a_new_tutor_and_the_invitation_names_them(world):
    invitation = (await world.ann.slash("class create", name="Maths")).message
    for learner in (world.bob, world.cat):
        await learner.tap("Join class", invitation)
    class_id = int(invitation.route("Join class").rpartition(":")[2])
    await world.app.classes.add_tutor(acting(world, world.ann), class_id, world.cat.id)
    await world.tick()
    shown = invitation, dms(world, world.bob)[0], await world.bob.slash("class members")
    assert all("Tutors: ann and cat" in each.text for each in shown)


async def test_pace_is_kept_only_for_those_who_were_told_or_have_agreed(world):
    service, bob = world.app.classes, acting(world, world.bob)
    class_id = await found_class(world, world.ann)
    await world.app.write(
        lambda tx: rows.save(tx.db, structs.replace(rows.load(tx.db, class_id), tells_of_pace=False))
    )
    await enrol(world, class_id, world.bob)

    async def pace_after_homework():
        world.now += DAY
        await do_homework(world, world.bob, await set_homework(world, world.ann, questions=10), seconds=45)
        return (await marks_of(world, world.ann))[bob.user].pace

    assert await pace_after_homework() is None
    await service.share_pace(bob, class_id, shares=True)
    assert (await pace_after_homework()).seconds == 45
    await service.share_pace(bob, class_id, shares=False)
    assert await pace_after_homework() is None and "pace" not in str(await world.rows(tables.class_facts))


async def test_someone_removed_stays_out_until_let_back_and_must_join_again(world):
    class_id, work = await busy_class(world)
    service, ann, bob = world.app.classes, acting(world, world.ann), acting(world, world.bob)
    await service.remove(ann, class_id, bob.user)
    await note_answers(world, world.bob, (6, 9, True))
    assert bob.user not in await marks_of(world, world.ann)
    assert (
        await refused(service.join(bob, class_id))
        == await refused(service.resume_homework(bob, work.id))
        == "removed"
    )
    await set_homework(world, world.ann, due="tomorrow")
    world.now += 3 * DAY
    await service.allow_back(ann, class_id, bob.user)
    assert bob.user not in await marks_of(world, world.ann)
    await service.join(bob, class_id)
    marks = (await marks_of(world, world.ann))[bob.user]
    assert (marks.asked, marks.homework.done, marks.homework.owed) == (3, 1, 1)

    await service.remove(ann, class_id, bob.user)
    await world.wait(30 * DAY)
    assert await holding(world, bob.user, OF_CLASSES) == {"class_members"}
    assert await refused(service.join(bob, class_id)) == "removed"


async def test_a_manager_can_close_a_class_which_its_tutor_can_reopen_for_30_days(world):
    class_id, _work = await busy_class(world)
    assert (await world.bob.slash("class close")).refuses("Manage Server")
    assert (await world.ann.slash("class leave")).refuses("only tutor")
    manager = world.person("head", manages=True)
    await manager.tap("Yes, close it", (await manager.slash("class close")).message)
    assert "head closed **Monday maths**" in world.messages()[-1].text
    assert "can reopen it" in dms(world, world.ann)[0].text
    assert (await world.ann.slash("class homework", tables="7")).refuses("closed")
    await note_answers(world, world.bob, (6, 9, True))
    await world.wait(29 * DAY)
    file, book = (await world.ann.slash("class marks")).messages
    assert [row["Questions"] for row in sheet(await file.file())] == ["8", "8"]
    await world.ann.tap("Reopen the class", book)
    await world.wait(2 * DAY)
    await world.app.classes.close(acting(world, world.ann), class_id)
    await world.wait(30 * DAY)
    assert not any((await world.app.database.read(lambda db: everything(db, *OF_CLASSES))).values())
    assert await refused(enrol(world, class_id, world.dan)) == "class-closed"


async def test_mydata_exports_and_erases_all_that_a_class_holds(world):
    class_id, _work = await busy_class(world)

    async def export(person):
        return (await world.app.account.export(acting(world, person), 10**7)).data.decode()

    mine, tutors = await export(world.bob), await export(world.ann)
    held = await holding(world, world.bob.id)
    assert {"class_members", "class_facts", "class_weeks", "hand_ins", "attendance", "weeks", "facts"} <= held
    assert "class_held_work" in held
    assert all(f'"{table}": [\n' in mine for table in held - {"jobs"})
    assert "Monday maths" in mine and "Monday maths" in tutors
    assert str(world.cat.id) not in mine + tutors and str(world.bob.id) not in tutors

    await world.app.account.erase(acting(world, world.bob))
    assert await holding(world, world.bob.id) == set()
    assert list(await marks_of(world, world.ann)) == [world.cat.id]
    await world.app.account.erase(acting(world, world.ann))
    assert await holding(world, world.ann.id) == await holding(world, class_id) == set()


async def test_the_option_class_is_needed_only_with_several(world):
    first = await found_class(world, world.ann, [world.bob], "Year 7")
    await found_class(world, world.ann, name="Year 7 extra")
    await found_class(world, world.dan, [world.ann], "Adults")
    assert (await world.ann.slash("class marks")).refuses("several classes")
    assert list(await world.ann.suggestions("class marks", "class", "YEAR")) == ["Year 7", "Year 7 extra"]
    assert await world.bob.suggestions("class marks", "class") == {}
    for typed in (str(first), "year  7"):
        assert list(await marks_of(world, world.ann, typed)) == [world.bob.id]
    assert await refused(marks_of(world, world.ann, "Adults")) == "no-such-class"


async def test_each_limit_is_refused(world, monkeypatch):
    for limit, most in {
        "LEARNERS": 1,
        "TUTORS": 1,
        "CLASSES_TAUGHT": 1,
        "CLASSES_JOINED": 1,
        "CLASSES_IN_A_SERVER": 2,
    }.items():
        monkeypatch.setattr(limits, limit, most)
    first = await found_class(world, world.ann, [world.bob])
    for name in ("x" * 61, " \u200b\0 "):
        assert await refused(found_class(world, world.cat, name=name)) == "bad-class-name"
    assert await refused(found_class(world, world.cat, name="MONDAY maths")) == "class-name-taken"
    assert await refused(found_class(world, world.ann, name="Second")) == "too-many-classes"
    assert await refused(enrol(world, first, world.cat)) == "class-full"
    assert await refused(world.app.classes.add_tutor(acting(world, world.ann), first, 5)) == "too-many-tutors"
    assert await refused(found_class(world, world.cat, [world.bob], "Second")) == "too-many-classes"
    assert await refused(found_class(world, world.dan, name="Third")) == "server-full-of-classes"
