"""A puzzle's private board and its controls."""

from discord import ButtonStyle

from bot.client import Interaction
from bot.games.lineoffour import puzzle_words, reasons
from bot.games.lineoffour.puzzle_service import FITTED, PuzzleService
from bot.games.lineoffour.puzzles import Puzzle
from bot.locales import N_, _, ngettext
from bot.pictures.marks import Mark, Marks
from bot.pictures.text.lineoffour import CHECKERS
from bot.pictures.text.lineoffour_words import side_name
from cogs.games.lineoffour.presenter import PRESENTER, keypad
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, Block, Button, Menu, Screen, Style, by_need, lines, route, small
from rules import lineoffour
from rules.computer.puzzles import LENGTHS

KINDS = {
    "daily": N_("today's puzzle"),
    FITTED: N_("one at my level"),
    "2": N_("win in 2"),
    "3": N_("win in 3"),
    "4": N_("win in 4"),
    "hold": N_("find the only move that holds"),
    "six": N_("Line of Six: win in 2 or 3"),
    "six-hold": N_("Line of Six: find the only move that holds"),
    "missed": N_("a win that I missed in my own games"),
}


async def begin(interaction: Interaction, kind: str | None) -> None:
    await replies.think(interaction)
    await _show(interaction, await PuzzleService(interaction.client.app).begin(actor(interaction), kind))


def _title(puzzle: Puzzle) -> str:
    moves = puzzle.win_in
    if puzzle.day is not None:
        return _("Puzzle of the day: win in {moves}", moves=moves)
    if puzzle.source:
        return _("From your own game: win in {moves}", moves=moves)
    if puzzle.line == 6:
        return _("Line of Six: win in {moves}", moves=moves) if moves else _("Line of Six: find the defence")
    return _("Puzzle: win in {moves}", moves=moves) if moves else _("Puzzle: find the defence")


def _task(puzzle: Puzzle, style: Style) -> str:
    colour = puzzle.state.colour_of(puzzle.state.to_move)
    side = side_name(colour) if style is Style.WORDS else f"{CHECKERS[colour]} {side_name(colour)}"
    if not puzzle.win_in:
        return _("You are {side}. **Find the only move that doesn't lose.**", side=side)
    return ngettext(
        "You are {side}. **Win in {count} move**, whatever the computer does.",
        "You are {side}. **Win in {count} moves**, whatever the computer does.",
        puzzle.moves_left,
        side=side,
    )


async def _show(
    interaction: Interaction, puzzle: Puzzle, news: str | None = None, answer: Marks = ()
) -> None:
    presenter, state = await PRESENTER.for_reader(interaction), puzzle.state
    title = f"**{_title(puzzle)}**"
    top: list[Block] = [title, presenter.marked(state, (), answer)]
    if puzzle.is_solved:
        today = await PuzzleService(interaction.client.app).today(actor(interaction))
        await replies.show(interaction, Screen([*top, *_solved(puzzle, today, news)], GREEN))
        return
    keys: list[Block] = [
        [Button(text, route("puzzle-move", puzzle.serial, move), style) for move, text, style in row]
        for row in keypad(state, conceal=False)
    ]
    aids = [
        Button(_("Hint"), route("puzzle-hint", puzzle.serial)),
        Button(_("Show the answer"), route("puzzle-answer", puzzle.serial)),
    ]
    footer = [*([] if answer else aids), Button(_("Skip"), route("puzzle", FITTED))]
    task = _task(puzzle, presenter.style)
    blocks = [*top, lines(news, task), *keys, footer]
    await replies.show(interaction, presenter.screen(blocks, by_need(task if news else None, title)))


def _solved(puzzle: Puzzle, today: int, news: str | None) -> list[Block]:
    days = puzzle.streak_on(today)
    streak = ngettext(
        "🔥 Daily streak: **{count} day** (best {best}).",
        "🔥 Daily streak: **{count} days** (best {best}).",
        days,
        best=puzzle.best_streak,
    )
    cheer, note = _("🎉 **Solved!**"), None
    if not puzzle.win_in:
        cheer = _("🎉 **Solved!** Every other move loses within two moves.")
    elif puzzle.day is not None:
        attempt = puzzle.attempt(puzzle.day)
        if attempt.shown:
            note = _("You saw this one's answer, so it doesn't count. There is a new one tomorrow.")
        else:
            cheer = ngettext(
                "🎉 **Solved** in {count} try!", "🎉 **Solved** in {count} tries!", attempt.misses + 1
            )
            note = _("There is a new one tomorrow.")
    kinds = [
        *(Button(_("Win in {moves}", moves=moves), route("puzzle", moves)) for moves in LENGTHS),
        Button(_("Defend"), route("puzzle", "six-hold" if puzzle.line == 6 else "hold")),
        Button("Line of Six", route("puzzle", "six")),
        Button(_("Missed wins"), route("puzzle", "missed")),
    ]
    fitted = Button(_("Next puzzle"), route("puzzle", FITTED), ButtonStyle.primary)
    return [
        lines(news, cheer, streak if days else None, small(note)),
        [fitted],
        Menu(_("Or pick a kind…"), kinds),
    ]


class Puzzles(Cog):
    @property
    def _puzzles(self) -> PuzzleService:
        return PuzzleService(self.app)

    @action("puzzle")
    async def another(self, interaction: Interaction, kind: str) -> None:
        await begin(interaction, kind)

    @action("puzzle-day")
    async def from_post(self, interaction: Interaction, day: int) -> None:
        await replies.think(interaction)
        puzzle = await self._puzzles.begin_daily(actor(interaction), day)
        await _show(
            interaction, puzzle, None if puzzle.day == day else _("That day is over. Here is today's.")
        )

    @action("puzzle-move")
    async def move(self, interaction: Interaction, serial: int, notation: str) -> None:
        move = lineoffour.read_move(notation)
        await replies.think(interaction)
        tried = await self._puzzles.try_move(actor(interaction), serial, move)
        if tried.on_track:
            await _show(interaction, tried.puzzle, puzzle_words.right_try(tried))
            return
        presenter = await PRESENTER.for_reader(interaction)
        state, why = puzzle_words.wrong_try(tried, move)
        again = Button(_("Try again"), route("puzzle-resume", tried.puzzle.serial), ButtonStyle.primary)
        board, text = presenter.marked(state, (), why.marks), presenter.style.coached(why.text)
        await replies.show(interaction, Screen([f"**{_title(tried.puzzle)}**", board, text, [again]]))

    @action("puzzle-hint")
    async def hint(self, interaction: Interaction, serial: int) -> None:
        await replies.think(interaction)
        puzzle, move = await self._puzzles.hint(actor(interaction), serial)
        await _show(interaction, puzzle, puzzle_words.hint(puzzle.state, move))

    @action("puzzle-answer")
    async def ask_for_answer(self, interaction: Interaction, serial: int) -> None:
        if not (await self._puzzles.look(actor(interaction), serial)).is_at_stake:
            await self.answer(interaction, serial)
            return
        warning = _(
            "**See the answer?** Then this puzzle won't count for your daily streak, or on a server's list. "
            "Hints and wrong tries don't cost you the streak."
        )
        buttons = [
            Button(_("Keep trying"), route("puzzle-resume", serial), ButtonStyle.primary),
            Button(_("Show it anyway"), route("puzzle-reveal", serial), ButtonStyle.danger),
        ]
        await replies.show(interaction, Screen([warning, buttons]))

    @action("puzzle-resume")
    async def resume(self, interaction: Interaction, serial: int) -> None:
        await _show(interaction, await self._puzzles.look(actor(interaction), serial))

    @action("puzzle-reveal")
    async def answer(self, interaction: Interaction, serial: int) -> None:
        await replies.think(interaction)
        puzzle, move = await self._puzzles.give_up(actor(interaction), serial)
        news = _("💡 The move is **{move}**. Play it to see why.", move=reasons.as_keyed(puzzle.state, move))
        await _show(interaction, puzzle, news, reasons.on_move(Mark.BETTER, puzzle.state, move))
