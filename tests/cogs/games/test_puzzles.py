import re

import pytest
from msgspec.structs import replace

from bot.clock import DAY, HOUR
from bot.errors import Refusal
from bot.games.lineoffour import puzzle_grades
from bot.games.lineoffour.puzzle_service import PuzzleService
from bot.games.lineoffour.puzzles import Puzzle
from bot.learning import rows
from tests.support.coaching import actor_of, right_move, solve_by_taps, solve_daily, stored
from tests.support.games import FIRST_PLAYER_WINS
from tests.support.shortcuts import set_log


@pytest.mark.parametrize(
    ("kind", "lengths"), [("2", [2]), ("4", [4]), ("six", [2, 3]), ("hold", [1]), ("six-hold", [1])]
)
async def test_a_puzzle_in_the_bots_dm_takes_just_so_many_moves(world, kind, lengths):
    panel = (await world.ann.slash_in_dm("lineoffour puzzle", kind=kind)).message
    assert panel.private and ("Line of Six" in panel.alt) == kind.startswith("six")
    assert await solve_by_taps(world, world.ann, panel) in lengths
    assert "streak" not in panel.text
    await world.ann.tap("Win in 2", panel)
    assert "Win in 2 moves" in panel.text


async def test_a_wrong_try_is_named_as_on_its_key_and_gets_the_reply_that_spoils_it(world):
    panel = (await world.ann.slash("lineoffour puzzle", kind="2")).message
    before = await stored(world, world.ann)
    right = await right_move(world, before)
    for label, route, _menu in panel.controls:
        if "puzzle-move" in route and not route.endswith(str(right)):
            await world.ann.tap(label, panel)
            assert f"**{label}**isnot" in "".join(panel.text.split())
            assert panel.text.count("×") == 2 and "⚠️" in panel.text
            await world.ann.tap("Try again", panel)
    assert await stored(world, world.ann) == replace(before, slipped=True)


async def test_everyone_gets_the_same_daily_puzzle_and_it_survives_a_restart(world):
    old = (await world.ann.slash("lineoffour puzzle")).message
    panel = (await world.ann.slash("lineoffour puzzle")).message
    await world.restart()
    assert (await world.bob.slash("lineoffour puzzle")).message.alt == panel.alt
    assert (await world.ann.tap("Show the answer", old)).refuses("moved on")
    await solve_by_taps(world, world.ann, panel)
    world.now += DAY
    assert (await world.bob.slash("lineoffour puzzle")).message.alt != old.alt


async def test_a_solved_daily_puzzle_reopens_as_solved_even_after_another(world):
    await solve_daily(world, world.ann, misses=2)
    await PuzzleService(world.app).begin(actor_of(world, world.ann), "2")
    panel = (await world.ann.slash("lineoffour puzzle", kind="daily")).message
    assert "Solved** in 3 tries" in panel.text and "**1 day**" in panel.text
    assert "Winning line" in panel.alt and "Show the answer" not in panel.labels


async def test_a_streak_grows_once_a_day_and_ends_with_a_missed_day(world):
    for days_later, streak, best in [(0, 1, 1), (0, 1, 1), (1, 2, 2), (2, 1, 2)]:
        world.now += days_later * DAY
        puzzle = await solve_daily(world, world.ann)
        assert (puzzle.streak, puzzle.best_streak) == (streak, best)


async def test_solving_tomorrows_puzzle_first_does_not_break_a_streak(world):
    first = (await solve_daily(world, world.ann)).day
    world.now += DAY + 20 * HOUR
    assert (await solve_daily(world, world.ann, day=first + 2)).day == first + 2
    puzzle = await solve_daily(world, world.ann)
    assert (puzzle.day, puzzle.solved_day, puzzle.streak) == (first + 1, first + 2, 3)


async def test_a_streak_from_the_first_release_goes_on(world):
    today = await PuzzleService(world.app).today(actor_of(world, world.ann))
    earlier = Puzzle(solved_day=today, streak=6, best_streak=6)
    await world.app.write(lambda tx: rows.save_solo(tx.db, world.ann.id, "puzzle", earlier))
    assert "Solved" in (await world.ann.slash("lineoffour puzzle", kind="daily")).text
    world.now += DAY
    assert (await solve_daily(world, world.ann)).streak == 7


async def test_the_answer_warns_before_it_keeps_a_daily_puzzle_from_counting(world):
    panel = (await world.ann.slash("lineoffour puzzle")).message
    await world.ann.tap("Show the answer", panel)
    assert "won't count" in panel.text and "×" not in panel.text
    await world.ann.tap("Keep trying", panel)
    assert (await stored(world, world.ann)).is_at_stake

    await world.ann.tap("Show the answer", panel)
    await world.ann.tap("Show it anyway", panel)
    assert f"= {(await right_move(world, await stored(world, world.ann))).product}**. Play it" in panel.text
    assert not {"Hint", "Show the answer"} & set(panel.labels)
    assert (await solve_daily(world, world.ann)).streak == 0


async def test_a_missed_win_comes_back_as_a_puzzle_once_its_game_is_over(world):
    service, ann = PuzzleService(world.app), actor_of(world, world.ann)
    await set_log(world, await world.start("lineoffour"), (*FIRST_PLAYER_WINS[:-1], "1x9"))
    with pytest.raises(Refusal) as refusal:
        await service.begin(ann, "missed")
    assert refusal.value.code == "no-missed-wins"

    await world.ann.slash("lineoffour resign")
    assert (await world.bob.slash("lineoffour puzzle", kind="missed")).refuses("no missed win")
    panel = (await world.ann.slash("lineoffour puzzle", kind="missed")).message
    assert "From your own game: win in 1" in panel.text
    await world.ann.tap(FIRST_PLAYER_WINS[-1], panel)
    assert "Solved" in panel.text
    assert "no missed win" in (await world.ann.tap("Missed wins", panel)).text


async def test_todays_puzzle_goes_on_where_it_was_left_and_a_hint_keeps_the_streak(world):
    panel = (await world.ann.slash("lineoffour puzzle")).message
    puzzle = await stored(world, world.ann)
    move = await right_move(world, puzzle)
    await world.ann.tap("Hint", panel)
    first, last = map(int, re.search(r"row from \*\*(\d+)\*\* to \*\*(\d+)", panel.text).groups())
    assert first <= move.product <= last
    await world.ann.tap(str(move), panel)
    left_at = panel.alt
    await world.ann.tap("Skip", panel)
    assert "Puzzle: win in 1" in panel.text
    panel = (await world.ann.slash("lineoffour puzzle")).message
    assert panel.alt == left_at
    await solve_by_taps(world, world.ann, panel)
    assert "**1 day**" in panel.text
    assert "Puzzle: win in 1" in (await world.ann.slash("lineoffour puzzle")).text


async def test_the_next_puzzle_is_harder_after_a_clean_solve_and_easier_after_a_slip(world):
    panel = (await world.ann.slash("lineoffour puzzle", kind="auto")).message
    assert await solve_by_taps(world, world.ann, panel) == 1
    await world.ann.tap("Next puzzle", panel)
    await world.ann.tap("Hint", panel)
    assert await solve_by_taps(world, world.ann, panel) == 2
    await world.ann.tap("Next puzzle", panel)
    assert "Puzzle: win in 1" in panel.text


@pytest.mark.parametrize("sight", [1, 2, 3])
def test_fitted_puzzles_are_usually_solved_but_not_always(sight):
    grade, solved = puzzle_grades.FIRST, []
    for _ in range(100):
        length = puzzle_grades.length_for(grade)
        solved.append(length <= sight)
        grade = (puzzle_grades.after_solving if solved[-1] else puzzle_grades.after_slipping)(grade, length)
    assert 70 <= sum(solved) <= 80
