import json
from pathlib import Path

from rules.computer.sixsolver import SixSolver, solve_six
from rules.lineoffour import Cover, State
from rules.lineoffour.position import read_position

SOLVED = json.loads((Path(__file__).parents[2] / "data" / "lineofsix-cases.json").read_text())["solved"]


def test_matches_the_solved_positions_and_its_moves_keep_the_result():
    for case in SOLVED:
        if case["baseline_nodes"] > 500_000:
            continue
        state = read_position(case["position"], 6)
        solver = SixSolver(state)
        found = solver.solve(state)
        winner = {"win": state.to_move, "loss": 1 - state.to_move, "draw": None}[case["result"]]
        assert (found.known, found.winner, found.plies) == (True, winner, None), case
        assert solver.solve(state.apply(found.move)).winner == winner, case


def test_out_of_time_is_unknown_but_still_has_a_legal_move():
    state = State(line=6).apply(Cover(1, 5))
    found = solve_six(state, seconds=0)
    assert (found.known, found.winner, found.plies) == (False, None, None)
    assert found.move in state.legal_moves()
