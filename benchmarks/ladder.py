"""Plays each computer level against the one below it, with sides alternating."""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from random import Random
from typing import Any

from rules import clanlines, lineoffour
from rules.clanlines.moves import ChooseNumber, PlayMultiplier, Roll
from rules.clanlines.parts import NUMBERS
from rules.computer import clanlines as clan_computer
from rules.computer import lineoffour as line_computer
from rules.computer.clans.planner import Planner, throws
from rules.computer.clans.prospects import fullest_lines
from rules.game import Rules

Player = Callable[[Any, str, int], Any]


def greedy(view: clanlines.State, seed: int) -> clanlines.Move:
    """Takes the dice, move or card that most lengthens its own best line, and ignores its rivals."""
    planner = Planner(view)

    def length(move: clanlines.Move) -> float:
        if isinstance(move, Roll):
            return sum(map(length_after, throws(move))) / 36
        if isinstance(move, ChooseNumber) and view.lone_die:
            return length_after((view.lone_die, move.number))
        if isinstance(move, PlayMultiplier):
            return sum(max(length_after((face, n)) for n in NUMBERS) for face in move.die.faces) / 6
        return fullest_lines(planner.after(move)[view.to_move])[0]

    def length_after(throw: tuple[int, int]) -> float:
        return max(map(length, planner.actions(throw)))

    moves = view.legal_moves()
    Random(seed).shuffle(moves)
    return max(moves, key=length)


def play_step(
    rules: Rules, options: dict[str, str], player: Player, levels: tuple[str, str], games: int
) -> None:
    lower, upper = levels
    results: Counter[str | None] = Counter()
    slowest, turns = dict.fromkeys(levels, 0.0), 0
    for game in range(games):
        rng = Random(game)
        seats = levels if game % 2 else (upper, lower)
        state = rules.start(rules.deal(options, 2, rng))
        while not state.outcome:
            level, began = seats[state.to_move], time.process_time()
            move = player(state.view(state.to_move), level, rng.getrandbits(32))
            slowest[level] = max(slowest[level], time.process_time() - began)
            state = state.apply(rules.throw(move, rng))
        results[None if state.outcome.winner is None else seats[state.outcome.winner]] += 1
        turns += state.turn
    print(
        f"{upper} against {lower}: {(results[upper] + results[None] / 2) / games:.1%}"
        f" ({results[upper]} won, {results[None]} drawn, {results[lower]} lost);"
        f" {turns / games:.0f} turns a game; slowest move of {upper} {slowest[upper]:.2f} s",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["four", "six", "clanlines"])
    parser.add_argument("--games", type=int, default=200, help="for each step")
    parser.add_argument(
        "--levels", nargs="+", help="the rungs to play, lowest first; clanlines also has greedy"
    )
    parser.add_argument("--opening", choices=list(lineoffour.Opening), default="standard")
    parser.add_argument("--board", choices=["standard", "scrambled"], default="standard")
    parser.add_argument("--seconds", type=float, help="replaces the time that perfect is allowed for a move")
    arguments = parser.parse_args()
    time.monotonic = time.process_time  # So that a busy machine changes no time limit.
    options = {"variant": arguments.game, "opening": arguments.opening, "board": arguments.board}

    def player(view: Any, level: str, seed: int) -> Any:
        if arguments.game != "clanlines":
            return line_computer.choose(view, level, seed, arguments.seconds)
        return greedy(view, seed) if level == "greedy" else clan_computer.choose(view, level, seed)

    rules: Rules = clanlines if arguments.game == "clanlines" else lineoffour
    if rules is lineoffour:
        line_computer.warm_up()
    every_level = line_computer.LEVELS if rules is lineoffour else clan_computer.LEVELS
    for step in pairwise(arguments.levels or every_level):
        play_step(rules, options, player, step, arguments.games)


if __name__ == "__main__":
    main()
