"""Plays `perfect` at Line of Four against the other levels, and prints how long its moves take."""

import argparse
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import cycle, product
from random import Random
from statistics import median

from rules import lineoffour
from rules.computer.lineoffour import LEVELS, PERFECT_CAP_SECONDS, choose, warm_up
from rules.lineoffour import Opening, State

USUAL_SECONDS = 2


@dataclass
class Tally:
    results: Counter[str] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)
    cap_hits: int = 0

    def __str__(self) -> str:
        results = ", ".join(f"{self.results[result]} {result}" for result in ("won", "drawn", "lost"))
        quick = sum(seconds <= USUAL_SECONDS for seconds in self.seconds) / len(self.seconds)
        return (
            f"{self.results.total()} games ({results}); {len(self.seconds)} moves,"
            f" median {1000 * median(self.seconds):.0f} ms, {quick:.1%} within {USUAL_SECONDS} s,"
            f" slowest {max(self.seconds):.1f} s, {self.cap_hits} at the cap"
        )


def play(state: State, seat: int, opponent: str, rng: Random, tally: Tally) -> None:
    while not state.outcome:
        began = time.process_time()
        move = choose(state, "perfect" if state.to_move == seat else opponent, rng.getrandbits(32))
        if state.to_move == seat:
            tally.seconds.append(time.process_time() - began)
            tally.cap_hits += tally.seconds[-1] >= PERFECT_CAP_SECONDS
        state = state.apply(move)
    tally.results[{seat: "won", None: "drawn", 1 - seat: "lost"}[state.outcome.winner]] += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--standard", type=int, default=800, help="games on the standard board")
    parser.add_argument("--scrambled", type=int, default=200, help="games on scrambled boards")
    arguments = parser.parse_args()
    time.monotonic = time.process_time  # So that a busy machine changes no time limit.
    warm_up()
    for board in ("standard", "scrambled"):
        tallies: defaultdict[Opening, Tally] = defaultdict(Tally)
        pairings = cycle(product(LEVELS[:-1], Opening, (0, 1)))
        for game in range(getattr(arguments, board)):
            opponent, opening, seat = next(pairings)
            rng = Random(game)
            state = lineoffour.start(lineoffour.deal({"board": board, "opening": opening}, 2, rng))
            play(state, seat, opponent, rng, tallies[opening])
        for opening, tally in tallies.items():
            print(f"{board} board, {opening} opening: {tally}", flush=True)


if __name__ == "__main__":
    main()
