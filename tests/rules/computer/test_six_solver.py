import json
from functools import cache
from pathlib import Path

import pytest

from rules.computer.kernel import numba_installed
from rules.computer.lineoffour import LEVELS, decide
from rules.computer.sixsolver import SixSolver, solve_six
from rules.errors import MalformedPosition
from rules.lineoffour import Cover, Opening, State
from rules.lineoffour.position import read_position, write_position

SOLVED = json.loads((Path(__file__).parents[2] / "data" / "lineofsix-cases.json").read_text())["solved"]
QUICK = [case for case in SOLVED if case["baseline_nodes"] < (50_000 if numba_installed() else 1000)]


def position_and_winner(case):
    state = read_position(case["position"], 6)
    return state, {"win": state.to_move, "loss": 1 - state.to_move, "draw": None}[case["result"]]


@cache
def minimax(state):
    """The winner, by the rules alone."""
    if state.outcome:
        return state.outcome.winner
    winners = {minimax(state.apply(move)) for move in state.legal_moves()}
    return next(winner for winner in (state.to_move, None, 1 - state.to_move) if winner in winners)


def test_matches_the_solved_positions_and_its_moves_keep_the_result():
    nodes = baseline = 0
    for case in SOLVED if numba_installed() else QUICK:
        state, winner = position_and_winner(case)
        solver = SixSolver(state)
        found = solver.solve(state)
        nodes, baseline = nodes + solver.nodes, baseline + case["baseline_nodes"]
        assert (found.known, found.winner, found.plies) == (True, winner, None), case
        assert solver.solve(state.apply(found.move)).winner == winner, case
    assert nodes < baseline / (20 if numba_installed() else 1)


@pytest.mark.parametrize("opening", ["standard", "split", "swap"])
def test_matches_plain_minimax_whatever_the_table_already_holds(random_position, opening):
    for seed in range(10):
        start = random_position(seed, 28 + seed % 3, variant="six", board="scrambled", opening=opening)
        solver = SixSolver(start)
        children = [start.apply(move) for move in start.legal_moves()]
        for state in (start, *children, start):
            assert [solver.wins(state, seat) for seat in (0, 1)] == [
                minimax(state) == seat for seat in (0, 1)
            ]
            found = solver.solve(state)
            assert (found.known, found.winner) == (True, minimax(state))
            assert state.outcome or minimax(state.apply(found.move)) == found.winner


def test_a_crowded_table_changes_no_result(monkeypatch):
    monkeypatch.setattr("rules.computer.solver.LARGEST_TABLE_BYTES", 1 << 16)
    for state, winner in map(position_and_winner, QUICK):
        assert solve_six(state).winner == winner


@pytest.mark.parametrize("opening", list(Opening))
def test_out_of_time_is_unknown_but_still_has_a_legal_move(opening):
    start = State(line=6, opening=opening)
    for state in (start, start.apply(start.legal_moves()[4])):
        found = SixSolver(state, seconds=0, use_book=False).solve(state)
        assert (found.known, found.winner, found.plies) == (False, None, None)
        assert found.move in state.legal_moves()


def test_the_top_level_keeps_the_result_and_knows_it():
    for seed, (state, winner) in enumerate(map(position_and_winner, QUICK)):
        decision = decide(state, "perfect", seed)
        assert (decision.proved, decision.winner) == (True, winner)
        assert solve_six(state.apply(decision.move)).winner == winner
        if any(state.apply(move).winning_lines for move in state.covers()):
            assert state.apply(decision.move).winning_lines


def test_nothing_is_claimed_without_a_proof():
    hardest = read_position(max(SOLVED, key=lambda case: case["baseline_nodes"])["position"], 6)
    for state in (State(line=6).apply(Cover(4, 7)), hardest):
        assert not decide(state, "perfect", 1, seconds=0).proved
    assert not any(decide(position_and_winner(QUICK[-1])[0], level, 1).proved for level in LEVELS[:-1])


def test_every_position_of_a_game_reads_back_with_its_outcome(random_position):
    outcomes = set()
    for seed in range(40):
        before = random_position(seed, 30, variant="six", board="scrambled")
        for state in map(before.apply, before.legal_moves()):
            read = read_position(write_position(state), 6)
            assert (read.cells, read.to_move, read.outcome) == (state.cells, state.to_move, state.outcome)
            outcomes.add(state.outcome and state.outcome.winner)
    assert outcomes == {None, 0}


def test_a_six_that_the_last_move_did_not_make_is_refused():
    with pytest.raises(MalformedPosition, match="six was complete"):
        read_position("OOOOOO" + "." * 14 + "X" + "." * 15 + " 4 7", 6)
