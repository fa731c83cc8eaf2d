"""Solves the known positions without the book, and prints nodes and processor time beside the baseline's."""

import argparse
import json
import math
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from rules import lineoffour
from rules.computer.lineoffour import choose, warm_up
from rules.computer.masks import checkers
from rules.computer.sixsolver import SixSolver
from rules.computer.solver import Solver
from rules.lineoffour import State
from rules.lineoffour.position import read_position

DATA = Path(__file__).parent.parent / "tests" / "data"
BASELINE_NODES_A_SECOND = {"four": 2_700_000, "six": 3_000_000}
"""Of a plain alpha-beta with a table, in C. Its time is not measured, but worked out from its nodes."""
STAGES = {
    "four": {"0 to 10": 10, "11 or more": 36},
    "six": {"10": 10, "11 to 13": 13, "14 to 18": 18, "19 or more": 36},
}
"""The name of each, and its most checkers."""
GOAL_SECONDS = 10
_ROW = "{:<12}{:>6}{:>12}{:>12}{:>9}{:>10}{:>9}{:>9}"


class Cost(NamedTuple):
    nodes: int
    seconds: float
    baseline_nodes: int
    baseline_seconds: float


def solve_cases(variant: str) -> None:
    stages: defaultdict[str, list[Cost]] = defaultdict(list)
    for case in json.loads((DATA / f"lineof{variant}-cases.json").read_text())["solved"]:
        state = read_position(case["position"], 6 if variant == "six" else 4)
        began = time.process_time()
        solver = (SixSolver if variant == "six" else Solver)(state, use_book=False)
        found = solver.solve(state)
        seconds, baseline = time.process_time() - began, case["baseline_nodes"]
        winner = {"win": state.to_move, "loss": 1 - state.to_move, "draw": None}[case["result"]]
        if (found.known, found.winner, found.plies) != (True, winner, case.get("plies")):
            raise SystemExit(f"{case}: got {found}")
        stage = next(name for name, most in STAGES[variant].items() if checkers(state) <= most)
        stages[stage].append(
            Cost(solver.nodes, seconds, baseline, baseline / BASELINE_NODES_A_SECOND[variant])
        )
    print(_ROW.format("checkers", "cases", "nodes", "baseline", "ms", "baseline", "quicker", "4 times"))
    everything = [cost for costs in stages.values() for cost in costs]
    for name, costs in (*((name, stages[name]) for name in STAGES[variant]), ("in all", everything)):
        total = Cost(*map(sum, zip(*costs, strict=True)))
        quicker = [sum(cost.seconds * times < cost.baseline_seconds for cost in costs) for times in (1, 4)]
        nodes = (f"{count:,}" for count in (total.nodes, total.baseline_nodes))
        times = (f"{1000 * seconds:.1f}" for seconds in (total.seconds, total.baseline_seconds))
        print(_ROW.format(name, len(costs), *nodes, *times, *quicker))
    if slower := [cost.seconds for cost in everything if cost.seconds >= cost.baseline_seconds]:
        print(f"Of those slower than the baseline, the slowest took {1000 * max(slower):.1f} ms.")


def early_six(seed: int, placed: int) -> State:
    """From a game between `easy` players, on the standard board and a scrambled one by turns."""
    rng = Random(seed)
    options = {"variant": "six", "board": "scrambled" if seed % 2 else "standard"}
    state = lineoffour.start(lineoffour.deal(options, 2, rng))
    for _ in range(placed):
        state = state.apply(choose(state, "easy", rng.getrandbits(32)))
    return state


def solve_early_six(placed: int, positions: int) -> None:
    times = []
    for seed in range(positions):
        state = early_six(seed, placed)
        began = time.process_time()
        known = SixSolver(state, seconds=GOAL_SECONDS, use_book=False).solve(state).known
        times.append(time.process_time() - began if known else math.inf)
    solved = [seconds for seconds in times if seconds <= GOAL_SECONDS]
    print(
        f"{placed} checkers: {len(solved)} of {positions} within {GOAL_SECONDS} s,"
        f" median {median(times):.2f} s, slowest of those solved {max(solved, default=0):.1f} s",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", nargs="?", choices=["four", "six"], default="four")
    parser.add_argument(
        "--checkers",
        type=int,
        nargs="+",
        help="instead, time new Line of Six positions with so many checkers",
    )
    parser.add_argument("--positions", type=int, default=20, help="for each number of checkers")
    arguments = parser.parse_args()
    time.monotonic = time.process_time  # So that a busy machine changes no time limit.
    warm_up()
    if not arguments.checkers:
        solve_cases(arguments.variant)
    for placed in arguments.checkers or ():
        solve_early_six(placed, arguments.positions)


if __name__ == "__main__":
    main()
