"""Line of Four's computer opponent and its hints."""

from collections.abc import Sequence
from functools import partial

from bot.games.lineoffour.options import LineOptions
from bot.games.parts import Advice, Coach, Computer
from bot.locales import N_, worded
from bot.workers import Pool, Workers
from rules.computer import coach, lineoffour
from rules.lineoffour import Move, State

STRONGEST = "strongest"
"""The top level's name in Line of Six, where its search is not perfect."""


class LineComputer(Computer[State, Move, LineOptions]):
    levels = lineoffour.available_levels()
    level_names = {
        "beginner": N_("beginner"),
        "easy": N_("easy"),
        "medium": N_("medium"),
        "hard": N_("hard"),
        "perfect": N_("perfect"),
        STRONGEST: N_("strongest"),
    }
    usual_level = "easy"

    def seated_as(self, level: str, options: LineOptions) -> str:
        return STRONGEST if (options.variant, level) == ("six", "perfect") else level

    def thinks_long(self, level: str) -> bool:
        return level == "perfect"

    async def warm_up(self, workers: Workers) -> None:
        await workers.run(Pool.DEEP, lineoffour.warm_up)

    async def choose(self, workers: Workers, view: State, level: str, seed: int) -> Move:
        searched_as = "perfect" if level == STRONGEST else level
        pool = Pool.MEDIUM if lineoffour.needs_kernel(searched_as) else Pool.QUICK
        pool = Pool.DEEP if self.thinks_long(level) else pool
        return await workers.run(pool, lineoffour.choose, view, searched_as, seed)


class LineCoach(Coach[State, Move, LineOptions]):
    async def advise(
        self, workers: Workers, view: State, options: LineOptions, conceal: bool
    ) -> Advice[Move]:
        hint = await workers.run(Pool.ERRAND, partial(coach.hint, view, conceal=conceal))
        return Advice(worded(hint.reason), hint.move, worded(hint.nudge))

    async def review(self, workers: Workers, start: State, moves: Sequence[Move]) -> coach.Review:
        return await workers.run(Pool.STUDY, coach.review, start, moves)
