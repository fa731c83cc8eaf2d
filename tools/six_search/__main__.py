"""Proves wins in Line of Six on the standard board, and adds the early part of each proof to its book.

Run it as `python -m tools.six_search FOLDER`. It needs Linux and GCC. It first fits a network, and then
searches. Stop it at any time: the next run goes on from the folder, or from the book alone.

Fitting goes by the clock, so each run finds a slightly different proof. It can't tell a draw from a loss, and
the network is fitted only to the first player's wins, so it guides the second player's poorly.
"""

import argparse
import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from rules.computer import sixbook
from rules.computer.judgement import has_line, turned
from rules.computer.masks import NEXT_PAIRS, PAIR_INDEX, PAIRS, Bits, layout, members
from rules.errors import MalformedPosition
from rules.lineoffour import State
from rules.lineoffour.board import STANDARD_BOARD
from rules.lineoffour.position import read_position, write_position

CHECKERS_ALWAYS = 9
"""With no more checkers than this, the winner's move is in the book, so that a hint never has to guess."""
LABORIOUS_EFFORT = 15
"""So is a later one whose proof took a number of positions with this many bits."""
BUCKET_BITS = 6
"""A bucket of the table is 64 bytes."""

_ENTRY = struct.Struct("=QQQ")
"""Of the journal: the keys before and after a winning move, and the effort."""
_FLAGS = ("-O3", "-march=native", "-ffast-math", "-fno-loop-unroll-and-jam")
"""Without the last, GCC takes the network's sums one lane at a time, which is four times slower."""
_CELL_OF_PAIR = layout(STANDARD_BOARD).cell_of_pair

Wins = dict[int, tuple[int, int]]
"""For the key of a won position: the key after the winning move, and the effort."""


def build(name: str, folder: Path) -> Path:
    program, source = folder / name, Path(__file__).with_name(f"{name}.c")
    subprocess.run(["gcc", *_FLAGS, "-o", program, source, "-lm"], check=True)
    return program


def question(state: State) -> str:
    position = Bits.of(state)
    return f"{position.mine} {position.theirs} {PAIR_INDEX.get(state.markers, 0)} {position.moves}\n"


def read_journal(journal: Path) -> Wins:
    return {before: (after, effort) for before, after, effort in _ENTRY.iter_unpack(journal.read_bytes())}


def replies(lost: int) -> Iterator[tuple[int, int]]:
    """The key after each reply, and how many checkers there are then."""
    winner, loser, markers = sixbook.named_by(lost)
    for pair in members(NEXT_PAIRS[markers]):
        cell = _CELL_OF_PAIR[pair]
        if not (winner | loser) >> cell & 1:
            changed = 1 << cell | turned(6, loser, winner, cell)
            yield sixbook.key(winner & ~changed, loser | changed, pair), (winner | loser).bit_count() + 1


def add(lost: int, wins: Wins, book: set[int]) -> None:
    if lost in book or has_line(6, sixbook.named_by(lost)[0]):
        return
    book.add(lost)
    for won, checkers in replies(lost):
        if won in wins and (checkers <= CHECKERS_ALWAYS or wins[won][1] >= LABORIOUS_EFFORT):
            add(wins[won][0], wins, book)


def prove(states: list[State], command: list[str]) -> Iterator[State]:
    """The position after the winning move, for each that has one."""
    asked = "".join(map(question, states))
    answers = subprocess.run(command, input=asked, stdout=subprocess.PIPE, text=True, check=True).stdout
    for state, pair in zip(states, map(int, answers.split()), strict=True):
        print(f"{write_position(state)}: {'no win' if pair < 0 else f'{PAIRS[pair]} wins'}")
        if pair >= 0:
            yield state.apply(PAIRS[pair])


def positions(path: str) -> list[State]:
    try:
        states = [read_position(line, 6) for line in Path(path).read_text().splitlines() if line.strip()]
    except (OSError, MalformedPosition) as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    if not all(sixbook.has_room_for(state) and state.covers() for state in states):
        raise argparse.ArgumentTypeError("the book is for early positions on the standard board")
    return states


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the programs, the network and the journal of wins")
    parser.add_argument(
        "--positions",
        type=positions,
        default=[State(line=6)],
        help="a file of them (default: the empty board)",
    )
    parser.add_argument("--book", type=Path, default=Path(sixbook.__file__).with_name(sixbook.FILE_NAME))
    parser.add_argument(
        "--fit", type=float, default=180, metavar="SECONDS", help="if there is no network yet"
    )
    parser.add_argument(
        "--table", type=int, default=2048, metavar="MB", help="rounded down to a power of two"
    )
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    network, journal = folder / "network", folder / "journal"
    book = sixbook.unpack(arguments.book.read_bytes()) if arguments.book.exists() else set()
    if not network.exists():
        draft = folder / "unfinished-network"
        subprocess.run([build("train", folder), draft, str(arguments.fit)], check=True)
        draft.rename(network)
    if not journal.exists():
        journal.write_bytes(b"".join(_ENTRY.pack(0, lost, 32) for lost in book))
    table_bits = (max(arguments.table, 1) << 20).bit_length() - 1 - BUCKET_BITS
    command = [str(part) for part in (build("prove", folder), network, journal, table_bits)]
    proved = list(prove(arguments.positions, command))
    wins = read_journal(journal)
    for state in proved:
        add(sixbook.key_of(state), wins, book)
    print(f"{len(book):,} positions, {arguments.book.write_bytes(sixbook.pack(book)):,} bytes")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("Stopped. Run it again to go on.")
