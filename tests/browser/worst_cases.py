"""Chapters beside the tour's, in which screens are as full as they get."""

from bot.clock import MINUTE
from bot.matches.actions.agreements import DRAW, TAKEBACK
from rules.clanlines.parts import Card
from tests.support import clans, shortcuts
from tests.support.remote import Remote
from tests.support.sides import team_game

LONG_NAMES = [
    f"{first} Featherstonehaugh-Oyelaran" for first in ("Wilma", "Mungo", "Wanda", "Moira", "Waldo")
]


def _long_named(world, count):
    people = [world.person(f"long{number}", nick=LONG_NAMES[number % 5]) for number in range(count)]
    world.locales |= {person.id: world.locales[world.ann.id] for person in people}
    return people


async def two_offers(crawl, world, ann, bob):
    first, second = _long_named(world, 2)
    await crawl.run(
        first, "lineoffour challenge", opponent=second, first="me", opening="swap", board="scrambled"
    )
    await crawl.tap(second, "accept")
    for person, factors in ((first, "4x7"), (second, "4x5")):
        await crawl.run(person, "lineoffour move", factors=factors)
    for kind in (DRAW, TAKEBACK):
        await Remote(world).do(second, "propose", await world.match(), kind)
        crawl.keep(kind)
    await crawl.run(first, "play")
    await crawl.tap(first, "turns")
    await crawl.run(first, "lineoffour resign")


async def five_pieces_on(crawl, world, ann, bob):
    first, second = _long_named(world, 2)
    await clans.arrange(world, clans.ALL_ON, Card.NUDGE, people=(first, second), dice="own", rounds=12)
    crawl.keep("arranged")
    await crawl.run(first, "clanlines roll", first="high", second="low", faces="2 2")
    await Remote(world).do(second, "propose", await world.match(), DRAW)
    crawl.keep(DRAW)
    await crawl.run(first, "play")
    await crawl.tap(first, "turns")
    await crawl.run(first, "clanlines hand")
    await crawl.run(first, "clanlines resign")


async def four_clans(crawl, world, ann, bob):
    host, *guests = _long_named(world, 4)
    await world.start("clanlines", host, *guests)
    crawl.keep("started")
    await crawl.run(host, "clanlines roll", first="high", second="low")
    for person in (host, *guests[:2]):
        await crawl.run(person, "clanlines resign")


async def big_teams(crawl, world, ann, bob):
    people = _long_named(world, 12)
    for game, log in (("lineoffour", ["4x7", "4x5"]), ("clanlines", clans.ALL_ON)):
        await team_game(world, game, people[:6], people[6:], log=log, style="picture")
        crawl.keep(game)
        await crawl.tap(people[0], "play")
        await crawl.tap(people[0], "more", "resign", "concede")


async def about_me(crawl, world, ann, bob):
    me, *others = _long_named(world, 7)
    await crawl.run(me, "settings", notices="off")
    await shortcuts.history(world, *((me, other) for other in others), game="clanlines")
    await shortcuts.history(world, *((other, me) for other in others), variant="six")
    await shortcuts.history(
        world, *[(me, other) for other in others], *((level, me) for level in ("easy", "hard"))
    )
    for other in others:
        await world.wait(2 * MINUTE)  # Or they would have begun too many games at once.
        await world.start(
            "lineoffour",
            *((me, other) if other in others[:3] else (other, me)),
            channel=world.guild.create_text_channel("room"),
            style="emoji",
        )
    await crawl.run(me, "games")
    await crawl.tap(me, "results", "games", "stats", "stats-rivals", "stats", "stats-recent")
    await crawl.run(
        me,
        "settings",
        time_zone="Buenos Aires",
        quiet_hours="22-7",
        digest="8am",
        away_until="20 days",
        challenges="known",
        style="words",
    )
    await crawl.run(me, "settings", style="picture")
    await crawl.run(others[0], "class create", name=LONG_NAMES[0])
    await crawl.tap(me, "class-join")
    await crawl.run(others[0], "class homework", tables="12", questions=10, kind="divide")
    for _ in range(3):
        await crawl.tap(me, "homework")
        await crawl.fill(me, "999")
    await crawl.tap(me, "homework-lesson", "homework-skip")
    await crawl.run(me, "mydata")
    await crawl.tap(me, "mydata-export")


WORST_CASES = (two_offers, five_pieces_on, four_clans, big_teams, about_me)
