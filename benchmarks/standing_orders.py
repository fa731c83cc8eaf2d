"""The visits that standing orders save in Clan Lines for two, and what they cost in strength.

A visit is a turn in which the player has to do something. After each, the side with orders leaves the dice
that it would pick next, has useless rolls passed, and keeps any card that it has just chosen not to play.
"""

import argparse
from collections import Counter
from dataclasses import replace
from random import Random
from statistics import fmean, stdev

from bot.limits import PASSES_BY_ORDERS
from rules import clanlines
from rules.clanlines import Move, State
from rules.clanlines.moves import Pass
from rules.computer.clanlines import choose
from rules.computer.clans import orders

PASSED = "passed"


def play(level: str, ordered: int | None, seed: int) -> tuple[State, Counter[str]]:
    """The last position, and what became of each turn of the seat that is `ordered`."""
    rng, turns = Random(seed), Counter[str]()
    state = clanlines.start(clanlines.deal({}, 2, rng))
    left_at: State | None = None
    dice: Move | None = None
    alarm, kept, passes = None, 0, 0

    def pick(seen: State) -> Move:
        return choose(seen.view(seen.to_move), level, rng.getrandbits(32))

    while not state.outcome:
        began, seat = state, state.to_move
        stop = alarm or orders.obstacle(state, kept)
        if seat == ordered and left_at and not stop:
            dice = dice or pick(
                replace(left_at, to_move=seat, card_played=True, rows_at_start=state.rows_at_start)
            )
            state = state.apply(clanlines.throw(dice, rng))
            if passes < PASSES_BY_ORDERS and orders.is_idle(state.view(seat)):
                state, passes = state.apply(Pass()), passes + 1
                turns[PASSED] += 1
                continue
        while not state.outcome and state.turn == began.turn:
            state = state.apply(clanlines.throw(pick(state), rng))
        if seat == ordered:
            turns[stop or ("a roll to use" if began.next_piece is None else "a piece to bring on")] += 1
            had = began.hands[seat]
            kept = len(had) if began.next_piece is None and state.deck[-1:] == began.deck[-1:] else 0
            left_at, dice, alarm, passes = state, None, None, 0
        elif ordered is not None:
            alarm = orders.alarm(began, state, ordered)
    return state, turns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=120, help="with orders, and as many without")
    parser.add_argument("--level", default="medium")
    arguments = parser.parse_args()
    games = [play(arguments.level, seed % 2, seed) for seed in range(arguments.games)]
    turns = sum((each for _end, each in games), Counter[str]())
    wins = [end.outcome is not None and end.outcome.winner == seed % 2 for seed, (end, _) in enumerate(games)]
    print(", ".join(f"{what} {count / turns.total():.1%}" for what, count in turns.most_common()))
    print(f"The side with orders wins {fmean(wins):.1%} ± {stdev(wins) / len(wins) ** 0.5:.1%}.", flush=True)
    visits = [each.total() - each[PASSED] for _end, each in games]
    plain = [play(arguments.level, None, seed)[0].turn / 2 for seed in range(arguments.games)]
    for name, counts in (("with orders", visits), ("where nobody has any", plain)):
        print(f"Visits a game {name}: {fmean(counts):.1f} ± {stdev(counts) / len(counts) ** 0.5:.1f}")


if __name__ == "__main__":
    main()
