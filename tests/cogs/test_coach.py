import re

from tests.support.games import FIRST_PLAYER_WINS, play_line, reload
from tests.support.shortcuts import set_log

TURNED = "3x6 2x3 3x9 1x9 9x9 7x9 7x7 5x7 2x5 2x7 2x2 2x8 1x8 3x8"
"""Best play for twelve moves. Then Black hands White the game."""


async def one_move_from_winning(world, **options):
    await world.ann.slash("lineoffour computer", first="me", style="emoji", **options)
    return await set_log(world, await world.match(), FIRST_PLAYER_WINS[:-1])


async def test_a_hint_nudges_first_and_then_gives_the_move(world):
    match = await one_move_from_winning(world)
    assert (await world.bob.tap("Hint")).refuses("not a player")

    nudge = await world.ann.tap("Hint")
    assert nudge.private and "You can win right now" in nudge.text and "30" not in nudge.text
    move = await world.ann.tap("Show me the move", nudge.message)
    assert move.private and move.text.count("5 × 6 = 30") == 1
    await world.ann.tap("Play it", move.message)

    assert (await reload(world, match)).result.winner == 0
    assert "wins!" in world.board().text


async def test_a_move_from_a_private_panel_brings_the_board_down_below_it(world):
    await one_move_from_winning(world)
    old = world.board()
    panel = (await world.ann.tap("Hint")).message
    await world.ann.tap("Show me the move", panel)
    await world.ann.tap("Play it", panel)
    assert not old.exists and world.board().id > panel.id and "wins!" in world.board().text


async def test_a_hint_from_an_earlier_move_is_refused(world):
    match = await one_move_from_winning(world)
    nudge = await world.ann.tap("Hint")
    await set_log(world, match, FIRST_PLAYER_WINS[:2])
    assert (await world.ann.tap("Show me the move", nudge.message)).refuses("out of date")


async def test_there_are_no_hints_between_people(world):
    await world.start("lineoffour", style="emoji")
    assert "Hint" not in world.board().labels


async def test_the_coach_helps_nobody_against_a_person_whatever_button_a_client_claims(world):
    match = await play_line(world, await world.start("lineoffour", style="emoji"), ["4x7", "4x5"])
    board = world.board()
    for claimed, cause in (
        (f"fl:hint:{match.id}:{match.version}:1", "against the computer"),
        (f"fl:review:{match.id}:-1", "once it is over"),
    ):
        board.raw.components[-1]["components"][-1]["custom_id"] = claimed
        assert (await world.ann.tap("More…", board)).refuses(cause)


async def test_a_clan_lines_hint_gives_the_odds_of_each_choice_of_dice(world):
    await world.ann.slash("clanlines computer", first="me", style="emoji")
    opening = ("roll:high:high:9x9", "place:9x9:A", "roll:low:low:2x2", "place:2x2:A")
    match = await set_log(world, await world.match(), opening)

    hint = await world.ann.tap("Hint")
    odds = [int(count) for count in re.findall(r"(\d+) in 36", hint.text)]
    assert hint.private and "Roll high + high" in hint.text
    assert len(odds) == 3 and odds == sorted(odds, reverse=True)
    await world.ann.tap("Play it", hint.message)
    await world.ann.tap("Play it", (await world.ann.tap("Hint")).message)
    assert (await reload(world, match)).log[5].startswith("place")


async def test_a_review_opens_at_the_move_that_turned_the_game(world):
    *earlier, last = TURNED.split()
    await play_line(
        world, await set_log(world, await world.start("lineoffour", style="emoji"), earlier), [last]
    )

    review = await world.cat.tap("Review")
    panel = review.message
    assert review.private and "This move turned the game" in review.text
    assert "Better was **3 × 8 = 24**" in review.text
    assert f"⚪ {world.bob.name} wins in 1 move." in review.text
    await world.cat.tap("◀️", panel)
    assert f"{world.ann.name} wins" in panel.text and "turned the game" not in panel.text
    await world.cat.tap("⏮️", panel)
    assert "move 0 of" in panel.text and f"⚫ {world.ann.name} wins in 10 moves" in panel.text
    await world.cat.tap("⏭️", panel)
    assert "The game ended here" in panel.text
    await world.cat.tap("Turning point", panel)
    assert panel.text == review.text


async def test_a_review_of_a_game_that_never_turned_shows_where_it_became_easy(world):
    await play_line(world, await world.start("lineoffour", style="emoji"))
    review = await world.bob.tap("Review")
    assert "made the win easy" in review.text and "holds out longest" in review.text
    assert f"{world.bob.name} played" in review.text


async def test_a_review_follows_the_players_through_a_swap(world):
    match = await world.start("lineoffour", style="emoji", opening="swap")
    await play_line(world, match, ("4x7", "swap"))
    await world.ann.slash("lineoffour resign")
    panel = (await world.ann.tap("Review")).message
    assert f"⚫ {world.bob.name} wins in 9" in panel.text and panel.text.endswith("⚫⚫")
    await world.ann.tap("◀️", panel)
    assert f"⚪ {world.bob.name} wins in 10" in panel.text and panel.text.endswith("⚪⚪")


async def test_line_of_six_has_no_review(world):
    await play_line(world, await world.start("lineoffour", variant="six", style="emoji"), ("4x7", "1x4"))
    await world.ann.slash("lineoffour resign")
    assert world.board().labels == ["Rematch", "Replay"]
