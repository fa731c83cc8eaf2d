"""Line of Four's puzzle of the day."""

from bot.locales import ngettext
from bot.matches.game.parts import DailyPuzzle
from bot.pictures.text.lineoffour_words import side_name
from bot.workers import Pool, Workers
from rules.computer.puzzles import LENGTHS, generate
from rules.lineoffour import State
from rules.lineoffour.position import read_position


def length_on(day: int) -> int:
    return LENGTHS[day % len(LENGTHS)]


class LineDaily(DailyPuzzle[State]):
    async def make(self, workers: Workers, day: int) -> str:
        return await workers.run(Pool.ERRAND, generate, length_on(day), day)

    def read(self, position: str) -> State:
        return read_position(position)

    def task(self, state: State, day: int) -> str:
        return ngettext(
            "{side} to play, and **win in {count} move**.",
            "{side} to play, and **win in {count} moves**.",
            length_on(day),
            side=side_name(state.colour_of(state.to_move)),
        )
