"""How many days a club of twelve takes over a tournament.

The real services, clocks and notices run on a simulated calendar, with the default clock of 3 days.
"""

import argparse
import asyncio
import heapq
import math
import sys
from dataclasses import dataclass
from random import Random
from tempfile import TemporaryDirectory

from bot.clock import DAY, HOUR, MINUTE, Span
from bot.features.tournaments.model import KNOCKOUT, ROUND_ROBIN
from bot.games.lineoffour import LINE_OF_FOUR
from bot.matches.model import Status
from rules.computer.lineoffour import choose
from tests.support.club import CHANNEL, START, Club

MOST_DAYS = 45


@dataclass(frozen=True, slots=True)
class Habit:
    """At each visit, they play all their turns."""

    hours_apart: tuple[float, float]
    holiday: Span = (0, 0)
    """In days from the start."""
    quits_on: float = math.inf


KEEN, DAILY, SLOW = Habit((1, 7)), Habit((18, 30)), Habit((30, 66))
HABITS = [
    *[KEEN] * 4,
    *[DAILY] * 3,
    *[SLOW] * 2,
    Habit(DAILY.hours_apart, holiday=(5, 19)),
    Habit(DAILY.hours_apart, quits_on=8),
    Habit(DAILY.hours_apart, quits_on=0),
]


async def visit(club: Club, user: int, rng: Random) -> None:
    for match in await club.turns_of(user):
        while match.waits_on == user:
            match = await club.move(
                match, choose(match.of(LINE_OF_FOUR).state, "medium", rng.getrandbits(32))
            )


async def simulate(form: str, seed: int) -> float:
    rng, habits = Random(seed), dict(enumerate(HABITS, start=1))
    with TemporaryDirectory() as folder:
        async with Club(f"sqlite:///{folder}/club.db", seed, step=5 * MINUTE) as club:
            for user, habit in habits.items():
                if habit.holiday[1]:
                    await club.choose(user, away=(tuple(START + day * DAY for day in habit.holiday),))
            cup = await club.open(form, habits)
            visits = sorted(
                (START + rng.uniform(0, it.hours_apart[1]) * HOUR, user) for user, it in habits.items()
            )
            while (await club.stored(cup)).status is not Status.FINISHED:
                when, user = visits[0]
                await club.wait(when - club.now)
                habit, day = habits[user], (when - START) / DAY
                if day < habit.quits_on and not habit.holiday[0] <= day < habit.holiday[1]:
                    await visit(club, user, rng)
                    await club.wait(0)
                heapq.heapreplace(visits, (when + rng.uniform(*habit.hours_apart) * HOUR, user))
            days, ended = (club.now - START) / DAY, await club.stored(cup)
            await club.wait(HOUR)
    messages = 1 + len(club.notes.in_channel()) + club.notes.boards.count(CHANNEL)
    print(
        f"{form}, seed {seed}: {days:.0f} days, {len(ended.games)} games, {len(ended.withdrawn)} withdrawn, "
        f"{messages} messages in the channel",
        flush=True,
    )
    return days


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    seeds = range(1, parser.parse_args().seeds + 1)
    longest = max(asyncio.run(simulate(ROUND_ROBIN, seed)) for seed in seeds)
    for seed in seeds:
        asyncio.run(simulate(KNOCKOUT, seed))
    print(f"A round robin in {MOST_DAYS} days or fewer: {'met' if longest <= MOST_DAYS else 'MISSED'}")
    return 0 if longest <= MOST_DAYS else 1


if __name__ == "__main__":
    sys.exit(main())
