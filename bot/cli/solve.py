"""`factorline solve`: the exact result of each Line of Four or Line of Six position on standard input."""

import argparse
import json
import math
import sys
import unicodedata
from collections.abc import Iterator
from functools import partial
from itertools import chain

import webencodings

from bot.settings.envfile import NOT_TEXT, visible
from rules.computer.sixsolver import SixSolver
from rules.computer.solver import Solver
from rules.errors import MalformedPosition
from rules.lineoffour import Cover, State
from rules.lineoffour.position import read_position

_LINES = {"four": 4, "six": 6}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Reads one position a line from standard input, such as "
        "'....................X............... 4 7', and writes one line of JSON for each."
    )
    parser.add_argument(
        "--variant",
        type=str.lower,
        choices=list(_LINES),
        default="four",
        help="the game that the positions are from: Line of Four (the default) or Line of Six",
    )
    parser.add_argument(
        "--seconds",
        type=_seconds,
        default=math.inf,
        metavar="S",
        help="give up on a position after this long, with the result 'unknown' and the best move so far",
    )
    parser.add_argument("--no-book", action="store_true", help="search even what the opening book holds")


def run(arguments: argparse.Namespace) -> int:
    """Goes on after a bad line, so that answers stay in step with positions, and then returns 1."""
    status = 0
    for number, line in enumerate(_lines(), start=1):
        if not line:
            continue
        if "\0" in line:
            print(f"factorline solve: the input {NOT_TEXT}", file=sys.stderr)
            return 1
        try:
            state = read_position(line, _LINES[arguments.variant])
            answer = _answer(state, arguments.seconds, use_book=not arguments.no_book)
        except MalformedPosition as error:
            status, answer = 1, {"error": f"line {number}: {error}"}
            print(f"factorline solve: {answer['error']}", file=sys.stderr)
        print(json.dumps(answer), flush=True)
    return status


def _lines() -> Iterator[str]:
    """Standard input as any editor or shell writes it, a line at a time so that a caller can converse."""
    texts, _encoding = webencodings.iter_decode(iter(partial(sys.stdin.buffer.read, 1), b""), "utf-8")
    line, previous = "", ""
    for letter in chain(chain.from_iterable(texts), "\n"):
        if letter not in "\r\n":
            line += letter
        elif previous + letter != "\r\n":
            # NFKC also gives back the three dots that an editor has joined into an ellipsis.
            yield unicodedata.normalize("NFKC", visible(line)).strip().strip("\x1a\"'")
            line = ""
        previous = letter


def _answer(state: State, seconds: float, *, use_book: bool) -> dict[str, object]:
    solver = (SixSolver if state.line == 6 else Solver)(state, seconds=seconds, use_book=use_book)
    found = solver.solve(state)
    results = {state.to_move: "win", 1 - state.to_move: "loss", None: "draw"}
    return {
        "result": results[found.winner] if found.known else "unknown",
        "plies": found.plies,
        "move": [found.move.low, found.move.high] if isinstance(found.move, Cover) else None,
        "nodes": solver.nodes,
    }


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds >= 0:
        raise argparse.ArgumentTypeError("give a number of seconds, such as 2 or 0.5")
    return seconds
