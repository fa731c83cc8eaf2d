"""Line of Four's words, pictures and controls."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.games.lineoffour import LINE_OF_FOUR
from bot.games.lineoffour.options import LineOptions
from bot.locales import _, ngettext
from bot.locales.signs import fact, tight_fact
from bot.matches.model import Match, Status
from bot.pictures import Picture, lineoffour
from bot.pictures.marks import Marks
from bot.pictures.text.lineoffour import CHECKERS, marks_in_words
from bot.pictures.text.lineoffour_words import in_brief, in_words, side_name
from cogs.match.presenter import Presenter, Topic, cancel_button, enlist, move_button, step_button
from cogs.ui.screen import Block, Button, Grid, Style, lines, route, rows
from cogs.ui.words import line_up
from rules.lineoffour import Cover, Move, SetMarker, State, Swap
from rules.lineoffour.board import BLACK, DIGITS, FREE

LineMatch = Match[State, LineOptions]


def _key(kept: int, move: Cover, conceal: bool) -> str:
    """The marker that stays comes first, so that the keys read as its times table."""
    other = move.product // kept
    return fact(kept, other, conceal=True) if conceal else tight_fact(kept, other)


def keypad(state: State, *, conceal: bool) -> list[list[tuple[Cover, str, ButtonStyle]]]:
    """Rows of the legal moves once a marker is set: one times table for each marker."""
    layout = []
    kept_markers = sorted(set(state.markers) - {0})
    for kept, style in zip(kept_markers, (ButtonStyle.primary, ButtonStyle.success), strict=False):
        keys = [
            (move, _key(kept, move, conceal), style)
            for move in state.covers()
            if kept in (move.low, move.high)
        ]
        layout += [keys[start : start + 3] for start in range(0, len(keys), 3)]
    return layout


def _prompt(state: State) -> str:
    low, high = state.markers
    if state.can_swap:
        return _("Move one marker, or **swap** and take the first checker as yours.")
    if not low:
        return _("Keep {kept}, and set the other marker.", kept=high)
    if low == high:
        return _("Keep {kept}, and move the other marker.", kept=high)
    return _("Keep {low} or {high}, and move the other marker.", low=low, high=high)


class LinePresenter(Presenter[State, Move, LineOptions]):
    game = LINE_OF_FOUR

    def rules(self) -> str:
        return _(
            "### How to play Line of Four\n"
            "Get **four of your checkers in a row**: across, down or diagonally.\n"
            "- Two red markers sit on the numbers 1 to 9. Both sides share them.\n"
            "- The first player sets both, and covers their product.\n"
            "- After that, move **one** marker and cover the new product. Its square must be free.\n"
            "- Both markers may share a number, as in 5 × 5.\n"
            "- If you have no move, the game is a draw.\n\n"
            "**Line of Six:** get six in a row. Trap a straight run of the other colour between two of your "
            "checkers, and it turns to yours.\n\n"
            "**Going first helps a lot.** With the *split* opening each player sets one marker. With *swap* "
            "the second player may take the first checker as their own.\n"
            "-# Tip: the centre is strong in Line of Four, and the edges in Line of Six."
        )

    def credit(self) -> str:
        return _(
            "Line of Four is from *Making Math Meaningful: Fun with Puzzles, Games and More!* "
            "(Jamie York Press)."
        )

    def pastimes(self) -> list[Button]:
        return [Button(_("Today's puzzle"), route("puzzle", "daily"), emoji="🧩")]

    def more_commands(self) -> dict[Topic, str]:
        return {
            Topic.PLAY: _("`/lineoffour plan` your replies"),
            Topic.GET_BETTER: _("`/lineoffour puzzle` every day"),
            Topic.TOGETHER: _("`/lineoffour teams` for a class"),
        }

    def badge(self, match: LineMatch, state: State, seat: int) -> str:
        colour = state.colour_of(seat)
        return _("{name}:", name=side_name(colour)) if self.style is Style.WORDS else CHECKERS[colour]

    def players(self, match: LineMatch, state: State) -> str:
        black = 0 if state.colour_of(0) == BLACK else 1
        return lines(*(self._player(match, state, seat) for seat in (black, 1 - black)))

    def _player(self, match: LineMatch, state: State, seat: int) -> str:
        colour = state.colour_of(seat)
        text = _("{side}: {player}", side=side_name(colour), player=line_up(match, seat))
        return text if self.style is Style.WORDS else f"{CHECKERS[colour]} {text}"

    def board(self, state: State, emblems: Sequence[str], *, conceal: bool) -> Picture | str:
        if self.style is Style.PICTURE:
            return lineoffour.draw(state, marks=not conceal)
        as_text = in_words if self.style is Style.WORDS else lineoffour.grid
        return Grid(as_text(state, marks=not conceal))

    def board_in_play(
        self, state: State, emblems: Sequence[str], step: str, *, conceal: bool
    ) -> Picture | str:
        if step and not any(state.markers):
            state = replace(state, markers=(0, int(step)))
        if self.style is Style.WORDS:
            return Grid(in_brief(state, marks=not conceal))
        return self.board(state, emblems, conceal=conceal)

    def is_routine(self, state: State) -> bool:
        return all(state.markers)

    def marked(self, state: State, emblems: Sequence[str], marks: Marks) -> Picture | str:
        if self.style is Style.WORDS:
            return Grid(lines(in_words(state, marks=True), *marks_in_words(state, marks)))
        # Squares within reach have marks too, among which the coach's would be lost.
        if self.style is Style.PICTURE:
            return lineoffour.draw(state, marks=not marks, coached=marks)
        return Grid(lineoffour.grid(state, marks=not marks, coached=marks))

    def story(self, match: LineMatch, state: State, *, conceal: bool) -> str:
        who = self.who(match, state, 1 - state.to_move)
        match state.last_move:
            case Cover(low, high) if state.turned:
                return ngettext(
                    "{player} played **{fact}** and turned {count} checker.",
                    "{player} played **{fact}** and turned {count} checkers.",
                    len(state.turned),
                    player=who,
                    fact=fact(low, high),
                )
            case Cover(low, high):
                return _("{player} played **{fact}**.", player=who, fact=fact(low, high))
            case SetMarker(digit):
                return _("{player} set the first marker on **{digit}**.", player=who, digit=digit)
            case Swap():
                return _("{player} swapped, and took the first checker.", player=who)
        return _("Get four in a row to win.") if state.line == 4 else _("Get six in a row to win.")

    def outcome(self, state: State) -> str:
        if state.winning_lines:
            return _("Four in a row.") if state.line == 4 else _("Six in a row.")
        return _("No move is left.") if FREE in state.cells else _("The board is full.")

    def controls(self, match: LineMatch, step: str, *, conceal: bool) -> tuple[str, list[Block]]:
        state = match.state
        if state.sets_one_marker:
            keys = [move_button(match, SetMarker(digit), str(digit)) for digit in DIGITS]
            return _("Put the first marker on a number. Nothing is covered yet."), rows(keys, 3)
        if any(state.markers):
            pad = keypad(state, conceal=conceal)
            return _prompt(state), [[move_button(match, *key) for key in row] for row in pad]
        if not step:
            keys = [step_button(match, str(digit), str(digit)) for digit in DIGITS]
            return _("Pick a number for the first marker."), rows(keys, 5)
        # A learner is asked in the order of the notation, so there the first marker comes first.
        moves = {f"{step}x{digit}": Cover.of(int(step), digit) for digit in DIGITS}
        keys = [
            move_button(match, in_order if conceal else move, _key(int(step), move, conceal))
            for in_order, move in moves.items()
        ]
        prompt = _("One marker is on {digit}. Now set the other.", digit=step)
        return prompt, [*rows(keys, 3), [cancel_button(match)]]

    def extras(self, match: LineMatch) -> list[Button]:
        swap = move_button(match, Swap(), _("Swap"), ButtonStyle.secondary)
        return [swap] if match.status is Status.ACTIVE and match.state.can_swap else []


PRESENTER = LinePresenter()
enlist(PRESENTER)
