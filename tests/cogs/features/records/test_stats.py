import re

from tests.support.games import play_line
from tests.support.shortcuts import history


def listed(text):
    return re.findall(r"(\S+) · \**\d{4}", text)


async def test_stats_show_record_streaks_chart_rivals_computers_and_replays(world):
    ann, bob = world.ann, world.bob
    await history(world, (ann, bob), (ann, bob), (ann, world.cat), (bob, ann), ("hard", ann))
    await history(world, (bob, ann), game="clanlines")
    match = await play_line(world, await world.start("lineoffour", style="emoji"))
    rating = match.result.ratings[0][1]
    assert f"{rating} (+" in world.board().text

    panel = (await world.dan.slash("stats", player=ann)).message
    assert f"**Line of Four** · rating **{rating}**\n4 won, 1 lost\n-# Winning streak 1, best 3" in panel.text
    assert panel.private and str(rating) in panel.alt and "Times tables" not in panel.labels
    await world.dan.tap("Clan Lines", panel)
    assert "**Clan Lines** · rating" in panel.text and "(provisional)" in panel.text
    await world.dan.tap("Opponents", panel)
    assert (
        f"Against {bob.name}: 3 won, 2 lost" in panel.text
        and "Line of Four, hard: 0 won, 1 lost" in panel.text
    )
    await world.dan.tap("Back", panel)
    await world.dan.tap("Recent games", panel)
    assert f"1. Won Line of Four against {bob.name}\n2. Lost Clan Lines to {bob.name}" in panel.text
    replay = await world.dan.tap("1. Won Line of Four", panel)
    assert (await replay.messages[-1].file()).startswith(b"GIF")


async def test_three_commands_open_one_page_with_tabs(world):
    await history(world, (world.bob, world.ann))
    tabs = {"Games": "**Lost** ", "Stats": "0 won, 1 lost", "Times tables": "Your times tables"}
    for command, (own, text) in zip(("games", "stats", "progress"), tabs.items(), strict=True):
        panel = (await world.ann.slash(command)).message
        assert text in panel.text
        for tab in (each for each in tabs if each != own):
            await world.ann.tap(tab, panel)
            assert tabs[tab] in panel.text


async def test_before_any_game_both_say_how_to_begin(world):
    assert (await world.ann.slash("stats")).refuses("/lineoffour challenge")
    assert "Nobody has played a rated game" in (await world.ann.slash("leaderboard")).text


async def test_the_leaderboard_is_paged_and_silent_and_always_shows_my_place(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await history(
        world, *[(ann, bob)] * 5, *[(1000 + n, 2000 + n) for n in range(10)], (1000, cat), (cat, 2000)
    )
    await history(world, (2001, cat), (2002, cat))

    board = (await cat.slash("leaderboard")).message
    assert not board.private and board.pings == []
    assert listed(board.text)[:3] == ["ann", "bob", "<@1000>"]
    assert board.text.count("🌱") == 1 + 9 and "🌱 provisional" in board.text and "Page 1 of 3" in board.text
    assert listed(board.text)[10:] == ["cat"] and board.text.endswith("← you")

    page = (await bob.tap("▶️", board)).message
    assert page.private and "**11.**" in page.text and listed(page.text)[-1] == "bob"
    await bob.tap("▶️", page)
    assert "Page 3 of 3" in page.text and "Page 1 of 3" in board.text


async def test_by_default_it_is_of_the_game_most_played_here(world):
    await history(world, (world.ann, world.bob))
    await history(world, (world.cat, world.dan), (world.cat, world.dan), variant="six")
    default = await world.ann.slash("leaderboard")
    assert "Line of Six" in default.text and "isn't on this list" in default.text
    assert listed((await world.ann.slash("leaderboard", game="lineoffour")).text) == ["ann", "bob"]


async def test_a_player_can_keep_off_the_list(world):
    await history(world, (world.ann, world.bob))
    await world.ann.slash("settings", leaderboard=False)
    assert listed((await world.bob.slash("leaderboard")).text) == ["bob"]
    assert (await world.bob.slash("stats", player=world.ann)).refuses("private")
    assert "1 won" in (await world.ann.slash("stats")).text


async def test_a_server_can_turn_ratings_off(world):
    await history(world, (world.ann, world.bob))
    await world.person("mod", manages=True).slash("server", ratings=False)
    await world.start("lineoffour", style="emoji")
    await world.bob.slash("lineoffour resign")

    assert "Ratings" not in world.board().text
    assert (await world.ann.slash("leaderboard")).refuses("turned ratings off")
    stats = await world.ann.slash("stats")
    assert "2 won" in stats.text and "rating" not in stats.text and stats.message.alt is None
