"""Plays each level against the one below it, or simulated players against `auto`. Sides alternate.

The rungs of `auto` were placed by `random` and the fixed levels, so the other players are a fresh test of it.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from random import Random
from statistics import fmean, median
from typing import Any

from rules import clanlines, lineoffour
from rules.clanlines.moves import ChooseNumber, PlayMultiplier, Roll
from rules.clanlines.parts import NUMBERS
from rules.computer import clanauto, lineauto, tactics
from rules.computer import clanlines as clan_computer
from rules.computer import lineoffour as line_computer
from rules.computer.clans.planner import Planner, throws
from rules.computer.clans.prospects import fullest_lines
from rules.computer.lookahead import Lookahead
from rules.game import Rules
from rules.strength import Fit

Player = Callable[[Any, int], Any]
"""Is given its view and a seed."""

SETTLING_GAMES = 10


def at_random(view: Any, seed: int) -> Any:
    return Random(seed).choice(view.legal_moves())


def builder(view: lineoffour.State, seed: int) -> lineoffour.Move:
    """A learner who builds lines, and never looks at the reply."""
    if view.sets_one_marker:
        return at_random(view, seed)
    return Lookahead(view).choose(view.covers(), 1, 20, Random(seed))


def careful(view: lineoffour.State, seed: int) -> lineoffour.Move:
    """Takes a win and hands none over, but has no plan."""
    moves = view.legal_moves()
    Random(seed).shuffle(moves)
    safe = (move for move in moves if not tactics.win_in(view.apply(move), 1 - view.to_move, 1))
    return next(iter(tactics.winning_moves(view)), None) or next(safe, moves[0])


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


def play(
    rules: Rules, options: Mapping[str, Any], seats: Sequence[Player], rng: Random
) -> tuple[Any, list[float]]:
    """The last position, and each seat's slowest move."""
    state, slowest = rules.start(rules.deal(options, 2, rng)), [0.0, 0.0]
    while not state.outcome:
        seat, began = state.to_move, time.process_time()
        move = seats[seat](state.view(seat), rng.getrandbits(32))
        slowest[seat] = max(slowest[seat], time.process_time() - began)
        state = state.apply(rules.throw(move, rng))
    return state, slowest


Table = Callable[[Sequence[Player], Random], tuple[Any, list[float]]]


def play_from(
    table: Table, seat: int, player: Player, rival: Player, rng: Random
) -> tuple[float, int, list[float]]:
    """The player's score, the turns, and the slowest move of the player and of the rival."""
    order = -1 if seat else 1
    end, slowest = table([player, rival][::order], rng)
    return 0.5 if end.outcome.winner is None else end.outcome.winner == seat, end.turn, slowest[::order]


def play_step(table: Table, players: Callable[[str], Player], lower: str, upper: str, games: int) -> None:
    played = [
        play_from(table, game % 2, players(upper), players(lower), Random(game)) for game in range(games)
    ]
    scores, turns, slowest = zip(*played, strict=True)
    results = Counter(scores)
    print(
        f"{upper} against {lower}: {fmean(scores):.1%}"
        f" ({results[1]} won, {results[0.5]} drawn, {results[0]} lost);"
        f" {fmean(turns):.0f} turns a game; slowest move of {upper} {max(slowest)[0]:.2f} s",
        flush=True,
    )


def play_careers(table: Table, players: Callable[[str], Player], name: str, careers: int, games: int) -> None:
    """Each career starts as a newcomer, and its first games don't count."""
    scores, strengths, slowest = [], [], 0.0
    for career in range(careers):
        fit, rng = Fit(), Random(f"{name} {career}")
        for game in range(SETTLING_GAMES + games):
            score, _turns, times = play_from(table, game % 2, players(name), players(str(fit.strength)), rng)
            if game >= SETTLING_GAMES:
                scores.append(score)
                strengths.append(fit.strength)
                slowest = max(slowest, times[1])
            fit = fit if score == 0.5 else fit.after(bool(score))
    print(
        f"{name} against auto: {fmean(scores):.1%} of {len(scores)} games, {scores.count(0.5)} drawn;"
        f" median strength {median(strengths):.0f}; slowest move of auto {slowest:.2f} s",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["four", "six", "clanlines"])
    parser.add_argument("--games", type=int, default=200, help="for each step, or that count in each career")
    parser.add_argument(
        "--levels",
        nargs="+",
        help="lowest first: levels, strengths of auto, random, builder or careful, and in clanlines greedy",
    )
    parser.add_argument(
        "--auto", type=int, metavar="CAREERS", help="play each against auto, from its first game"
    )
    parser.add_argument("--opening", choices=list(lineoffour.Opening), default="standard")
    parser.add_argument("--board", choices=["standard", "scrambled"], default="standard")
    parser.add_argument(
        "--rounds", type=int, help="in clanlines; without it two aimless players may never finish"
    )
    parser.add_argument("--seconds", type=float, help="replaces the time that perfect is allowed for a move")
    arguments = parser.parse_args()
    time.monotonic = time.process_time  # So that a busy machine changes no time limit.
    is_clans = arguments.game == "clanlines"
    simulated: dict[str, Player] = {"random": at_random}
    simulated |= {"greedy": greedy} if is_clans else {"builder": builder, "careful": careful}

    def players(name: str) -> Player:
        def computer(view: Any, seed: int) -> Any:
            if name.isdigit():
                if is_clans:
                    return clanauto.choose(view, int(name), seed)
                return lineauto.choose(view, int(name), seed, arguments.seconds)
            if is_clans:
                return clan_computer.choose(view, name, seed)
            return line_computer.choose(view, name, seed, arguments.seconds)

        return simulated.get(name, computer)

    if is_clans:
        table, levels = partial(play, clanlines, {"rounds": arguments.rounds}), clan_computer.LEVELS
    else:
        options = {"variant": arguments.game, "opening": arguments.opening, "board": arguments.board}
        table, levels = partial(play, lineoffour, options), line_computer.LEVELS
        line_computer.warm_up()
    if arguments.auto:
        for name in arguments.levels or [*simulated, *levels[: levels.index("hard") + 1]]:
            play_careers(table, players, name, arguments.auto, arguments.games)
    else:
        for lower, upper in pairwise(arguments.levels or levels):
            play_step(table, players, lower, upper, arguments.games)


if __name__ == "__main__":
    main()
