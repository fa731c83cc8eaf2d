"""Line of Four's computer opponent and its hints."""

from collections.abc import Mapping
from functools import partial

from bot.games.lineoffour import reasons
from bot.games.lineoffour.options import LineOptions
from bot.locales import N_, worded
from bot.matches.game.parts import AUTO, Advice, Coach, Computer, Fitting
from bot.matches.remarks import Foreseen
from bot.pictures.marks import Mark
from bot.workers import Pool, Workers
from bot.workers.pondering import Thought
from bot.workers.process import PRELOADED
from rules.computer import coach, lineauto, lineoffour, puzzles
from rules.lineoffour import Cover, Move, State
from rules.lineoffour.board import FREE

STRONGEST = "strongest"
"""The top level's name in Line of Six, where its first few moves are not perfect."""
_MOST_PREPARED_MOVES = 1000

PRELOADED.extend([*lineoffour.COMPILED_MODULES, coach.__name__, lineauto.__name__, puzzles.__name__])


def _pool_for(level: str) -> Pool:
    if level == "perfect":
        return Pool.DEEP
    return Pool.MEDIUM if lineoffour.needs_kernel(level) else Pool.QUICK


class _LineFitting(Fitting[State, Move]):
    strongest = lineauto.strongest()

    def __init__(self, prepared: Mapping[State, Move]) -> None:
        self._prepared = prepared

    def level_near(self, strength: int) -> str:
        return lineauto.level_near(strength)

    async def choose(self, workers: Workers, view: State, strength: int, seed: int) -> Move:
        rung, hurried = lineauto.attention(strength, seed)
        if rung == "perfect" and (prepared := self._prepared.get(view)):
            return prepared
        return await workers.run(
            _pool_for("hard" if hurried else rung), lineauto.choose, view, strength, seed
        )


class LineComputer(Computer[State, Move, LineOptions]):
    levels = lineoffour.available_levels()
    level_names = {
        AUTO: N_("auto"),
        "beginner": N_("beginner"),
        "easy": N_("easy"),
        "medium": N_("medium"),
        "hard": N_("hard"),
        "perfect": N_("perfect"),
        STRONGEST: N_("strongest"),
    }
    usual_level = AUTO

    def __init__(self) -> None:
        self._prepared: dict[State, Move] = {}
        """Moves of `perfect`, the oldest first."""
        self.fitting = _LineFitting(self._prepared)

    def seated_as(self, level: str, options: LineOptions) -> str:
        return STRONGEST if (options.variant, level) == ("six", "perfect") else level

    def thinks_long(self, level: str) -> bool:
        return level in ("perfect", STRONGEST)

    async def warm_up(self, workers: Workers) -> None:
        await workers.run(Pool.DEEP, lineoffour.warm_up)

    def ponders(self, view: State, level: str) -> bool:
        return bool(lineoffour.worth_preparing(view, level))

    def ponder(self, workers: Workers, match_id: int, view: State, level: str, seed: int) -> None:
        thoughts = [
            Thought(partial(lineoffour.prepare, state, seed), partial(self._keep, state))
            for state in lineoffour.worth_preparing(view, level)
            if state not in self._prepared
        ]
        workers.ponder(match_id, thoughts)

    def _keep(self, state: State, move: Move | None) -> None:
        if move:
            self._prepared[state] = move
        if len(self._prepared) > _MOST_PREPARED_MOVES:
            del self._prepared[next(iter(self._prepared))]

    async def choose(self, workers: Workers, view: State, level: str, seed: int) -> Move:
        return (await self.decide(workers, view, level, seed))[0]

    async def decide(
        self, workers: Workers, view: State, level: str, seed: int
    ) -> tuple[Move, Foreseen | None]:
        if level == "perfect" and (prepared := self._prepared.get(view)):
            return prepared, None
        searched_as = "perfect" if level == STRONGEST else level
        move, proved, winner = await workers.run(
            _pool_for(searched_as), lineoffour.decide, view, searched_as, seed
        )
        if not proved:
            return move, None
        return move, Foreseen(None if winner is None else winner == view.to_move)


class LineCoach(Coach[State, Move, LineOptions]):
    async def advise(
        self, workers: Workers, view: State, options: LineOptions, conceal: bool
    ) -> Advice[Move]:
        hint = await workers.run(Pool.ERRAND, partial(coach.hint, view, conceal=conceal))
        if conceal:
            # A marked square would give its product away.
            return Advice(worded(hint.reason), hint.move, worded(hint.nudge))
        shown = reasons.pointers(view, hint)
        marks = [*shown.marks, *reasons.on_move(Mark.BETTER, view, hint.move)]
        return Advice(f"{worded(hint.reason)} {shown.text}".rstrip(), hint.move, worded(hint.nudge), marks)

    def helps_with(self, live: State, shown: State) -> bool:
        """The same position, however it was reached, or any that one move leads to."""
        placed = live.cells.count(FREE) - shown.cells.count(FREE)
        if (live.line, live.board) != (shown.line, shown.board) or placed not in (0, 1):
            return False
        if placed:
            move = Cover(*shown.markers)
            return move in live.covers() and live.apply(move).cells == shown.cells
        return (live.cells, live.markers) == (shown.cells, shown.markers)
