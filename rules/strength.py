"""The scale of the level `auto`, and how a player's place on it follows their results.

A game's scale is a few ways of playing, its *rungs*, spaced by how they score against each other. Between two
rungs each move is made with the attention of one or the other, by lot, whoever is ahead. So the computer
overlooks more the weaker it is, and never errs on purpose.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Self

WEAKEST, STRONGEST = 1, 100
FIRST = 10
ASKED_STEP = 8
"""What **Easier** and **Harder** move it by."""

Rungs = Mapping[str, int]
"""The strength of each way of playing."""

_STEPS = (14, 9, 6, 4, 3)
"""Long while a newcomer's place is sought, and shorter each time that their results turn."""
_RUN_TO_HURRY = 4
"""After so many results alike, the player has probably changed, and each one more lengthens the step."""


def rung_for_a_move(rungs: Rungs, strength: int, rng: Random) -> str:
    lower = max((name for name in rungs if rungs[name] <= strength), key=rungs.__getitem__)
    upper = min((name for name in rungs if rungs[name] >= strength), key=rungs.__getitem__)
    return upper if rng.uniform(rungs[lower], rungs[upper]) < strength else lower


def nearest(rungs: Rungs, strength: int) -> str:
    return min(rungs, key=lambda name: abs(rungs[name] - strength))


@dataclass(frozen=True, slots=True)
class Fit:
    """Where one player stands in one game. It is stored.

    It goes up after a win and down after a loss, so it can only stay put where they win their share.

    >>> Fit().after(won=True).after(won=False).strength
    15
    """

    strength: int = FIRST
    settled: int = 0
    """Which of the steps it has come to."""
    run: int = 0
    """The latest wins in a row, or below zero the losses."""

    def after(self, won: bool, seats: int = 2, top: int = STRONGEST) -> Self:
        """A fair share is one game in `seats`, so a win is worth a loss to each of the others."""
        way, rivals = 1 if won else -1, seats - 1
        has_turned = way * self.run < 0
        run = way if has_turned else self.run + way
        is_behind = run >= _RUN_TO_HURRY or -run >= _RUN_TO_HURRY * rivals
        settled = min(max(self.settled + has_turned - is_behind, 0), len(_STEPS) - 1)
        step = round(_STEPS[settled] * 2 / seats)
        return replace(self, settled=settled, run=run).moved(step * rivals if won else -step, top)

    def moved(self, by: int, top: int = STRONGEST) -> Self:
        return replace(self, strength=min(max(min(self.strength, top) + by, WEAKEST), top))
