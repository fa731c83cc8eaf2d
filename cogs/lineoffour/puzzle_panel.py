"""A puzzle's private board."""

from discord import ButtonStyle

from bot.app import App
from bot.client import Interaction
from bot.learning import puzzles
from bot.learning.puzzles import Puzzle
from bot.store import preferences
from bot.workers import Pool
from cogs.lineoffour import presenter
from cogs.ui import replies, viewer
from cogs.ui.screen import GREEN, Block, Button, Screen, route
from cogs.ui.words import counted
from rules.computer.puzzles import LENGTHS, generate
from rules.lineoffour.board import BLACK

_DAILY = "daily puzzle"


async def _daily(app: App, day: int, win_in: int) -> str:
    """Kept once it is made, so that an upgrade in the middle of a day does not change it."""
    stored_day, _, position = (await app.read(lambda tx: preferences.memo(tx.db, _DAILY)) or "").partition(
        " "
    )
    if stored_day != str(day):
        position = await app.workers.run(Pool.MEDIUM, generate, win_in, day)
        await app.write(lambda tx: preferences.save_memo(tx.db, _DAILY, f"{day} {position}"))
    return position


async def begin(interaction: Interaction, kind: str) -> None:
    app = interaction.client.app
    await replies.think(interaction)
    day = puzzles.day_of(app.clock()) if kind == "daily" else None
    if day is None:
        win_in = int(kind)
        position = await app.workers.run(Pool.MEDIUM, generate, win_in, app.rng.getrandbits(32))
    else:
        win_in = LENGTHS[day % len(LENGTHS)]
        position = await _daily(app, day, win_in)
    puzzle = await app.write(lambda tx: puzzles.begin(tx, interaction.user.id, position, win_in, day))
    await show(interaction, puzzle)


async def show(interaction: Interaction, puzzle: Puzzle, news: str | None = None) -> None:
    state = puzzle.state
    title = f"### {'Puzzle' if puzzle.day is None else 'Puzzle of the day'}: win in {puzzle.win_in}"
    board = presenter.board(state, picture=await viewer.wants_picture(interaction))
    if state.outcome:
        streak = puzzle.streak_on(puzzles.day_of(interaction.client.app.clock()))
        run = (
            f"\n🔥 Daily streak: **{counted(streak, 'day')}** (best {puzzle.best_streak})." if streak else ""
        )
        more = [
            Button(f"Win in {length}", route("puzzle", length), ButtonStyle.primary) for length in LENGTHS
        ]
        await replies.show(
            interaction, Screen([title, board, f"🎉 **Solved!**{run}\nTry another?", more], GREEN)
        )
        return
    side = "⚫ Black" if state.colour_of(state.to_move) == BLACK else "⚪ White"
    task = f"You are {side}. **Win in {counted(puzzle.moves_left, 'move')}**, whatever the computer does."
    keys: list[Block] = [
        [Button(text, route("puzzle-move", puzzle.serial, move), style) for move, text, style in row]
        for row in presenter.keypad(state, conceal=False)
    ]
    answer = [Button("Show the answer", route("puzzle-answer", puzzle.serial))]
    await replies.show(interaction, Screen([title, board, news, task, *keys, answer]))
