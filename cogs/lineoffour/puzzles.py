"""The controls of a puzzle. The computer defends."""

from bot.client import Factorline, Interaction
from bot.learning import puzzles
from bot.workers import Pool
from cogs.lineoffour import presenter, puzzle_panel
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from rules import lineoffour
from rules.computer.puzzles import reply, solution


class Puzzles(Cog):
    @action("puzzle")
    async def another(self, interaction: Interaction, kind: str) -> None:
        await puzzle_panel.begin(interaction, kind)

    @action("puzzle-move")
    async def move(self, interaction: Interaction, serial: int, notation: str) -> None:
        user, move = interaction.user.id, lineoffour.read_move(notation)
        puzzle = await self.app.read(lambda tx: puzzles.current(tx, user, serial))
        after = puzzle.state.apply(move)
        await replies.think(interaction)
        verdict = await self.app.workers.run(Pool.MEDIUM, reply, after, puzzle.moves_left - 1)
        defence = presenter.label(after, verdict.defence, conceal=False) if verdict.defence else None
        if verdict.on_track:
            played = [move, verdict.defence] if verdict.defence else [move]
            puzzle = await self.app.write(lambda tx: puzzles.advance(tx, user, serial, *played))
            news = f"✅ Good move! The computer answered **{defence}**."
        else:
            tried = presenter.label(puzzle.state, move, conceal=False)
            news = f"Not {tried}: " + (
                f"the computer would answer **{defence}**." if defence else "that only draws."
            )
            news += " Have another go."
        await puzzle_panel.show(interaction, puzzle, news)

    @action("puzzle-answer")
    async def answer(self, interaction: Interaction, serial: int) -> None:
        puzzle = await self.app.read(lambda tx: puzzles.current(tx, interaction.user.id, serial))
        await replies.think(interaction)
        move = await self.app.workers.run(Pool.MEDIUM, solution, puzzle.state)
        puzzle = await self.app.write(lambda tx: puzzles.give_up(tx, interaction.user.id, serial))
        shown = presenter.label(puzzle.state, move, conceal=False)
        await puzzle_panel.show(interaction, puzzle, f"💡 The move is **{shown}**. Play it to see why.")


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Puzzles(bot))
