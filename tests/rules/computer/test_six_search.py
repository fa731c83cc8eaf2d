"""The search that makes the book of Line of Six, with a network that has hardly been fitted."""

import shutil
import sys

import pytest

from rules.computer import sixbook
from rules.computer.kernel import numba_installed
from rules.computer.sixsolver import SixSolver
from rules.lineoffour.position import write_position
from tools import check_six_book as check
from tools.six_search import __main__ as search

pytestmark = pytest.mark.skipif(
    not (sys.platform == "linux" and shutil.which("gcc") and numba_installed()), reason="needs GCC and Numba"
)


def test_agrees_with_the_solver_and_goes_on_from_a_torn_journal_or_the_book(
    random_position, tmp_path, monkeypatch, capsys
):
    states = [random_position(seed, 16 + seed % 2, variant="six") for seed in range(30)]
    wins = [SixSolver(state).wins(state, state.to_move) for state in states]
    assert set(wins) == {True, False}
    asked, book, journal = tmp_path / "asked", tmp_path / "book", tmp_path / "journal"
    asked.write_text("\n".join(map(write_position, states)))
    options = ["--positions", asked, "--book", book, "--fit", 0.1, "--table", 1]
    monkeypatch.setattr(sys, "argv", ["six_search", *map(str, (tmp_path, *options))])

    def run():
        search.main()
        assert [line.endswith("wins") for line in capsys.readouterr().out.splitlines()[:-1]] == wins
        return sixbook.unpack(book.read_bytes())

    keys = run()
    assert keys
    assert all(SixSolver(lost).wins(lost, 1 - lost.to_move) for lost in map(check.position_of, keys))

    monkeypatch.setattr(search, "build", lambda name, folder: folder / name)
    journal.write_bytes(journal.read_bytes()[:-5])
    assert run() >= keys
    journal.unlink()
    assert run() >= keys
