"""The computer's turns. Each is a job, so a restart or a killed worker only means thinking again."""

from collections.abc import Callable
from functools import partial
from typing import Any

from discord.ext import commands

from bot.client import Factorline
from bot.games import CLAN_LINES, STRONGEST
from bot.matches import turns
from bot.matches.model import Match
from bot.store.jobs import Job, Kind
from bot.store.transaction import Transaction
from bot.workers import Busy, Pool
from cogs.ui.actions import Cog
from rules.computer import clanlines, lineoffour


def _mind(match: Match, level: str) -> tuple[Pool, Callable[..., Any]]:
    """Where to think, and a function of the position and a `seed`."""
    if match.game == CLAN_LINES.key:
        return Pool.QUICK, partial(clanlines.choose, level=level)
    if level == STRONGEST:
        return Pool.MEDIUM, partial(lineoffour.choose, level="perfect")
    pool = Pool.DEEP if level == "perfect" else Pool.MEDIUM if lineoffour.needs_kernel(level) else Pool.QUICK
    return pool, partial(lineoffour.choose, level=level)


def _play_if_unchanged(version: int, move: Any, tx: Transaction, match: Match) -> Match:
    if match.version != version:
        return match
    played = turns.play(tx, match, move)
    # The board shows a whole turn at once, not its roll and its move apart.
    if played.state.turn != match.state.turn or played.result:
        tx.schedule(Kind.BOARD, match.id)
    return played


class Computer(Cog):
    async def cog_load(self) -> None:
        self.app.scheduler.handle(Kind.COMPUTER, self._take_turn, width=4)
        self.app.scheduler.handle(
            Kind.SLOW_COMPUTER, self._take_turn, width=self.app.workers.deep_processes + 1
        )

    @commands.Cog.listener()
    async def on_keeping_time(self) -> None:
        """Compiles the search now, so that nobody's first game waits for it."""
        await self.app.workers.run(Pool.DEEP, lineoffour.warm_up)

    async def _take_turn(self, job: Job) -> float | None:
        match = (await self.app.look(job.subject)).match
        while match.mover and (level := match.mover.level):
            pool, choose = _mind(match, level)
            view = match.state.view(match.state.to_move)
            try:
                move = await self.app.workers.run(
                    pool, partial(choose, view, seed=self.app.rng.getrandbits(32))
                )
            except Busy:
                return self.app.clock() + 2
            match = (await self.app.change(match.id, partial(_play_if_unchanged, match.version, move))).match
        return None


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Computer(bot))
