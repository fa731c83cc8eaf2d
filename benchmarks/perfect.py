"""Plays `perfect` at Line of Four against the other levels, and prints how long its moves take."""

import argparse
import time
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle, product
from random import Random
from statistics import median

from rules import lineoffour
from rules.computer.lineoffour import LEVELS, PERFECT_CAP_SECONDS, choose, prepare, warm_up, worth_preparing
from rules.lineoffour import Opening, State

USUAL_SECONDS = 2


@dataclass
class Tally:
    results: Counter[str] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)
    cap_hits: int = 0
    slow: int = 0
    prepared: int = 0
    """How many of the slow moves are ready in time if the opponent thinks."""

    def __str__(self) -> str:
        results = ", ".join(f"{self.results[result]} {result}" for result in ("won", "drawn", "lost"))
        at_once = 1 - self.slow / len(self.seconds)
        with_time = at_once + self.prepared / len(self.seconds)
        return (
            f"{self.results.total()} games ({results}); {len(self.seconds)} moves,"
            f" median {1000 * median(self.seconds):.0f} ms,"
            f" slowest {max(self.seconds):.1f} s, {self.cap_hits} at the cap;"
            f" within {USUAL_SECONDS} s {at_once:.1%} if the opponent answers at once,"
            f" {with_time:.1%} if it takes its time"
        )


def is_prepared(state: State, before: State, seed: int, opponent_seconds: float) -> bool:
    """Whether an idle worker, thinking ahead from `before` as in the bot, has this move ready in time."""
    until = time.process_time() + opponent_seconds

    def heed() -> None:
        if time.process_time() > until:
            raise InterruptedError

    with suppress(InterruptedError):
        for possible in worth_preparing(before, "perfect"):
            if prepare(possible, seed, heed) and possible == state:
                return True
    return False


def play(
    state: State, seat: int, opponent: str, opponent_seconds: float, rng: Random, tallies: list[Tally]
) -> None:
    before = None
    while not state.outcome:
        seed, began = rng.getrandbits(32), time.process_time()
        move = choose(state, "perfect" if state.to_move == seat else opponent, seed)
        seconds = time.process_time() - began
        if state.to_move == seat:
            # Thinking ahead never slows a move, so it is acted out only for those that were slow without it.
            slow = seconds > USUAL_SECONDS
            prepared = slow and before is not None and is_prepared(state, before, seed, opponent_seconds)
            for tally in tallies:
                tally.seconds.append(seconds)
                tally.cap_hits += seconds >= PERFECT_CAP_SECONDS
                tally.slow += slow
                tally.prepared += prepared
            if slow:
                print(
                    f"  ply {state.turn + 1}: {seconds:.1f} s{', or prepared' if prepared else ''}",
                    flush=True,
                )
        before, state = state, state.apply(move)
    for tally in tallies:
        tally.results[{seat: "won", None: "drawn", 1 - seat: "lost"}[state.outcome.winner]] += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--standard", type=int, default=800, help="games on the standard board")
    parser.add_argument("--scrambled", type=int, default=200, help="games on scrambled boards")
    parser.add_argument("--opponent-seconds", type=float, default=10, help="what it takes over each move")
    arguments = parser.parse_args()
    print(f"An opponent that takes its time takes {arguments.opponent_seconds:g} s over each move.")
    time.monotonic = time.process_time  # So that a busy machine changes no time limit.
    warm_up()
    for board in ("standard", "scrambled"):
        tallies: defaultdict[str, Tally] = defaultdict(Tally)
        pairings = cycle(product(LEVELS[:-1], Opening, (0, 1)))
        for game in range(getattr(arguments, board)):
            opponent, opening, seat = next(pairings)
            rng = Random(game)
            state = lineoffour.start(lineoffour.deal({"board": board, "opening": opening}, 2, rng))
            play(state, seat, opponent, arguments.opponent_seconds, rng, [tallies["any"], tallies[opening]])
        for opening, tally in tallies.items():
            print(f"{board} board, {opening} opening: {tally}", flush=True)


if __name__ == "__main__":
    main()
