"""A puzzle's private board and its controls."""

from discord import ButtonStyle

from bot.client import Interaction
from bot.games.lineoffour import LINE_OF_FOUR
from bot.games.lineoffour.puzzle_service import PuzzleService
from bot.games.lineoffour.puzzles import Puzzle
from bot.locales import _, ngettext
from cogs.games.lineoffour.presenter import PRESENTER, keypad
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, Block, Button, Screen, lines, route
from rules import lineoffour
from rules.computer.puzzles import LENGTHS
from rules.lineoffour.board import BLACK


def _label(move: lineoffour.Move) -> str:
    return LINE_OF_FOUR.label(move, conceal=False)


async def begin(interaction: Interaction, kind: str) -> None:
    await replies.think(interaction)
    service, player = PuzzleService(interaction.client.app), actor(interaction)
    await _show(
        interaction,
        await (service.begin_daily(player) if kind == "daily" else service.begin(player, int(kind))),
    )


async def _show(interaction: Interaction, puzzle: Puzzle, news: str | None = None) -> None:
    state, moves = puzzle.state, puzzle.win_in
    title = _("Puzzle: win in {moves}", moves=moves)
    if puzzle.day is not None:
        title = _("Puzzle of the day: win in {moves}", moves=moves)
    board = (await PRESENTER.for_reader(interaction)).board(state, (), conceal=False)
    if state.outcome:
        today = await PuzzleService(interaction.client.app).today(actor(interaction))
        await replies.show(interaction, Screen([f"### {title}", board, *_solved(puzzle, today)], GREEN))
        return
    side = _("You are ⚫ Black.") if state.colour_of(state.to_move) == BLACK else _("You are ⚪ White.")
    task = ngettext(
        "**Win in {count} move**, whatever the computer does.",
        "**Win in {count} moves**, whatever the computer does.",
        puzzle.moves_left,
    )
    keys: list[Block] = [
        [Button(text, route("puzzle-move", puzzle.serial, move), style) for move, text, style in row]
        for row in keypad(state, conceal=False)
    ]
    answer = [Button(_("Show the answer"), route("puzzle-answer", puzzle.serial))]
    await replies.show(interaction, Screen([f"### {title}", board, news, f"{side} {task}", *keys, answer]))


def _solved(puzzle: Puzzle, today: int) -> list[Block]:
    days = puzzle.streak_on(today)
    streak = ngettext(
        "🔥 Daily streak: **{count} day** (best {best}).",
        "🔥 Daily streak: **{count} days** (best {best}).",
        days,
        best=puzzle.best_streak,
    )
    more = [
        Button(_("Win in {moves}", moves=moves), route("puzzle", moves), ButtonStyle.primary)
        for moves in LENGTHS
    ]
    return [lines(_("🎉 **Solved!**"), streak if days else None, _("Try another?")), more]


class Puzzles(Cog):
    @action("puzzle")
    async def another(self, interaction: Interaction, kind: str) -> None:
        await begin(interaction, kind)

    @action("puzzle-move")
    async def move(self, interaction: Interaction, serial: int, notation: str) -> None:
        move = lineoffour.read_move(notation)
        await replies.think(interaction)
        tried = await PuzzleService(self.app).try_move(actor(interaction), serial, move)
        if tried.defence is None:
            news = _("Not {move}: that only draws. Have another go.", move=_label(move))
        elif tried.on_track:
            news = _("✅ Good move! The computer answered **{reply}**.", reply=_label(tried.defence))
        else:
            news = _(
                "Not {move}: the computer would answer **{reply}**. Have another go.",
                move=_label(move),
                reply=_label(tried.defence),
            )
        await _show(interaction, tried.puzzle, news)

    @action("puzzle-answer")
    async def answer(self, interaction: Interaction, serial: int) -> None:
        await replies.think(interaction)
        puzzle, move = await PuzzleService(self.app).give_up(actor(interaction), serial)
        await _show(
            interaction, puzzle, _("💡 The move is **{move}**. Play it to see why.", move=_label(move))
        )
