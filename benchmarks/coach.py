"""How much the coach has to say about simulated games, and how long it takes. Times are processor times."""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from random import Random
from statistics import median

from bot.games.lineoffour.reviews import SECONDS
from rules import clanlines, lineoffour
from rules.computer import clanlines as clan_computer
from rules.computer import coach, puzzles, tactics
from rules.computer import lineoffour as line_computer
from rules.computer.clans.review import review as clan_review


def spread(seconds: list[float]) -> str:
    return f"median {median(seconds):.2f} s, slowest {max(seconds):.2f} s"


def line_reviews(variant: str, games: int) -> None:
    counts, seconds = Counter[str](), []
    for seed in range(games):
        rng, moves = Random(seed), []
        states = [lineoffour.start(lineoffour.deal({"variant": variant}, 2, rng))]
        levels = rng.sample(["beginner", "easy", "medium"], 2)
        while not (state := states[-1]).outcome:
            moves.append(line_computer.choose(state, levels[state.to_move], rng.getrandbits(32)))
            states.append(state.apply(moves[-1]))
        began = time.process_time()
        found = coach.review(states[0], moves, SECONDS[state.line])
        seconds.append(time.process_time() - began)
        counts["positions"] += len(states)
        counts["positions proved"] += sum(verdict.known for verdict in found.verdicts)
        if (winner := state.outcome.winner) is None:
            continue
        own = [lesson for lesson in found.lessons if lesson.seat != winner]
        counts["losses"] += 1
        counts["with a lesson"] += bool(own)
        counts["opening within sight"] += bool(own) and own[0].is_within_sight
        if not tactics.win_in(states[-3], winner, 1):
            counts["avoidable last blunders"] += 1
            counts["of them named"] += any(each.index == len(moves) - 2 and each.better for each in own)
    print(f"{variant}: {dict(counts)}; {spread(seconds)}", flush=True)


def clan_reviews(games: int) -> None:
    seconds, choices = [], []
    for seed in range(games):
        rng, moves = Random(seed), []
        state = start = clanlines.start(clanlines.deal({}, 2, rng))
        while not state.outcome:
            move = clan_computer.choose(state.view(state.to_move), "easy", rng.getrandbits(32))
            moves.append(clanlines.throw(move, rng))
            state = state.apply(moves[-1])
        began = time.process_time()
        found = clan_review(start, moves)
        seconds.append(time.process_time() - began)
        choices.append(sum(choice.seat != state.outcome.winner for choice in found.choices))
    print(
        f"clanlines: {sum(map(bool, choices))} of {games} losers have a lesson; {spread(seconds)}", flush=True
    )


def puzzle_times(each: int) -> None:
    makers: dict[str, Callable[[int], str]] = {
        **{f"win in {n}": partial(puzzles.generate, n) for n in puzzles.LENGTHS},
        **{f"six, win in {n}": partial(puzzles.generate, n, line=6) for n in puzzles.SIX_LENGTHS},
        "hold": puzzles.generate_hold,
        "six, hold": partial(puzzles.generate_hold, line=6),
    }
    for name, make in makers.items():
        moments = [time.process_time()]
        for seed in range(each):
            make(seed)
            moments.append(time.process_time())
        print(f"{name}: {spread([end - start for start, end in pairwise(moments)])}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games", type=int, default=60, help="of Line of Four; the others get a third as many"
    )
    games = parser.parse_args().games
    line_computer.warm_up()
    puzzle_times(games // 3)
    line_reviews("four", games)
    line_reviews("six", games // 3)
    clan_reviews(games // 3)


if __name__ == "__main__":
    main()
