"""Plays the top level of Line of Six as the first player, who should always win and always know it."""

import argparse
import time
from random import Random

from rules.computer.lineoffour import choose, decide, warm_up
from rules.lineoffour import State

OPPONENTS = ("beginner", "easy", "medium", "hard")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games = parser.parse_args().games
    warm_up()
    rng, won, unproved, seconds = Random(0), 0, 0, []
    for game in range(games):
        state = State(line=6)
        while not state.outcome:
            if state.to_move:
                state = state.apply(choose(state, OPPONENTS[game % len(OPPONENTS)], rng.getrandbits(32)))
                continue
            began = time.process_time()
            move, proved, _ = decide(state, "perfect", rng.getrandbits(32))
            seconds.append(time.process_time() - began)
            state = state.apply(move)
            unproved += not (proved or state.winning_lines)
        won += state.outcome.winner == 0
    print(f"won {won} of {games}; {len(seconds):,} moves, {unproved} unproved, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
