"""Chapters beside the tour's, in which lists are as long as they get."""

from bot import limits
from bot.clock import DAY, HOUR, MINUTE
from bot.features.classes.limits import NAME_LENGTH
from bot.locales.languages import code_for
from bot.people.preferences import Player, save_player
from tests.browser.worst_cases import LONG_NAMES
from tests.support import classes, shortcuts
from tests.support.games import long_lines, reload
from tests.support.remote import dms


def _class_name(day):
    return f"{day} Afternoon Multiplication Workshop, Upper Secondary School"[:NAME_LENGTH]


async def _strangers(world, chapter, count):
    people = [world.person(f"{LONG_NAMES[number % 5][:29]}{chapter}{number}") for number in range(count)]
    world.locales |= {person.id: world.locales[world.ann.id] for person in people}
    # What the bot sends on its own goes by the language that it last heard.
    heard = Player(locale=code_for(world.locales[world.ann.id]))
    await world.app.write(lambda tx: [save_player(tx.db, person.id, heard) for person in people])
    return people


async def _crowd(world, me, others):
    """Many games that wait for them, and many that have ended."""
    await shortcuts.history(world, (me, *others[:3]), (others[0], me, *others[1:3]), game="clanlines")
    await shortcuts.history(world, *((me, other) for other in others), *((other, me) for other in others))
    where = {"guild": world.guild.id, "channel": world.channel.id}
    ids = [each.id for each in (me, *others)]
    await world.app.write(lambda tx: shortcuts.begin(tx, ids[:4], game="clanlines", **where))
    await world.app.write(lambda tx: [shortcuts.begin(tx, [me.id, other], **where) for other in ids[1:] * 2])


async def many_notices(crawl, world, ann, bob):
    me, *others = await _strangers(world, "n", 6)
    await crawl.run(me, "play")
    await _crowd(world, me, others)
    await world.wait(10 * MINUTE)
    crawl.keep("notices")


async def which_of_many(crawl, world, ann, bob):
    me, *others = await _strangers(world, "w", 9)
    for other in others:
        await crawl.run(me, "lineoffour challenge", opponent=other, thread=False)
    await crawl.run(me, "lineoffour resign")


async def a_full_digest(crawl, world, ann, bob):
    me, *others = await _strangers(world, "d", 8)
    await crawl.run(me, "settings", time_zone="UTC", digest="8am")
    await classes.found_class(world, me, others, name=_class_name("Monday"))
    await classes.set_homework(world, me, "2, 3, 4, 6, 7, 8, 9, 11 and 12", due="1 day")
    await classes.found_class(world, others[0], [me], name=_class_name("Thursday"))
    for _ in range(3):
        await classes.set_homework(world, others[0], "2, 3, 4, 6, 7, 8, 9, 11 and 12")
    await _crowd(world, me, others[:4])
    await world.wait(2 * DAY + 12 * HOUR)
    crawl.keep("digest")
    digest = next(each for each in dms(world, me) if any("more-news" in c[1] for c in each.controls))
    await me.tap("more-news", digest)


async def class_news(crawl, world, ann, bob):
    me, *others = await _strangers(world, "c", 9)
    await crawl.run(me, "settings", time_zone="UTC", notices="off")
    await classes.found_class(world, me, others, name=_class_name("Friday"))
    for _ in range(4):
        work = await classes.set_homework(
            world, me, "2, 3, 4, 6, 7, 8, 9, 11 and 12", due="1 day", questions=5
        )
        for learner in others[:4]:
            await classes.do_homework(world, learner, work, knows=lambda fact: False)
    await world.wait(2 * DAY)
    await crawl.run(me, "play")
    await crawl.tap(me, "class-news")


async def ten_plans(crawl, world, ann, bob):
    me, other = await _strangers(world, "p", 2)
    match = await world.start("lineoffour", me, other, style="emoji")
    await crawl.run(me, "lineoffour move", factors="4x7")
    for line in long_lines((await reload(world, match)).state, limits.PLANNED_LINES):
        await crawl.run(me, "lineoffour plan", moves=line)
    await crawl.tap(me, "plan-page", "plan-drop")
    await crawl.run(me, "lineoffour resign")


async def help_and_each_setting(crawl, world, ann, bob):
    (me,) = await _strangers(world, "s", 1)
    await crawl.run(me, "help")
    await crawl.run(me, "settings", time_zone="UTC")
    for _label, route, _menu in crawl.last.message.controls:
        if route.startswith("fl:setting:"):
            await crawl.tap(me, route.removeprefix("fl:"), "settings")


LONG_LISTS = (many_notices, which_of_many, a_full_digest, class_news, ten_plans, help_and_each_setting)
