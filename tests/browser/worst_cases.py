"""Chapters beside the tour's, in which screens are as full as they get."""

from functools import partial

from bot.clock import MINUTE
from bot.locales.languages import code_for
from bot.matches.actions.agreements import DRAW, TAKEBACK
from bot.matches.game.registry import GAMES
from rules.clanlines.parts import Card
from tests.support import clans, shortcuts
from tests.support.games import FIRST_PLAYER_WINS
from tests.support.remote import Remote
from tests.support.sides import team_game

LONG_NAMES = [
    f"{first} Featherstonehaugh-Oyelaran" for first in ("Wilma", "Mungo", "Wanda", "Moira", "Waldo")
]
OWN_PIECE_ROLLED = [*clans.ALL_ON, "roll:high:low:9x4"]
FOUR_ON = clans.bring_on(
    clans.ANN,
    clans.BOB,
    [(10, 10), (1, 12), (12, 1), (6, 8), (4, 11)],
    [(11, 10), (2, 2), (7, 1), (6, 11), (1, 7)],
)


def _long_named(world, count):
    people = [world.person(f"long{number}", nick=LONG_NAMES[number % 5]) for number in range(count)]
    world.locales |= {person.id: world.locales[world.ann.id] for person in people}
    return people


async def _players(world, count, style):
    people = _long_named(world, count)
    # Games that are set up without a command know neither the server's locale nor anyone's nickname.
    await world.person("meg", manages=True).slash("server", language=code_for(world.locales[world.guild.id]))
    for person in people:
        await person.slash("settings", style=style)
    return people


def in_both_styles(chapter):
    """The chapter with pictures, and its twin with emoji."""
    twins = [partial(chapter, style=style) for style in ("picture", "emoji")]
    twins[0].__name__, twins[1].__name__ = chapter.__name__, f"{chapter.__name__}_in_emoji"
    return twins


async def _offer(crawl, world, person, *kinds):
    for kind in kinds:
        await Remote(world).do(person, "propose", await world.match(), kind)
        crawl.keep(kind)


async def _open_turns(crawl, person):
    await crawl.run(person, "play")
    await crawl.tap(person, "turns")


async def two_offers(crawl, world, ann, bob, style):
    """On the fullest keypad."""
    first, second = await _players(world, 2, style)
    terms = {"first": "me", "opening": "swap", "board": "scrambled", "style": style}
    await crawl.run(first, "lineoffour challenge", opponent=second, **terms)
    await crawl.tap(second, "accept")
    await crawl.tap(first, "step:*:4", "play:*:4x7")
    await crawl.tap(second, "play:*:4x5")
    await _offer(crawl, world, second, DRAW, TAKEBACK)
    await _open_turns(crawl, first)
    await crawl.tap(first, "more", "analysis", "try:*:5x7", "try:*:7x8", "desk:show")
    await crawl.run(first, "lineoffour plan", moves="5x7 7x8 8x9")
    await crawl.run(first, "lineoffour board")
    await crawl.tap(first, "offers", "refuse")
    await crawl.run(first, "lineoffour board")
    await crawl.tap(first, "play:*:5x7")
    await crawl.tap(second, "play:*:7x8")
    await crawl.run(second, "settings", away_until="20 days")
    await crawl.run(first, "lineoffour resign")
    await crawl.tap(first, "replay")


async def one_turn_after_another(crawl, world, ann, bob, style):
    """Each game in **Play my turns** follows a tap on a move, and the second follows a win."""
    me, *others = await _players(world, 4, style)
    remote = Remote(world)
    for other, moves in zip(others, (FIRST_PLAYER_WINS[:-1], ["4x7", "4x5"], ["4x7", "4x5"]), strict=True):
        await remote.start(me, other, moves=moves, channel=world.guild.create_text_channel("room"))
        await world.wait(MINUTE)
    match = await clans.arrange(world, OWN_PIECE_ROLLED, people=(me, others[0]), rounds=12, style=style)
    await _open_turns(crawl, me)
    await crawl.tap(me, f"*{FIRST_PLAYER_WINS[-1]}", "desk:show", "*play:*:5x7", "*play:*:5x7")
    await remote.do(me, "resign", match)


async def five_pieces_on(crawl, world, ann, bob, style):
    first, second = await _players(world, 2, style)
    terms = {"dice": "own", "rounds": 12, "style": style}
    await clans.arrange(world, clans.ALL_ON, Card.NUDGE, people=(first, second), **terms)
    crawl.keep("arranged")
    await crawl.run(first, "clanlines roll", first="high", second="low", faces="3 4")
    await _offer(crawl, world, second, DRAW)
    await crawl.tap(first, "step:*:to:*", "step", "step:*:nudge:*", "step")
    await _open_turns(crawl, first)
    await crawl.tap(first, "step:*:nudge:*", "step", "hand", "card", "desk:show", "more")
    await crawl.run(first, "clanlines place", square="8x3", piece="D")
    await crawl.run(second, "clanlines roll", first="high", second="high", faces="6 6")
    await crawl.run(first, "clanlines resign")


async def a_card_and_a_question(crawl, world, ann, bob, style):
    first, second = await _players(world, 2, style)
    terms = {"practice": True, "rounds": 12, "style": style}
    await clans.arrange(world, clans.ALL_ON, Card.MULTIPLIER, people=(first, second), **terms)
    await crawl.tap(first, "hand", "play-card")
    await _open_turns(crawl, first)
    await crawl.tap(first, "play:*:choose:9", "ask")
    await crawl.fill(first, "999")
    await crawl.tap(first, "ask")
    await crawl.fill(first, "999")
    await crawl.run(first, "clanlines resign")


async def four_clans(crawl, world, ann, bob, style):
    """With all twenty pieces on, in the last round."""
    people = await _players(world, 4, style)
    await world.start("clanlines", *people, squares="anywhere", dice="own", rounds=12, style=style)
    crawl.keep("started")
    for person in people[:3]:
        await crawl.run(person, "clanlines resign")
    await clans.arrange(world, [*FOUR_ON, *["skip"] * 24], people=people, rounds=12, dice="own", style=style)
    crawl.keep("arranged")
    await crawl.run(people[0], "clanlines roll", first="high", second="high", faces="6 6")
    await _offer(crawl, world, people[1], DRAW)
    await crawl.tap(people[0], "more", "frame")
    await crawl.run(people[0], "clanlines board")
    await crawl.tap(people[0], "step:*:nudge:*", "play")
    for person in people[1:]:
        await crawl.run(person, "clanlines roll", first="low", second="low", faces="4 6")
        await crawl.run(person, "clanlines pass")
    await crawl.tap(people[0], "replay")


async def big_teams(crawl, world, ann, bob, style):
    people = await _players(world, 12, style)
    for game, log in (("lineoffour", ["4x7", "4x5"]), ("clanlines", OWN_PIECE_ROLLED)):
        await team_game(world, game, people[:6], people[6:], log=log, style=style)
        crawl.keep(game)
        await _offer(crawl, world, people[6], DRAW)
        await crawl.tap(people[0], *(["step:*:nudge:*"] if game == "clanlines" else []), "play")
        await world.wait(10)
        await _open_turns(crawl, people[1])
        await crawl.tap(people[0], "more", "resign", "concede")


async def against_the_computer(crawl, world, ann, bob, style):
    """Private games, and a public one whose board warns that the bot may not post."""
    (me,) = await _players(world, 1, style)
    for game, log in (("lineoffour", ["4x7", "4x5"]), ("clanlines", OWN_PIECE_ROLLED)):
        await crawl.run(me, "play")
        await crawl.tap(me, f"solo:{game}")
        await shortcuts.set_log(world, await world.match(), log)
        await crawl.tap(me, "desk:leave", "resume", "hint", "desk:show", "more", "resign", "give-up")
    await crawl.run(me, "lineoffour computer", first="me", style=style)
    await world.deny("send_messages")
    await crawl.tap(me, "step:*:4", "play")
    await world.deny()
    await crawl.run(me, "lineoffour resign")


async def every_tutorial(crawl, world, ann, bob, style):
    """Every answer missed."""
    (me,) = await _players(world, 1, style)
    for key, game in GAMES.items():
        await crawl.run(me, "help")
        await crawl.tap(me, f"tutorial:{key}")
        for _lesson in game.tutorial.lessons()[1:]:
            await crawl.tap(me, "tutorial-miss", "tutorial")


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


WITH_BOARDS = (
    two_offers,
    one_turn_after_another,
    five_pieces_on,
    a_card_and_a_question,
    four_clans,
    big_teams,
    against_the_computer,
    every_tutorial,
)
WORST_CASES = (*(twin for chapter in WITH_BOARDS for twin in in_both_styles(chapter)), about_me)
