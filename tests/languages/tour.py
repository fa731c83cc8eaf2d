"""A way through every command and control. A new one needs a step here."""

from bot.clock import DAY, HOUR, MINUTE
from bot.locales.languages import code_for
from rules.clanlines.parts import Card
from tests.support import clans, coaching, shortcuts
from tests.support.games import FIRST_PLAYER_WINS, long_lines, reload
from tests.support.remote import dms

LINE, CLAN = "lineoffour", "clanlines"


async def the_door(crawl, world, ann, bob):
    await world.add_bot(world.guild)
    await crawl.tap(ann, "door", "learn", f"tutorial:{LINE}", "tutorial-miss", f"tutorial:{LINE}:1")
    await crawl.run(ann, "help")
    await crawl.tap(ann, "credits", "commands", f"tutorial:{CLAN}")
    await crawl.run(ann, "play")
    await crawl.tap(
        ann, "solo-options", "solo-products:0", "solo", "desk:leave", "resume", "more", "resign", "give-up"
    )
    await crawl.run(ann, "play")
    await crawl.pick(ann, bob)
    await crawl.use_apps_menu(ann, "Challenge", bob)
    await crawl.tap(ann, "dare-clock", "dare", "withdraw")
    await crawl.use_apps_menu(ann, "Challenge", bob)
    await crawl.tap(ann, "dare-options", "dare-as", "withdraw")
    for _ in range(2):
        await crawl.run(ann, f"{LINE} computer", first="me", thread=False)
    await crawl.run(ann, f"{LINE} move", factors="4x7")
    await world.wait(600)
    await crawl.run(ann, f"{LINE} board")
    await crawl.tap(ann, "mean")
    for _ in range(2):
        await crawl.run(ann, f"{LINE} resign")
        await crawl.tap(ann, "resign", "give-up")


async def a_game_of_line_of_four(crawl, world, ann, bob):
    await crawl.run(ann, f"{LINE} rules")
    await crawl.run(ann, f"{LINE} challenge", opponent=bob, first="me", opening="swap")
    await crawl.tap(bob, "accept")
    await crawl.tap(ann, "step", "play")
    await crawl.run(bob, f"{LINE} swap")
    await ann.suggestions(f"{LINE} move", "factors")
    await crawl.run(ann, f"{LINE} move", factors="?", refused=True)
    await crawl.run(bob, f"{LINE} takeback")
    await crawl.tap(ann, "offers", "refuse")
    await crawl.tap(bob, "more", "rules", "more", "analysis", "try", "try", "plan-save", "plan-drop")
    await crawl.run(bob, f"{LINE} plan", moves="1x4 1x5")
    await crawl.tap(bob, "more", "analysis", "plan", "analysis", "try", "tried", "aside-close")
    await crawl.run(ann, "settings", confirm=True)
    await crawl.run(ann, "games")
    await crawl.tap(ann, "turns", "desk:skip")
    await crawl.run(ann, f"{LINE} board")
    await crawl.tap(ann, "play:*:1x4", "confirm")
    await crawl.run(ann, "settings")
    await crawl.tap(ann, "setting:confirm", "set:confirm")
    await crawl.run(ann, f"{LINE} export")
    await crawl.tap(ann, "more", "propose:*:draw")
    await crawl.tap(bob, "more", "consider", "agree")
    await crawl.run(bob, f"{LINE} draw", refused=True)
    await crawl.tap(bob, "rematch")
    await crawl.tap(ann, "decline")


async def a_long_plan(crawl, world, ann, bob):
    match = await world.start(LINE, style="emoji")
    await crawl.run(ann, f"{LINE} move", factors="4x7")
    for line in long_lines((await reload(world, match)).state, 3):
        await crawl.run(ann, f"{LINE} plan", moves=line)
    await crawl.tap(ann, "plan-page:*:0")
    await crawl.run(ann, f"{LINE} resign")


async def finding_and_blocking(crawl, world, ann, bob):
    await crawl.run(bob, f"{CLAN} challenge", opponent=ann)
    await crawl.tap(ann, "decline", "block", "unblock", "settings", "blocks")
    await crawl.pick(ann, world.dan)
    await crawl.tap(ann, "unblock")
    for person in (ann, bob):
        await crawl.run(person, "play")
        await crawl.tap(person, "seek", "seek-ask", "seek-form", "seek-form:*:5m")
    await crawl.tap(bob, "seek-ask", "seek-stop:*:3d")
    await world.wait(15 * MINUTE)
    await crawl.run(ann, f"{LINE} resign")


async def a_game_against_the_computer(crawl, world, ann, bob):
    await crawl.run(ann, f"{LINE} computer", level="beginner", first="me", style="words", practice=True)
    await crawl.tap(ann, "in-words", "hint", "hint:*:1", "more", "analysis", "tried", "try")
    await crawl.fill(ann, "99")
    await crawl.tap(ann, "step", "play:*:1x2")
    await crawl.fill(ann, "99")
    await crawl.tap(ann, "ask")
    await crawl.fill(ann, "99")
    await crawl.run(ann, f"{LINE} resign")


async def looking_back(crawl, world, ann, bob):
    await crawl.run(ann, f"{LINE} computer", first="me", style="emoji")
    await shortcuts.set_log(world, await world.match(), FIRST_PLAYER_WINS[:-1])
    await crawl.run(ann, f"{LINE} move", factors=FIRST_PLAYER_WINS[-1])
    await crawl.tap(ann, "products:1", "products:0", "refit")
    await crawl.run(ann, f"{LINE} resign")
    await shortcuts.history(world, *[(ann, bob)] * 6, *((ann, 100 + each) for each in range(12)))
    await world.wait(2 * MINUTE)  # Or ann would have begun too many games at once.
    match = await world.start(LINE, style="emoji")
    await shortcuts.set_log(world, match, FIRST_PLAYER_WINS[:-1])
    await crawl.run(ann, f"{LINE} move", factors=FIRST_PLAYER_WINS[-1])
    await crawl.tap(
        bob,
        "replay",
        "frame",
        "review",
        "proof",
        "review",
        "review-move",
        "review",
        "retry",
        "more",
        "resign",
        "give-up",
    )
    await crawl.tap(bob, "share")
    await crawl.run(ann, "games")
    await crawl.tap(ann, "results", "games")
    await shortcuts.history(world, (ann, bob), game=CLAN)
    await crawl.run(ann, "stats")
    await crawl.tap(ann, f"stats:*:{CLAN}", "stats-rivals", "stats", "stats-recent")
    await crawl.run(ann, "leaderboard")
    await crawl.tap(ann, "ranking")


async def a_table_of_clan_lines(crawl, world, ann, bob):
    await crawl.run(ann, f"{CLAN} rules")
    await crawl.run(ann, f"{CLAN} dice")
    await crawl.run(ann, f"{CLAN} dice", first="high", second="low", faces="3 5")
    await crawl.run(ann, f"{CLAN} roll", first="low", second="low")
    await crawl.tap(ann, "table", "clan", "fill")
    await crawl.run(bob, "play")
    await crawl.tap(bob, "sit", "decline", "join")
    await crawl.tap(ann, "start")
    await crawl.run(ann, f"{CLAN} board")
    await crawl.run(ann, f"{CLAN} draw")
    for person in (ann, bob):
        await crawl.run(person, f"{CLAN} resign")
    await crawl.run(ann, f"{CLAN} export")
    await crawl.run(ann, f"{CLAN} roll", first="low", second="low")
    await crawl.tap(ann, "quick")
    await crawl.run(ann, f"{CLAN} resign")
    await crawl.run(ann, f"{CLAN} computer", first="me", practice=True, style="words")
    await crawl.tap(ann, "hint", "play")
    await crawl.run(ann, f"{CLAN} answer", product="1")
    await crawl.run(ann, f"{CLAN} resign")


async def cards_and_real_dice(crawl, world, ann, bob):
    await clans.arrange(world, clans.ALL_ON, Card.NUDGE, dice="own")
    await crawl.run(ann, f"{CLAN} hand")
    await crawl.tap(ann, "hand", "card", "card:*:nudge:*", "play-card", "throw")
    await crawl.fill(ann, "2 2")
    await ann.suggestions(f"{CLAN} place", "square")
    await ann.suggestions(f"{CLAN} place", "piece")
    await crawl.run(ann, f"{CLAN} pass")
    await crawl.run(bob, f"{CLAN} card", name="again", refused=True)
    await crawl.run(bob, f"{CLAN} roll", first="low", second="low", faces="1 1")
    await crawl.run(bob, f"{CLAN} nudge", direction="right")
    await crawl.run(ann, f"{CLAN} roll", first="low", second="low", faces="4 4")
    await crawl.run(ann, f"{CLAN} place", square="4x4", piece="E")
    await crawl.run(bob, f"{CLAN} resign")
    await crawl.tap(bob, "review")
    await crawl.run(ann, f"{CLAN} challenge", opponent=world.dan, opponent2=world.cat)
    await crawl.tap(ann, "withdraw")


async def standing_orders(crawl, world, ann, bob):
    await clans.arrange(world, [*clans.ALL_ON, "skip"], rounds=20, style="emoji")
    await crawl.run(ann, f"{CLAN} plan", passing=True)
    await crawl.tap(ann, "orders-give", "orders-keep", "orders-drop", "more", "orders", "orders-give")
    await crawl.run(bob, f"{CLAN} plan", first="low", second="low", passing=True)
    await crawl.tap(bob, "play", "play:*:pass")
    await world.wait(3 * MINUTE)
    await crawl.run(ann, f"{CLAN} plan")
    await crawl.tap(ann, "play", "play:*:pass")
    await crawl.run(bob, f"{CLAN} resign")


async def teams(crawl, world, ann, bob):
    for game in (LINE, CLAN):
        await crawl.run(ann, f"{game} teams", first="me", style="emoji")
        first, second = (route.split(":")[-1] for _label, route, _menu in crawl.last.message.controls[:2])
        await crawl.tap(bob, f"side:*:{first}", "leave-side", f"side:*:{second}")
        for person in (ann, world.cat):
            await crawl.tap(person, f"side:*:{first}")
        await crawl.tap(ann, "start")
        await crawl.run(ann, f"{game} captain", player=ann)
        await crawl.tap(ann, *(["step"] if game == LINE else []), "play")
        await world.wait(10)
        if game == CLAN:
            for side, captain, answer in ((second, bob, "keep-out"), (first, ann, "let-in")):
                await crawl.tap(world.dan, "more", f"side:*:{side}")
                await world.wait(10)
                await crawl.tap(captain, "requests", answer)
        await crawl.tap(ann, "count", "more", "resign", "concede")


async def learning(crawl, world, ann, bob):
    await crawl.run(ann, "practice", tables="7", kind="mixed", timed=True)
    for typed in ("", "999", "999"):
        await crawl.fill(ann, typed)
        await crawl.tap(ann, "drill-ask")
    await crawl.fill(ann, "999")
    await crawl.tap(ann, "drill-lesson", "drill-of")
    await crawl.run(ann, "progress")
    await crawl.tap(ann, "progress-weeks", "progress", "drill")
    await crawl.run(ann, "print", game=CLAN, board="scrambled", refused=True)
    await crawl.run(ann, f"{LINE} puzzle", kind="2")
    await crawl.tap(ann, "puzzle-move", "puzzle-resume", "puzzle-hint", "puzzle-answer")


async def the_server(crawl, world, ann, bob):
    meg = world.person("meg", manages=True)
    world.locales[meg.id] = world.locales[ann.id]
    await crawl.run(meg, "server", puzzle_channel=world.channel)
    await crawl.tap(bob, "puzzle-day", "puzzle-answer", "puzzle-resume", "puzzle-answer", "puzzle-reveal")
    while not (puzzle := await coaching.stored(world, bob)).is_solved:
        await crawl.tap(bob, f"puzzle-move:*:{await coaching.right_move(world, puzzle)}")
    await crawl.tap(bob, "puzzle")
    await coaching.solve_daily(world, ann)
    await world.wait(MINUTE)
    await crawl.tap(meg, "stop-puzzles")
    await world.start(LINE, thread=True, style="emoji")
    await crawl.run(meg, "server", end_match=ann)
    await crawl.tap(meg, "end")


async def a_tournament(crawl, world, ann, bob):
    await crawl.run(ann, "tournament", style="emoji")
    await crawl.tap(bob, "cup-join", "cup-leave")
    for person in (ann, bob, world.cat):
        await crawl.tap(person, "cup-join")
    await crawl.run(ann, "play")
    await crawl.tap(ann, "this-server", "cup-start")
    await world.wait(MINUTE)
    await crawl.tap(bob, "cup-confirm:*:leave", "cup-keep", "cup-confirm:*:leave", "cup-leave")
    await crawl.tap(ann, "cup-details", "cup-champions", "cup-results")
    await world.wait(MINUTE)
    await crawl.tap(ann, "cup-confirm:*:cancel", "cup-cancel")
    await crawl.run(ann, "tournament", format="league", style="words")
    for person in (ann, bob, world.cat):
        await crawl.tap(person, "cup-join")
    await crawl.tap(ann, "cup-start")
    await world.wait(3 * MINUTE)
    await crawl.tap(bob, "cup-details", "cup-leave", "cup-join")
    await crawl.tap(ann, "cup-details", "cup-confirm:*:cancel", "cup-cancel")
    await world.wait(MINUTE)


async def a_class(crawl, world, ann, bob):
    cat, dan = world.cat, world.dan
    await crawl.run(ann, "class create", name="5b")
    for person in (bob, cat, dan):
        await crawl.tap(person, "class-join")
    await crawl.run(ann, "class homework", tables="7", questions=5)
    await crawl.tap(bob, "homework")
    await crawl.fill(bob, "999")
    await crawl.tap(bob, "homework")
    await crawl.fill(bob, "999")
    await crawl.tap(bob, "homework-lesson", "homework-skip")
    await crawl.run(cat, "play")
    await crawl.tap(cat, "homework-list")
    await crawl.run(bob, "class members")
    await crawl.tap(bob, "class-pace", "class-leave-ask", "class-cancel")
    await crawl.run(bob, "play")
    await crawl.tap(bob, "class-mine")
    await crawl.run(ann, "class marks")
    await crawl.tap(ann, "marks-workbook", "marks-class")
    sheet = await crawl.tap(ann, "marks-csv")
    crawl.files.append((await sheet.message.file()).decode("utf-8-sig"))
    await crawl.tap(ann, "marks-map", "marks-class", "homework-facts", "marks-homework", "marks")
    await crawl.tap(
        ann, "marks-of", "marks-homework-of", "homework-excuse", "homework-repeat", "homework-sheet"
    )
    await crawl.run(ann, "settings", time_zone="UTC")
    await crawl.run(ann, "class homework", tables="own", learners="bob")
    await crawl.tap(ann, "marks-homework", "homework-of", "homework-date-ask")
    await crawl.fill(ann, "3 days")
    await crawl.run(cat, "class leave")
    await crawl.tap(cat, "class-leave")
    await crawl.run(ann, "class play")
    await crawl.tap(bob, "class-here:*:1")
    await crawl.tap(cat, "class-here:*:1", "class-join-here")
    await crawl.tap(ann, "class-deal")
    await world.wait(MINUTE)
    await crawl.tap(ann, "class-end-ask", "class-end")
    await crawl.run(ann, "class members")
    await crawl.tap(ann, "class-remove-ask", "class-members", "class-remove-ask", "class-remove")
    await crawl.tap(ann, "class-allow", "class-invite")
    await crawl.run(ann, "class members")
    await crawl.tap(
        ann,
        "class-settings",
        f"class-language:*:{code_for(world.locales[world.guild.id])}",
        "class-rename-ask",
    )
    await crawl.fill(ann, "6b")
    await crawl.run(cat, "settings", notices="off")
    await crawl.run(ann, "class members")
    await crawl.pick(ann, dan)
    await crawl.tap(ann, "class-tutor")
    await crawl.run(cat, "play")
    await crawl.tap(cat, "class-news")
    await crawl.run(cat, "settings", notices="channel")
    await crawl.run(dan, "class leave")
    await crawl.tap(dan, "class-cancel")
    await crawl.run(dan, "class leave")
    await crawl.tap(dan, "class-leave")


async def days_go_by(crawl, world, ann, bob):
    """Notices, reminders, a digest, a last call and news."""
    await ann.suggestions("settings", "away_until")
    await crawl.run(ann, "settings", time_zone="Stornoway")
    await crawl.tap(ann, "zone-time:0", "zone-ask", "zone-time:0", "zone:*:Europe/London")
    await crawl.run(ann, "settings", time_zone="UTC")
    await crawl.run(ann, "settings", digest="8am", quiet_hours="22-7")
    await crawl.tap(ann, "setting:away_until", "settings", "setting:digest", "settings", "setting:language")
    await crawl.tap(ann, "settings", "setting:quiet_hours", "quiet-from:22", "set:quiet_hours:22:00-07:00")
    await crawl.run(bob, "settings", notices="dm")
    for _ in range(8):
        await world.start(LINE, ann, world.dan, style="emoji")
        await crawl.run(world.dan, f"{LINE} resign")
    await shortcuts.history(world, *[(ann, world.dan)] * 3)
    for host, guest in ((ann, bob), (world.cat, world.dan)):
        await shortcuts.set_log(world, await world.start(LINE, host, guest, style="emoji"), ["4x7", "1x4"])
    await world.wait(DAY)
    digest = next(each for each in dms(world, ann) if any("more-news" in c[1] for c in each.controls))
    await ann.tap("more-news", digest)
    await world.wait(6 * DAY + HOUR)


async def leaving(crawl, world, ann, bob):
    await crawl.run(ann, "class marks")
    await crawl.tap(ann, "marks-homework", "homework-of", "homework-withdraw-ask", "homework-withdraw")
    await crawl.run(ann, "class close")
    await crawl.tap(ann, "class-close")
    await crawl.run(ann, "class marks")
    await crawl.tap(ann, "class-reopen")
    await crawl.run(bob, "mydata")
    await crawl.tap(bob, "mydata-export", "mydata-confirm", "mydata", "mydata-confirm", "mydata-erase")
    await crawl.run(ann, "stats")


CHAPTERS = (
    the_door,
    a_game_of_line_of_four,
    a_long_plan,
    finding_and_blocking,
    a_game_against_the_computer,
    looking_back,
    a_table_of_clan_lines,
    cards_and_real_dice,
    standing_orders,
    teams,
    learning,
    the_server,
    a_tournament,
    a_class,
    days_go_by,
    leaving,
)
