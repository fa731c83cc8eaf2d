"""Fits the network that orders moves in the exact search of Line of Six, and writes its weights.

It learns from positions like those inside a proof. Late in the game every move is solved, and the network
is taught to put first those that reached the goal in the fewest nodes. Earlier, where solving is too slow,
it is taught what it would have seen two plies further on.

It takes 2 minutes to fit `six-order.bin` (163 kB), from 717,000 positions of games that it plays itself. None
of the benchmarks' positions comes from those games.
"""

import math
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numba
import numpy as np

from rules import lineoffour
from rules.computer.kernel import LANES
from rules.computer.kernel.jit import words_at
from rules.computer.kernel.sixorder import FEATURES, SCALE, SURE, after, describe, has_six, outlook, rating
from rules.computer.kernel.sixproof import search
from rules.computer.kernel.sixprover import WEIGHTS_FILE, SixProver

WEIGHTS = Path(__file__).parent.parent / "rules" / "computer" / WEIGHTS_FILE


class Round(NamedTuple):
    """Its lessons are positions with `fewest` checkers or more, but not `too_many`."""

    games: int
    fewest: int
    too_many: int
    solved: bool


ROUNDS = (
    Round(40_000, 24, 33, solved=True),
    Round(120_000, 22, 33, solved=True),
    Round(60_000, 18, 26, solved=True),
    Round(40_000, 14, 20, solved=False),
    Round(30_000, 10, 16, solved=False),
    Round(20_000, 5, 13, solved=False),
)
GAMES_ON_A_BOARD = 100
RATE, LAST_RATES = 0.004, (0.002, 0.0005)
WEIGHT_OF_THE_RESULT = 0.1
"""Beside that of the order of the moves. It makes ratings of different positions comparable."""
DISLIKE_OF_NODES = 1.5

MOST_MOVES, MOST_FEATURES = 16, 44
MOVE = np.dtype([("chance", "f4"), ("merit", "f4"), ("listed", "i2"), ("features", "i2", MOST_FEATURES)])
"""`chance` is that of reaching the goal. `merit` is the logarithm of how much it deserves to be first."""

Array = Any
njit: Any = numba.njit


@njit
def pick(work: Any, position: Any, goal: int, thinks: bool, lesson: Array, solved: bool) -> tuple[int, int]:
    """A move that doesn't lose at once, or -1, and how many there are. It fills `lesson`, if given room."""
    mine, theirs, free_pairs, moves = position
    listed, best, chosen = 0, -math.inf, -1
    for pair in range(45):
        if not moves >> pair & 1:
            continue
        ours, others, left, replies = after(work, mine, theirs, free_pairs, pair)
        if has_six(ours) or not (replies or goal):
            return -1, 0
        rank = rating(work, ours, others, left, replies, goal)
        if rank == -SURE:
            continue
        rank = rank * thinks + np.random.random()
        if len(lesson):
            move = lesson[listed]
            move.listed = min(describe(work, ours, others, left, replies, goal), MOST_FEATURES)
            move.features[:] = work.features[:MOST_FEATURES]
            if solved:
                work.nodes = 0
                move.chance = -search(work, others, ours, left, replies, 1 - goal) >= goal
                move.merit = -DISLIKE_OF_NODES * math.log(work.nodes) if move.chance else -SURE
                rank += SURE * move.chance
            else:
                rank = move.merit = outlook(work, ours, others, left, replies, goal) / SCALE
                move.chance = 1 / (1 + math.exp(-rank))
        if rank > best:
            best, chosen = rank, pair
        listed += 1
    return chosen, listed


@njit
def play(work: Any, seed: int, plan: Round, moves: Array, sizes: Array) -> tuple[int, int]:
    """As in a proof, one side plays its best and the other anything. Counts the moves and lessons."""
    np.random.seed(seed)
    filled = lessons = 0
    for _ in range(GAMES_ON_A_BOARD):
        for bucket in range(work.bucket_mask + 1):
            for word in range(8):
                words_at(work.table, bucket)[word] = 0
        position = (0, 0, (1 << 45) - 1, (1 << 45) - 1)
        goal, prover, start = np.random.randint(2), np.random.randint(2), np.random.randint(2, plan.fewest)
        for placed in range(plan.too_many):
            thinks = placed >= start and placed % 2 == prover
            lesson = moves[filled : filled + MOST_MOVES * (thinks and placed >= plan.fewest)]
            pair, listed = pick(work, position, goal, thinks, lesson, plan.solved)
            if pair < 0:
                break
            if len(lesson) and not lesson[:listed]["chance"].any():
                prover = 1 - prover
            if len(lesson) and listed > 1:
                sizes[lessons] = listed
                filled, lessons = filled + listed, lessons + 1
            ours, others, left, replies = after(work, position[0], position[1], position[2], pair)
            position, goal = (others, ours, left, replies), 1 - goal
    return filled, lessons


@njit(fastmath=True)
def descend(weights: Array, moves: Array, starts: Array, order: Array, rate: float) -> None:
    """One pass of gradient descent over the lessons."""
    units, step = np.zeros((MOST_MOVES, LANES), np.float32), np.zeros(LANES, np.float32)
    signs, odds = np.array([1, -1] * (LANES // 2), np.float32), np.zeros(MOST_MOVES)
    for number in order:
        lesson = moves[starts[number] : starts[number + 1]]
        all_odds = all_merit = 0.0
        for index, move in enumerate(lesson):
            units[index], score = 0, 0.0
            for slot in range(move.listed):
                feature = move.features[slot]
                for lane in range(LANES):
                    units[index, lane] += weights[feature, lane]
            for lane in range(LANES):
                score += signs[lane] * max(units[index, lane], 0)
            odds[index] = math.exp(score)
            all_odds, all_merit = all_odds + odds[index], all_merit + math.exp(move.merit)
        for index, move in enumerate(lesson):
            error = WEIGHT_OF_THE_RESULT * (odds[index] / (1 + odds[index]) - move.chance)
            if all_merit:
                error += odds[index] / all_odds - math.exp(move.merit) / all_merit
            for lane in range(LANES):
                step[lane] = rate * error * signs[lane] * (units[index, lane] > 0)
            for slot in range(move.listed):
                feature = move.features[slot]
                for lane in range(LANES):
                    weights[feature, lane] -= step[lane]


def gather(weights: Array, plan: Round, rng: Random) -> list[tuple[Array, Array]]:
    batches, in_bytes = [], stored(weights)
    moves, sizes = np.zeros(GAMES_ON_A_BOARD * 32 * MOST_MOVES, MOVE), np.zeros(GAMES_ON_A_BOARD * 32, int)
    for _ in range(plan.games // GAMES_ON_A_BOARD):
        setup = lineoffour.deal({"board": rng.choice(["standard", "scrambled"])}, 2, rng)
        prover = SixProver(lineoffour.start(setup).board, 1 << 15, math.inf)
        prover.work["weights"], prover.work["node_limit"] = in_bytes, 1 << 60
        filled, lessons = play(prover.work, rng.getrandbits(32), plan, moves, sizes)
        batches.append((moves[:filled].copy(), sizes[:lessons].copy()))
    return batches


def teach(weights: Array, batches: list[tuple[Array, Array]], rate: float) -> None:
    moves, sizes = (np.concatenate(part) for part in zip(*batches, strict=True))
    order = np.random.default_rng(0).permutation(len(sizes))
    descend(weights, moves, np.concatenate(([0], np.cumsum(sizes))), order, rate)
    print(f"taught {len(sizes):,} positions", flush=True)


def stored(weights: Array) -> Array:
    return np.clip(np.rint(weights * SCALE), -127, 127).astype(np.int8).ravel()


def main() -> None:
    weights = np.random.default_rng(0).normal(0, 0.02, (FEATURES, LANES)).astype(np.float32)
    batches, rng = [], Random(0)
    for plan in ROUNDS:
        batches += gather(weights, plan, rng)
        teach(weights, batches, RATE)
    for rate in LAST_RATES:
        teach(weights, batches, rate)
    WEIGHTS.write_bytes(stored(weights).tobytes())


if __name__ == "__main__":
    main()
