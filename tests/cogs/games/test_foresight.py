"""The top level of Line of Six says when it has proved the result."""

from random import Random

import pytest

from rules.computer.sixsolver import solve_six
from rules.lineoffour import State
from tests.support.games import reload, type_move
from tests.support.shortcuts import set_log


def late_log(winner):
    """25 moves that leave the computer to move, with this result, and a game that outlasts its move."""
    for seed in range(1000):
        rng, state, log = Random(seed), State(line=6), []
        while len(log) < 25 and not state.outcome:
            log.append(rng.choice(state.legal_moves()))
            state = state.apply(log[-1])
        goes_on = not (state.outcome or any(state.apply(move).outcome for move in state.covers()))
        if goes_on and solve_six(state).winner == winner:
            return [str(move) for move in log]
    raise AssertionError("no seed gives such a game")


async def after_its_move(world, level, winner):
    await world.ann.slash("lineoffour computer", level=level, variant="six", style="emoji", first="me")
    *log, last = late_log(winner)
    match = await set_log(world, await world.match(), log)
    await type_move(world, world.ann, match, last)
    match = await reload(world, match)
    assert len(match.log) == 26
    return match


@pytest.mark.parametrize(("winner", "words"), [(0, "you can win"), (1, "I can win"), (None, "a draw")])
async def test_the_board_says_what_is_proved_until_the_game_is_over(world, winner, words):
    await after_its_move(world, "perfect", winner)
    assert words in world.board().text
    await world.ann.slash("lineoffour resign")
    assert "looked to the end" not in world.board().text


async def test_a_lower_level_says_nothing(world):
    assert (await after_its_move(world, "medium", 1)).remark is None
