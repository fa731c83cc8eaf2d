"""Each test uses a process of its own that can import neither Numba nor NumPy."""

import json
import subprocess
import sys
from pathlib import Path

from rules.computer import puzzles
from rules.computer.kernel.deepener import Deepener
from rules.computer.sixsolver import SixSolver
from rules.lineoffour import Cover, State
from rules.lineoffour.position import read_position

ROOT = Path(__file__).parents[3]
SOLVED = json.loads((ROOT / "tests" / "data" / "lineoffour-cases.json").read_text())["solved"]
BLOCKING = "import sys; sys.modules.update(numba=None, numpy=None, llvmlite=None)\n"


def without_numba(script, text=""):
    command = [sys.executable, "-c", BLOCKING + script]
    done = subprocess.run(command, cwd=ROOT, input=text, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_solve_gives_the_right_results():
    cases = [case for case in SOLVED if case["baseline_nodes"] < 1500]
    output = without_numba(
        "from bot.cli import main; sys.exit(main(['solve', '--no-book']))",
        "\n".join(case["position"] for case in cases),
    )
    answers = [json.loads(line) for line in output.splitlines()]
    assert [(a["result"], a["plies"]) for a in answers] == [(c["result"], c["plies"]) for c in cases]
    assert {answer["result"] for answer in answers} == {"win", "loss", "draw"}


def test_line_of_six_is_solved_by_the_same_moves_and_nodes_as_when_compiled():
    cases = json.loads((ROOT / "tests" / "data" / "lineofsix-cases.json").read_text())["solved"]
    positions = [case["position"] for case in cases if case["position"].count(".") <= 16]
    output = without_numba(
        "from bot.cli import main; sys.exit(main(['solve', '--variant', 'six']))", "\n".join(positions)
    )
    for position, answer in zip(positions, map(json.loads, output.splitlines()), strict=True):
        state = read_position(position, 6)
        solver = SixSolver(state)
        assert (solver.solve(state).move, solver.nodes) == (Cover(*answer["move"]), answer["nodes"])


def test_puzzles_and_the_search_of_six_agree_with_the_compiled_ones():
    output = without_numba("""
from rules.computer import puzzles
from rules.computer.kernel.deepener import Deepener
from rules.lineoffour import Cover, State

state = State(line=6).apply(Cover(4, 7)).apply(Cover(4, 5))
print(puzzles.generate(3, 7), Deepener(state.board).score(state, 4))
""")
    state = State(line=6).apply(Cover(4, 7)).apply(Cover(4, 5))
    assert output == f"{puzzles.generate(3, 7)} {Deepener(state.board).score(state, 4)}\n"


def test_the_top_levels_are_not_offered_but_they_and_the_coach_still_answer_when_time_is_up():
    output = without_numba("""
from rules.computer import coach, lineoffour
from rules.lineoffour import Cover, State

lineoffour.warm_up()
lineoffour.UNCOMPILED_HARD_SECONDS = coach.HINT_SECONDS = 0
for line in (6, 4):
    start = State(line=line, board=State().board[::-1])
    state = start.apply(Cover(1, 5))
    for move in (lineoffour.choose(state, "hard", 1), coach.hint(state).move):
        state.apply(move)
print(*lineoffour.available_levels(), coach.review(start, [Cover(1, 5)], seconds=0).verdicts[0].known)
""")
    assert output == "beginner easy medium False\n"


def test_doctor_says_which_levels_are_missing():
    output = without_numba("from bot.cli import doctor; doctor._check_computer(doctor.Report())")
    assert output.startswith("note") and "hard and perfect are not offered" in output
