"""How learners hear of homework."""

from bot.clock import DAY, HOUR
from tests.support.classes import do_homework, found_class, set_homework
from tests.support.drills import acting, fields


def dms(world, person):
    return world.messages(person.user.dm_channel)


async def test_one_reminder_goes_to_those_who_have_not_finished_by_their_settings(world):
    eve, fay, gus, hal = map(world.person, ("eve", "fay", "gus", "hal"))
    class_id = await found_class(world, world.ann, [world.bob, world.cat, world.dan, eve, fay, gus, hal])
    await world.dan.slash("settings", notices="dm", quiet_hours="17-20")
    await eve.slash("settings", notices="off")
    work = await set_homework(world, world.ann, due="4 days", questions=2)
    await do_homework(world, world.cat, work)
    await world.app.classes.leave(acting(world, gus), class_id)

    await world.wait(3 * DAY + 17 * HOUR)
    await world.restart()
    assert world.messages() == []
    await world.wait(2 * HOUR)
    (reminder,) = world.messages()
    assert set(reminder.pings) == {world.bob.id, fay.id, hal.id} and "Monday maths" in reminder.text
    assert dms(world, world.dan) == []
    await world.wait(5 * DAY)
    assert len(world.messages()) == len(dms(world, world.dan)) == 1 and dms(world, eve) == []

    listed = (await world.dan.tap("My homework", dms(world, world.dan)[0])).message
    assert "late work still counts" in listed.text
    assert len(fields(await world.dan.tap("Do homework", listed))) == 2


async def test_homework_is_in_play_and_in_the_digest_while_it_is_open(world):
    await found_class(world, world.ann, [world.bob])
    await world.bob.slash("settings", digest="8")
    work = await set_homework(world, world.ann, due="tomorrow")
    await world.wait(4 * DAY)
    assert len(dms(world, world.bob)) == 2 and world.messages() == []
    assert all(
        "7 times table" in each.text and "My homework" in each.labels for each in dms(world, world.bob)
    )

    panel = (await world.bob.slash("play")).message
    assert "Monday maths" in (await world.bob.tap("My homework (1)", panel)).text
    await do_homework(world, world.bob, work)
    assert not any("homework" in label for label in (await world.bob.slash("play")).message.labels)
