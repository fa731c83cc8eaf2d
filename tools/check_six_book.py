"""Checks the book of Line of Six with the game's rules and the bot's solver, and nothing of the search's.

It plays every reply to every position. One that the book has no answer to is a leaf, which the solver must
win without the book. If all the leaves are won, so is the whole book.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from rules.computer import sixbook
from rules.computer.lineoffour import warm_up
from rules.computer.masks import PAIR_INDEX, PAIRS, checkers, mask
from rules.computer.sixsolver import SixSolver
from rules.lineoffour import State
from rules.lineoffour.board import BLACK, CELLS, FREE, WHITE
from rules.lineoffour.position import read_position, write_position

SLOW_NODES = 1_000_000
"""A leaf that takes more is listed, since on a slow machine a hint may run out of time on it."""
LEAVES_A_REPORT = 20_000


def position_of(key: int) -> State:
    winner, loser, pair = sixbook.named_by(key)
    mine, theirs = (BLACK, WHITE) if (winner | loser).bit_count() % 2 else (WHITE, BLACK)
    cells = "".join(mine if winner >> i & 1 else theirs if loser >> i & 1 else FREE for i in range(CELLS))
    return read_position(f"{cells} {PAIRS[pair].low} {PAIRS[pair].high}", 6)


def covered(state: State) -> int:
    return mask(cell for cell, mark in enumerate(state.cells) if mark != FREE)


def leaves_of(lost: set[State]) -> Iterator[State]:
    """Raises `ValueError` if a position ends the game, or has a reply that does."""
    outlines = {(covered(state), PAIR_INDEX[state.markers]) for state in lost}
    known = {(state.cells, state.markers) for state in lost}
    seen = set()
    for state in sorted(lost, key=write_position):
        replied = [state.apply(move) for move in state.covers()]
        if state.outcome or any(won.outcome for won in replied):
            raise ValueError(f"not lost: {write_position(state)}")
        for won in replied:
            if (won.cells, won.markers) in seen:
                continue
            seen.add((won.cells, won.markers))
            cells = covered(won)
            # Playing only the answers that cover the right squares is ten times quicker.
            answers = (
                won.apply(move)
                for move in won.covers()
                if (cells | 1 << won.cell_of(move), PAIR_INDEX[move.low, move.high]) in outlines
            )
            if not any((after.cells, after.markers) in known for after in answers):
                yield won


def prove(leaf: State) -> tuple[int, float]:
    """The nodes and seconds, from an empty table as in a game. Raises `ValueError` if it isn't a win."""
    began, solver = time.process_time(), SixSolver(leaf, use_book=False)
    if not solver.wins(leaf, leaf.to_move):
        raise ValueError(f"not won: {write_position(leaf)}")
    return solver.nodes, time.process_time() - began


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--book", type=Path, default=Path(sixbook.__file__).with_name(sixbook.FILE_NAME))
    parser.add_argument("--leaves", type=int, metavar="N", help="prove a random sample (default: all)")
    return parser.parse_args()


def main() -> None:
    """Prints the slow leaves, as `six_search --positions` reads them. The rest goes to standard error."""
    arguments = parse_arguments()
    lost = set(map(position_of, sixbook.unpack(arguments.book.read_bytes())))
    leaves = list(leaves_of(lost))
    for name, states in (("positions", lost), ("leaves", leaves)):
        stages = sorted(Counter(map(checkers, states)).items())
        print(f"{len(states):,} {name}, by checkers: {dict(stages)}", file=sys.stderr)
    Random(0).shuffle(leaves)
    warm_up()
    sample, costs = leaves[: arguments.leaves], []
    for leaf in sample:
        costs.append(prove(leaf))
        if costs[-1][0] > SLOW_NODES:
            print(write_position(leaf), flush=True)
        if len(costs) % LEAVES_A_REPORT == 0 or len(costs) == len(sample):
            nodes, seconds = (sorted(column) for column in zip(*costs, strict=True))
            print(
                f"{len(costs):,} leaves won after {time.process_time():.0f} s: median "
                f"{seconds[len(costs) // 2]:.4f} s, slowest {seconds[-1]:.2f} s and {nodes[-1]:,} nodes",
                file=sys.stderr,
            )


if __name__ == "__main__":
    try:
        main()
    except ValueError as error:
        sys.exit(f"The book is wrong. A position is {error}")
