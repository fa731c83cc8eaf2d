from tests.support.games import FIRST_PLAYER_WINS, reload
from tests.support.shortcuts import set_log


async def one_move_from_winning(world, **options):
    await world.ann.slash("lineoffour computer", first="me", style="emoji", **options)
    return await set_log(world, await world.match(), FIRST_PLAYER_WINS[:-1])


async def test_a_hint_nudges_first_and_then_gives_the_move(world):
    match = await one_move_from_winning(world)
    assert (await world.bob.tap("Hint")).refuses("not a player")

    nudge = await world.ann.tap("Hint")
    assert nudge.private and "You can win right now" in nudge.text and "30" not in nudge.text
    move = await world.ann.tap("Show me the move", nudge.message)
    assert (
        move.private and move.text.count("5 × 6 = 30") == 1 and "The line: 27, 28, 30, 32" in move.message.alt
    )
    await world.ann.tap("Play it", move.message)

    assert (await reload(world, match)).result.winner == 0
    assert "wins!" in world.board().text


async def test_a_hint_marks_no_square_whose_product_is_about_to_be_asked(world):
    await one_move_from_winning(world, practice=True)
    nudge = await world.ann.tap("Hint")
    move = await world.ann.tap("Show me the move", nudge.message)
    assert "5 × 6" in move.text and "30" not in move.text and move.message.alt is None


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


async def test_a_clan_lines_hint_marks_one_pick_and_says_why(world):
    await world.ann.slash("clanlines computer", first="me", style="emoji")
    opening = ("roll:high:high:9x10", "place:9x10:A", "roll:low:low:2x2", "place:2x2:A")
    match = await set_log(world, await world.match(), opening)

    hint = await world.ann.tap("Hint")
    assert hint.private and "Roll high × high" in hint.text and "low × low" not in hint.text
    assert (
        "36 ways, and **28** of them" in hint.text
        and "4 in 36 at most" in hint.text
        and "The marked squares" in hint.message.alt
    )
    await world.ann.tap("Play it", hint.message)
    hint = await world.ann.tap("Hint")
    assert "Put " in hint.text and hint.message.alt
    await world.ann.tap("Play it", hint.message)
    assert (await reload(world, match)).log[5].startswith("place")
