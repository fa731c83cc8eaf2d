import pytest

from rules.computer.puzzles import LENGTHS, Reply, generate, reply, solution
from rules.computer.solver import Solver
from rules.lineoffour.board import STANDARD_BOARD
from rules.lineoffour.position import read_position


@pytest.fixture(params=[(win_in, seed) for win_in in LENGTHS for seed in range(3)], ids=str)
def puzzle(request):
    win_in, seed = request.param
    return read_position(generate(win_in, seed)), win_in


def test_has_exactly_one_right_first_move_and_no_quicker_win(puzzle):
    state, win_in = puzzle
    found = Solver(state).solve(state)
    assert (state.board, found.winner, found.plies) == (STANDARD_BOARD, state.to_move, 2 * win_in - 1)
    replies = {move: reply(state.apply(move), win_in - 1) for move in state.covers()}
    assert [move for move in replies if replies[move].on_track] == [solution(state)]
    for move, answer in replies.items():
        if answer.defence and not answer.on_track:
            escaped = state.apply(move).apply(answer.defence)
            assert not Solver(state).wins_within(escaped, state.to_move, 2 * win_in - 3)


def test_the_defence_makes_the_player_use_every_move(puzzle):
    state, win_in = puzzle
    for moves_left in range(win_in - 1, 0, -1):
        state = state.apply(solution(state))
        answer = reply(state, moves_left)
        assert answer.on_track
        assert not reply(state, moves_left - 1).on_track
        state = state.apply(answer.defence)
    assert reply(state.apply(solution(state)), 0) == Reply(True, None)


def test_the_seed_alone_decides():
    assert generate(3, 7) == generate(3, 7) != generate(3, 8)


def test_refuses_other_lengths():
    with pytest.raises(ValueError, match="2, 3 or 4"):
        generate(5, 1)
