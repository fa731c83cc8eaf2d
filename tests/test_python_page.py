import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_examples_run_in_a_program_that_has_imported_nothing_else():
    command = [sys.executable, "-m", "doctest", "-v", "docs/python.md"]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0 and "Test passed" in ran.stdout and "make_kit" in ran.stdout, ran.stdout
