"""Who goes up, who goes down, and how a league's players are dealt into divisions."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from bot.features.tournaments import draw
from bot.features.tournaments.model import FEWEST, Tournament
from bot.people.person import Person

LARGEST = 8
UP, STAYS, DOWN = -1, 0, 1
_TWO_MOVE_FROM = 6
"""In a smaller division, one goes up and one goes down."""


class Claim(NamedTuple):
    """To a place next season. A lower one is better."""

    level: float
    came_from: float
    rank: float

    @classmethod
    def of_newcomer(cls, rating: int) -> "Claim":
        return cls(math.inf, math.inf, -rating)

    @property
    def is_promotion(self) -> bool:
        return self.level < self.came_from


def movements(table: Tournament) -> dict[Person, int]:
    """As things stand, from the top down. A game that is still going gives no points."""
    assert table.division is not None
    level, ranked = table.division.level, [each.user for each in draw.standings(table)]
    moving = 2 if len(ranked) >= _TWO_MOVE_FROM else 1
    up = ranked[:moving] if level > 1 else []
    down = ranked[-moving:] if level < table.division.levels else []
    return {user: UP if user in up else DOWN if user in down else STAYS for user in ranked}


def claims(table: Tournament) -> dict[Person, Claim]:
    assert table.division is not None
    level = table.division.level
    return {
        user: Claim(level + step, level, rank) for rank, (user, step) in enumerate(movements(table).items())
    }


def deal(claimed: Mapping[int, Claim]) -> list[list[int]]:
    """The fewest divisions that will do, the highest first, and as even as people's claims allow.

    A free place goes to the best claim below. Where places are short, the promoted keep theirs.
    """
    waiting, dealt = sorted(claimed, key=claimed.__getitem__), list[list[int]]()
    while len(waiting) > LARGEST:
        even = math.ceil(len(waiting) / math.ceil(len(waiting) / LARGEST))
        entitled = [user for user in waiting if claimed[user].level <= len(dealt) + 1]
        size = min(max(even, len(entitled)), LARGEST, len(waiting) - FEWEST)
        entitled.sort(key=lambda user: not claimed[user].is_promotion)
        chosen = set(entitled[:size] if len(entitled) >= size else waiting[:size])
        dealt.append([user for user in waiting if user in chosen])
        waiting = [user for user in waiting if user not in chosen]
    return [*dealt, waiting]
