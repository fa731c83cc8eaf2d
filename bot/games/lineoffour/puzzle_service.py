"""What a person can do with a puzzle. The computer defends."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar, TypeVarTuple

from bot.core import Core
from bot.games.lineoffour import puzzles
from bot.games.lineoffour.puzzles import Puzzle
from bot.people.actor import Actor
from bot.store import preferences
from bot.workers import Pool
from rules.computer.puzzles import LENGTHS, generate, reply, solution
from rules.lineoffour import Move

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_DAYS_AT_ONCE = 3
"""Across the world's time zones, so many dates can be today."""


@dataclass(frozen=True, slots=True)
class Tried:
    puzzle: Puzzle
    on_track: bool
    defence: Move | None
    """The computer's answer, or None if the game is over."""


class PuzzleService:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def _think(
        self, actor: Actor, key: Hashable, work: Callable[[*Arguments], T], *given: *Arguments
    ) -> T:
        return await self._core.heavy.run(
            actor.user, ("puzzle", key), lambda: self._core.workers.run(Pool.ERRAND, work, *given)
        )

    async def today(self, actor: Actor) -> int:
        return await self._core.read(puzzles.today, actor.user)

    async def begin(self, actor: Actor, win_in: int) -> Puzzle:
        position = await self._think(
            actor, (actor.user, win_in), generate, win_in, self._core.rng.getrandbits(32)
        )
        return await self._core.write(puzzles.begin, actor.user, position, win_in, None)

    async def begin_daily(self, actor: Actor) -> Puzzle:
        """It is kept once it is made, so that an upgrade in the middle of a day does not change it."""
        day = await self.today(actor)
        win_in, memo = LENGTHS[day % len(LENGTHS)], f"daily puzzle {day % _DAYS_AT_ONCE}"
        kept = await self._core.read(lambda tx: preferences.memo(tx.db, memo)) or ""
        position = kept.removeprefix(f"{day} ")
        if position == kept:
            position = await self._think(actor, day, generate, win_in, day)
            await self._core.write(lambda tx: preferences.save_memo(tx.db, memo, f"{day} {position}"))
        return await self._core.write(puzzles.begin, actor.user, position, win_in, day)

    async def try_move(self, actor: Actor, serial: int, move: Move) -> Tried:
        puzzle = await self._core.read(puzzles.current, actor.user, serial)
        after, left = puzzle.state.apply(move), puzzle.moves_left - 1
        verdict = await self._think(actor, (after, left), reply, after, left)
        if verdict.on_track:
            played = [move, verdict.defence] if verdict.defence else [move]
            puzzle = await self._core.write(puzzles.advance, actor.user, serial, played)
        return Tried(puzzle, verdict.on_track, verdict.defence)

    async def give_up(self, actor: Actor, serial: int) -> tuple[Puzzle, Move]:
        state = (await self._core.read(puzzles.current, actor.user, serial)).state
        move = await self._think(actor, state, solution, state)
        return await self._core.write(puzzles.give_up, actor.user, serial), move
