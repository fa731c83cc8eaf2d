import subprocess
import sys
from pathlib import Path

import pytest

from rules.computer.kernel.jit import compiled, workspace

WITHOUT_THE_KERNEL = """
import sys
import bot.cli.solve
from rules.computer import clanlines, coach, lineoffour, puzzles
from rules.lineoffour import Opening, State

for level in lineoffour.available_levels():
    if not lineoffour.needs_kernel(level):
        for line in (4, 6):
            lineoffour.choose(State(line=line, opening=Opening.SWAP), level, 1)
for opening in Opening:
    lineoffour.choose(State(opening=opening), "perfect", 1)
lineoffour.choose(State(line=6), "perfect", 1)
sys.exit(" ".join(filter(sys.modules.get, ("numba", "numpy"))) or 0)
"""


def test_imports_light_levels_and_the_book_load_neither_numba_nor_numpy():
    command = [sys.executable, "-c", WITHOUT_THE_KERNEL]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_compiles_when_there_is_nowhere_to_keep_a_cache(monkeypatch):
    caching = pytest.importorskip("numba.core.caching")
    monkeypatch.setattr(caching.CacheImpl, "_locator_classes", [])
    fields = {"base": ("i8", ())}

    @compiled(fields, 1)
    def add(work, amount):
        return work.base + amount

    assert add(workspace(fields, base=1), 2) == 3
