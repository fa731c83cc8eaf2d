"""Plays Clan Lines for two with `rounds`, to see how short a game can be and still go by merit."""

import argparse
from collections import Counter
from dataclasses import replace
from random import Random

from rules import clanlines
from rules.computer.clanlines import choose

BLIND = "blind"
"""`hard`, but it is not told that the game has a limit."""


def play(levels: tuple[str, str], rounds: int, seed: int) -> clanlines.State:
    rng = Random(seed)
    state = clanlines.start(clanlines.deal({"rounds": rounds}, len(levels), rng))
    while not state.outcome:
        level, view = levels[state.to_move], state.view(state.to_move)
        if level == BLIND:
            level, view = "hard", replace(view, rounds_left=None)
        state = state.apply(clanlines.throw(choose(view, level, rng.getrandbits(32)), rng))
    return state


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each length")
    parser.add_argument("--rounds", type=int, nargs="+", default=[8, 12, 16])
    parser.add_argument("--levels", nargs=2, default=["easy", "hard"], help=f"the lower first, or {BLIND}")
    arguments = parser.parse_args()
    (lower, upper), games = arguments.levels, arguments.games
    for rounds in arguments.rounds:
        reasons: Counter[str] = Counter()
        score = first_mover = turns = 0.0
        for game in range(games):
            end = play((lower, upper) if game % 2 else (upper, lower), rounds, game)
            assert end.outcome is not None
            reasons[end.outcome.reason] += 1
            score += 0.5 if end.outcome.winner is None else end.outcome.winner == game % 2
            first_mover += 0.5 if end.outcome.winner is None else end.outcome.winner == 0
            turns += end.turn
        endings = ", ".join(f"{reason} {count / games:.1%}" for reason, count in reasons.most_common())
        print(
            f"{rounds} rounds: {upper} scores {score / games:.1%} against {lower}, and the first mover"
            f" {first_mover / games:.1%}; {turns / games:.0f} turns a game; {endings}",
            flush=True,
        )


if __name__ == "__main__":
    main()
