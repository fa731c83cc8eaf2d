"""How learners hear of homework."""

from bot.clock import DAY, HOUR
from tests.support.classes import dms, do_homework, found_class, set_homework
from tests.support.drills import acting, fields


def close_dms(world, person):
    path = f"/channels/{person.user.dm_channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50007, times=None)


async def test_reminders_are_private_and_the_channel_gets_one_line_with_no_names(world):
    eve, fay, gus, hal = map(world.person, ("eve", "fay", "gus", "hal"))
    class_id = await found_class(world, world.ann, [world.bob, world.cat, world.dan, eve, fay, gus, hal])
    await world.dan.slash("settings", notices="dm", quiet_hours="17-20")
    await eve.slash("settings", notices="off")
    await fay.slash("settings", away_until="10 days")
    close_dms(world, hal)
    work = await set_homework(world, world.ann, due="4 days", questions=2)
    await do_homework(world, world.cat, work)
    await world.app.classes.leave(acting(world, gus), class_id)

    await world.wait(3 * DAY + 17 * HOUR)
    await world.restart()
    assert world.messages() == []
    await world.wait(2 * HOUR)
    assert len(dms(world, world.bob)) == 1 and dms(world, world.dan) == []
    await world.wait(12 * DAY)
    (line,) = world.messages()
    assert not line.pings and "\n" not in line.text and "<@" not in line.text and "Monday maths" in line.text
    assert [len(dms(world, each)) for each in (world.bob, world.dan, world.cat, eve, fay, gus, hal)] == [
        1,
        1,
        0,
        0,
        0,
        0,
        0,
    ]

    (summary,) = dms(world, world.ann)
    assert "1 of 5 done" in summary.text and "Away or excused: fay" in summary.text
    assert "Not done: bob, dan, eve and hal" in summary.text
    listed = (await world.dan.tap("My homework", dms(world, world.dan)[0])).message
    assert "late work still counts" in listed.text
    assert len(fields(await world.dan.tap("Do homework", listed))) == 2


async def test_private_news_that_no_dm_can_carry_waits_in_play(world):
    class_id = await found_class(world, world.ann, [world.bob, world.cat, world.dan])
    await world.cat.slash("settings", notices="off")
    close_dms(world, world.bob)
    await world.app.classes.add_tutor(acting(world, world.ann), class_id, world.dan.id)
    await world.wait(3 * DAY)
    assert world.messages() == []
    for learner in (world.bob, world.cat):
        told = await learner.tap("Class news (1)", (await learner.slash("play")).message)
        assert "new tutor" in told.text and "and dan" in told.text
        assert "My class" in (await learner.slash("play")).message.labels


async def test_homework_is_in_play_and_in_the_digest_while_it_is_open(world):
    await found_class(world, world.ann, [world.bob])
    await world.bob.slash("settings", digest="8")
    work = await set_homework(world, world.ann, due="tomorrow")
    await world.wait(4 * DAY)
    assert len(dms(world, world.bob)) == 2 and not any(each.pings for each in world.messages())
    assert all(
        "7 times table" in each.text and "My homework" in each.labels for each in dms(world, world.bob)
    )

    panel = (await world.bob.slash("play")).message
    assert "Monday maths" in (await world.bob.tap("My homework (1)", panel)).text
    await do_homework(world, world.bob, work)
    assert not any("homework" in label for label in (await world.bob.slash("play")).message.labels)
