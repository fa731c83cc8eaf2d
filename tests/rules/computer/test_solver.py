import json
from functools import cache
from pathlib import Path
from random import Random

import pytest

from rules.computer import solver as solver_module
from rules.computer.solver import Solver
from rules.lineoffour import Cover, State
from rules.lineoffour.position import read_position

SOLVED = json.loads((Path(__file__).parents[2] / "data" / "lineoffour-cases.json").read_text())["solved"]


@cache
def minimax(state):
    """100 less the plies for a win of the side to move, the negative for a loss, 0 for a draw."""
    if state.outcome:
        return 0 if state.outcome.winner is None else -100
    return max(through(state, move) for move in state.legal_moves())


def through(state, move):
    score = -minimax(state.apply(move))
    return score - (score > 0) + (score < 0)


def score_of(found, seat):
    return 0 if found.winner is None else (100 - found.plies) * (1 if found.winner == seat else -1)


def test_matches_the_solved_positions_and_its_moves_keep_the_result():
    for case in SOLVED:
        state = read_position(case["position"])
        solver = Solver(state, use_book=False)
        found = solver.solve(state)
        winner = {"win": state.to_move, "loss": 1 - state.to_move, "draw": None}[case["result"]]
        assert (found.known, found.winner, found.plies) == (True, winner, case["plies"]), case
        after = solver.solve(state.apply(found.move))
        assert (after.winner, after.plies) == (winner, case["plies"] and case["plies"] - 1), case


def test_needs_under_half_the_nodes_of_the_baseline():
    hardest = max(SOLVED, key=lambda case: case["baseline_nodes"])
    state = read_position(hardest["position"])
    solver = Solver(state, use_book=False)
    solver.solve(state)
    assert 0 < solver.nodes < hardest["baseline_nodes"] / 2


@pytest.mark.parametrize("opening", ["standard", "split", "swap"])
def test_matches_plain_minimax_late_in_the_game(random_position, opening):
    for seed in range(12):
        state = random_position(seed, 28 + seed % 6, board="scrambled", opening=opening)
        found = Solver(state).solve(state)
        assert found.known
        assert score_of(found, state.to_move) == minimax(state)
        assert through(state, found.move) == minimax(state)
        assert through(state, Solver(state).best_move(state, Random(seed))) == minimax(state)


def test_a_crowded_table_changes_no_result(monkeypatch):
    monkeypatch.setattr(solver_module, "LARGEST_TABLE_BYTES", 1 << 20)
    for case in SOLVED[:6]:
        state = read_position(case["position"])
        assert Solver(state, use_book=False).solve(state).plies == case["plies"]


def test_out_of_time_is_unknown_but_still_has_a_legal_move():
    state = State().apply(Cover(1, 5))
    found = Solver(state, seconds=0, use_book=False).solve(state)
    assert (found.known, found.winner, found.plies) == (False, None, None)
    assert found.move in state.legal_moves()


def test_a_win_beyond_the_horizon_is_unknown_and_not_a_draw():
    case = next(case for case in SOLVED if case["plies"] == 9)
    state = read_position(case["position"])
    assert not Solver(state, plies=8).solve(state).known
    assert Solver(state, plies=9).solve(state).plies == 9


@pytest.mark.parametrize("nodes", [-1, 300])
def test_a_hurry_costs_the_distance_but_never_the_result(monkeypatch, nodes):
    monkeypatch.setattr(solver_module, "NODES_FOR_THE_SHORTEST_WIN", nodes)
    distances = set()
    for case in (case for case in SOLVED if case["baseline_nodes"] < 5000):
        state = read_position(case["position"])
        winner = {"win": state.to_move, "loss": 1 - state.to_move, "draw": None}[case["result"]]
        found = Solver(state, use_book=False).solve(state, hurry=True)
        assert (found.known, found.winner) == (True, winner), case
        assert found.plies in (None, case["plies"]), case
        distances.add((found.plies, winner))
        for move in (found.move, Solver(state, use_book=False).best_move(state, hurry=True)):
            assert Solver(state).solve(state.apply(move)).winner == winner, case
    assert {(None, 0), (None, 1)} <= distances


def test_a_narrow_search_finds_only_true_wins_and_leaves_the_table_true():
    missed = found = 0
    for case in (case for case in SOLVED if case["baseline_nodes"] < 5000):
        state = read_position(case["position"])
        winner = {"win": state.to_move, "loss": 1 - state.to_move, "draw": None}[case["result"]]
        solver = Solver(state, use_book=False)
        for width in (1, 2):
            winners = {seat for seat in (0, 1) if solver.wins_within(state, seat, 37, width)}
            assert winners <= {winner}, case
            found += bool(winners)
            missed += winner is not None and not winners
        exact = solver.solve(state)
        assert (exact.winner, exact.plies) == (winner, case["plies"]), case
    assert found > missed > 0
