import pytest

from bot.clock import DAY
from bot.games.lineoffour.puzzles import Puzzle
from bot.store import learning
from bot.workers import Pool
from rules.computer.puzzles import solution


async def stored(world, person):
    return await world.app.read(lambda tx: learning.load_solo(tx.db, person.id, "puzzle", Puzzle))


async def right_move(world, person):
    return await world.workers.run(Pool.MEDIUM, solution, (await stored(world, person)).state)


async def solve(world, person, panel):
    """Gives how many moves it took."""
    for moves in range(1, 5):
        await person.tap(str(await right_move(world, person)), panel)
        if "Solved" in panel.text:
            return moves
        assert "The computer answered" in panel.text
    raise AssertionError(panel.text)


async def daily(world, person):
    panel = (await person.slash("lineoffour puzzle")).message
    await solve(world, person, panel)
    return panel.text


@pytest.mark.parametrize("length", [2, 3, 4])
async def test_a_puzzle_in_the_bots_dm_takes_just_so_many_moves(world, length):
    panel = (await world.ann.slash_in_dm("lineoffour puzzle", kind=str(length))).message
    assert panel.private and f"Win in {length} moves" in panel.text
    assert await solve(world, world.ann, panel) == length
    assert "streak" not in panel.text
    await world.ann.tap("Win in 2", panel)
    assert "Win in 2 moves" in panel.text


async def test_every_other_first_move_is_answered_and_taken_back(world):
    panel = (await world.ann.slash("lineoffour puzzle", kind="2")).message
    before, right = await stored(world, world.ann), await right_move(world, world.ann)
    for move in before.state.covers():
        if move != right:
            await world.ann.tap(str(move), panel)
            assert "the computer would answer" in panel.text and "another go" in panel.text
    assert await stored(world, world.ann) == before


async def test_everyone_gets_the_same_daily_puzzle_and_it_survives_a_restart(world):
    old = (await world.ann.slash("lineoffour puzzle")).message
    panel = (await world.ann.slash("lineoffour puzzle")).message
    await world.restart()
    assert (await world.bob.slash("lineoffour puzzle")).message.alt == panel.alt
    assert (await world.ann.tap("Show the answer", old)).refuses("moved on")
    await solve(world, world.ann, panel)
    world.now += DAY
    assert (await world.bob.slash("lineoffour puzzle")).message.alt != old.alt


async def test_a_streak_grows_once_a_day_and_ends_with_a_missed_day(world):
    for days_later, streak in [
        (0, "**1 day** (best 1)"),
        (0, "**1 day** (best 1)"),
        (1, "**2 days** (best 2)"),
    ]:
        world.now += days_later * DAY
        assert streak in await daily(world, world.ann)
    world.now += 2 * DAY
    assert "**1 day** (best 2)" in await daily(world, world.ann)


async def test_a_daily_puzzle_whose_answer_was_shown_does_not_count(world):
    panel = (await world.ann.slash("lineoffour puzzle")).message
    move = await right_move(world, world.ann)
    await world.ann.tap("Show the answer", panel)
    assert f"The move is **{move.low} × {move.high}" in panel.text
    assert "streak" not in await daily(world, world.ann)
