"""Makes the opening book, and prints the value of each first move.

The book holds every position with one or two checkers. From there it follows its own moves against
every reply: always to three checkers, to six after the quickest win, and further where solving is slow.
"""

import argparse
import time
from pathlib import Path

from rules.computer import book
from rules.computer.masks import PAIRS, checkers
from rules.computer.solver import Solver
from rules.lineoffour import Cover, State

SLOW_NODES = 3_000_000
"""The positions that follow a slower one might keep a player waiting."""
CHECKERS_ALWAYS, CHECKERS_AFTER_QUICKEST_WIN = 3, 6

Entries = dict[State, book.Entry]


def add(state: State, solver: Solver, entries: Entries, most_checkers: int) -> None:
    before = solver.nodes
    if state not in entries:
        found = solver.solve(state)
        assert isinstance(found.move, Cover)
        entries[state] = book.Entry(found.plies, (found.move,))
    if solver.nodes - before > SLOW_NODES or checkers(state) + 2 <= most_checkers:
        for move in entries[state].moves:
            for answered in following(state.apply(move)):
                add(answered, solver, entries, most_checkers)


def following(state: State) -> list[State]:
    return [child for child in map(state.apply, state.covers()) if not child.outcome]


def add_first_move(first: State, entries: Entries) -> None:
    solver = Solver(first, use_book=False)
    plies = solver.solve(first).plies
    for second in following(first):
        add(second, solver, entries, CHECKERS_ALWAYS)
    # With every answer solved, all the best ones are known, so that games can vary.
    remaining = None if plies is None else plies - 1
    best = tuple(move for move in first.covers() if entries[first.apply(move)].plies == remaining)
    entries[first] = book.Entry(plies, best)
    add(first, solver, entries, CHECKERS_ALWAYS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path(book.__file__).with_name(book.FILE_NAME))
    output = parser.parse_args().output
    entries: Entries = {}
    wins = {}
    for pair in PAIRS:
        first = State().apply(pair)
        add_first_move(first, entries)
        plies = entries[first].plies
        if plies and plies % 2 == 0:
            wins[first] = plies
        result = "draw" if plies is None else f"{'win' if first in wins else 'loss'} in {plies + 1}"
        print(f"{pair}: {result} ({len(entries)} positions after {time.process_time():.0f} s)", flush=True)
    for first in (first for first, plies in wins.items() if plies == min(wins.values())):
        solver = Solver(first, use_book=False)
        for second in following(first):
            add(second, solver, entries, CHECKERS_AFTER_QUICKEST_WIN)
    size = output.write_bytes(book.pack(entries))
    print(f"{size:,} bytes in {output.name} after {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
