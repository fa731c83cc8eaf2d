from bot.matches import levels
from tests.support.coaching import actor_of
from tests.support.desks import any_move, moves_on
from tests.support.games import FIRST_PLAYER_WINS
from tests.support.shortcuts import history, set_log


async def from_play(world):
    desk = (await world.ann.slash("play")).message
    await world.ann.tap("Line of Four", desk)
    return desk


async def win(world, desk=None, *, hint=False):
    match = await world.match()
    await set_log(world, match, FIRST_PLAYER_WINS[:-1])
    if desk:
        await world.ann.tap("More…", desk)
        await world.ann.tap("Back to the board", desk)
    if hint:
        await world.ann.tap("Hint", desk)
        await world.ann.tap("Back to the board", desk)
    await world.ann.tap(FIRST_PLAYER_WINS[-1], desk)


async def test_play_starts_gently_and_the_last_screen_says_how_the_level_moved(world):
    desk = await from_play(world)
    assert "Computer (auto)" in desk.text and "level 10" in desk.text
    await win(world, desk)
    assert "Your level: 10 → **24**" in desk.text
    assert desk.labels == ["Easier", "Rematch", "Harder", "Hide the products", "Share", "Menu"]
    await world.ann.tap("Share", desk)
    assert "Your level" not in world.board().text and "level 10" not in world.board().text
    await world.restart()
    await world.ann.tap("Harder", desk)
    match = await world.match()
    assert (match.strength, len(match.log)) == (32, 1) and "level 32" in desk.text


async def test_a_hint_keeps_a_win_from_raising_the_level(world):
    desk = await from_play(world)
    await win(world, desk, hint=True)
    assert "doesn't raise your level" in desk.text
    await world.ann.tap("Rematch", desk)
    assert (await world.match()).strength == 10


async def test_a_public_board_keeps_the_number_to_itself_and_its_buttons_for_the_player(world):
    await world.ann.slash("lineoffour computer", first="me", style="emoji")
    assert "level 10" not in world.board().text
    await win(world)
    board = world.board()
    assert "will be harder" in board.text and "Your level" not in board.text
    assert (await world.bob.tap("Harder", board)).refuses("Only its players")
    assert (
        await world.app.read(lambda tx: levels.level_of(tx.db, world.bob.id, "lineoffour")) == levels.Level()
    )
    await world.ann.tap("Easier", board)
    assert (await world.ann.tap("Easier", board)).refuses("already on")
    assert (await world.match()).strength == 16
    assert "level **16**" in (await world.ann.slash("stats")).text
    seen_by_bob = (await world.bob.slash("stats", player=world.ann)).message
    assert "level" not in seen_by_bob.text and seen_by_bob.alt is None


async def test_the_offer_after_a_first_win_is_remembered_and_can_be_undone(world):
    desk = await from_play(world)
    await win(world, desk)
    await world.ann.tap("Hide the products", desk)
    assert (await world.app.people.settings(world.ann.id)).practice
    await world.ann.tap("Rematch", desk)
    assert moves_on(desk) and not any("=" in label for label in desk.labels)
    panel = (await world.ann.slash("play")).message
    await world.ann.tap("Options…", panel)
    assert "Quiz mode stays on" in panel.text
    await world.ann.tap("Show me the products", panel)
    assert not (await world.app.people.settings(world.ann.id)).practice


async def test_clan_lines_plays_at_auto_too(world):
    await world.ann.slash("clanlines computer", first="me", style="emoji", opponents=2)
    while (await world.match()).state.turn == 0:
        await any_move(world.ann, world.board())
    match = await world.match()
    assert match.strength == 10 and match.state.turn == 3


async def test_ones_own_stats_have_private_games_and_the_level_in_a_server(world):
    await win(world, await from_play(world))
    await history(world, (world.ann, world.bob))
    stats = (await world.ann.slash("stats")).message
    for page, line in (
        ("Opponents", "Line of Four, auto: 1 won"),
        ("Recent games", "against Computer (auto)"),
    ):
        assert line in (await world.ann.tap(page, stats)).text
        await world.ann.tap("Back", stats)
    assert stats.alt.startswith("Rating")
    await world.ann.tap("Line of Four level", stats)
    assert stats.alt == "Level over 1 game: now 24, best 24."
    seen_by_bob = (await world.bob.slash("stats", player=world.ann)).message
    for page in ("Opponents", "Back", "Recent games"):
        assert "auto" not in (await world.bob.tap(page, seen_by_bob)).text


async def test_mydata_exports_and_erases_the_level(world):
    await win(world, await from_play(world))
    panel = (await world.ann.slash("mydata")).message
    data = await (await world.ann.tap("Export my data", panel)).messages[-1].json()
    assert [(row["kind"], row["body"]["history"]) for row in data["solo"] if "level" in row["kind"]] == [
        ("level lineoffour", [24])
    ]
    assert data["matches"][0]["strength"] == 10
    await world.app.account.erase(actor_of(world, world.ann))
    await from_play(world)
    assert (await world.match()).strength == 10
