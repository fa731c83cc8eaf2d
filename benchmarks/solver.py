"""Solves the 100 known positions without the book, and prints nodes and time beside the baseline's."""

import json
import time
from pathlib import Path

from rules.computer.lineoffour import warm_up
from rules.computer.masks import checkers
from rules.computer.solver import Solver
from rules.lineoffour.position import read_position

CASES = Path(__file__).parent.parent / "tests" / "data" / "lineoffour-cases.json"
BASELINE_NODES_A_SECOND = 2_700_000
MOST_CHECKERS_WHEN_EARLY = 10


def main() -> None:
    warm_up()
    early, late = [], []
    print(f"{'':<24}{'nodes':>10}{'ms':>9}{'baseline nodes':>16}{'baseline ms':>13}")
    for case in json.loads(CASES.read_text())["solved"]:
        state = read_position(case["position"])
        began = time.process_time()
        solver = Solver(state, use_book=False)
        found = solver.solve(state)
        row = (solver.nodes, time.process_time() - began, case["baseline_nodes"])
        winner = {"win": state.to_move, "loss": 1 - state.to_move, "draw": None}[case["result"]]
        if (found.known, found.winner, found.plies) != (True, winner, case["plies"]):
            raise SystemExit(f"{case['position']}: expected {case['result']} in {case['plies']}, got {found}")
        if checkers(state) <= MOST_CHECKERS_WHEN_EARLY:
            report(f"{checkers(state):>2} checkers, {case['result']} {case['plies'] or ''}", *row)
            early.append(row)
        else:
            late.append(row)
    for name, rows in (("early", early), ("later", late), ("in all", early + late)):
        report(f"{len(rows)} {name}", *map(sum, zip(*rows, strict=True)))


def report(name: str, nodes: float, seconds: float, baseline_nodes: float) -> None:
    baseline_ms = 1000 * baseline_nodes / BASELINE_NODES_A_SECOND
    print(f"{name:<24}{nodes:>10,}{1000 * seconds:>9.1f}{baseline_nodes:>16,}{baseline_ms:>13.1f}")


if __name__ == "__main__":
    main()
