"""Clan Lines' words, pictures and controls."""

from collections.abc import Sequence

from bot.games.clanlines import CLAN_LINES
from bot.games.clanlines.options import ClanOptions
from bot.locales import N_, _, ngettext
from bot.locales.signs import separator
from bot.matches.model import Status
from bot.matches.snapshot import Snapshot
from bot.pictures import Picture, clanlines
from bot.pictures.clans import CLANS
from bot.pictures.marks import Marks, caption
from bot.pictures.text.clanlines_words import clan_name, countdown, dice, in_brief, in_words
from bot.pictures.text.places import by_row
from cogs.games.clanlines.controls import controls, picked_square
from cogs.games.clanlines.story import ClanMatch, badge, earlier_turns, story, timed_out
from cogs.match.presenter import Presenter, Topic, enlist
from cogs.ui.screen import Block, Button, Grid, Style, lines, route, small
from cogs.ui.words import line_up
from rules.clanlines import Move, State

_ENDINGS = {
    "five in a row": N_("Five in a row."),
    "last player left": N_("Everyone else is out."),
    "longest row": N_("The rounds are over, and the longest row wins."),
    "more rows": N_("The rounds are over. With equal lengths, more rows win."),
    "equal rows": N_("The rounds are over, and the best rows are equal."),
}


def _rows(match: ClanMatch, state: State, style: Style) -> str:
    """The leader first."""
    ranked = sorted(state.standings.items(), key=lambda each: each[1], reverse=True)
    lengths = [length for _seat, (length, _count) in ranked]
    parts = []
    for seat, (length, count) in ranked:
        # How many there are matters only between equals.
        is_tied = count > 1 and lengths.count(length) > 1
        several = ngettext("{length} ({count} row)", "{length} ({count} rows)", count, length=length)
        parts.append(f"{badge(match, seat, style)}\N{NO-BREAK SPACE}{several if is_tied else length}")
    return _("Longest row: {rows}", rows=separator().join(parts))


def _why_out(match: ClanMatch, seat: int) -> str:
    return _("out of time") if timed_out(match, seat) else _("left the game")


def _player(match: ClanMatch, state: State, seat: int, style: Style) -> str:
    clan, cards = match.emblems[seat], len(state.hands[seat])
    notes = [_("{side}: {player}", side=clan_name(clan), player=line_up(match, seat))]
    notes += [ngettext("{count} card", "{count} cards", cards)] if cards and style is not Style.WORDS else []
    text = separator().join(notes if seat in state.playing else [*notes, _why_out(match, seat)])
    return text if style is Style.WORDS else f"{CLANS[clan].emoji} {text}"


class ClanPresenter(Presenter[State, Move, ClanOptions]):
    game = CLAN_LINES

    def rules(self) -> str:
        return _(
            "### How to play Clan Lines\n"
            "Get **your five pieces in a row**: across, down or diagonally.\n"
            "- Pick two dice and roll. Low dice show 1 to 6, and high dice 7 to 12.\n"
            "- A roll of 9 and 4 gives two squares: row 9, column 4 and row 4, column 9. Use one.\n"
            "- **Free square:** put a piece there.\n"
            "- **Someone else's piece:** take its place. It comes back on their next roll.\n"
            "- **Your own piece:** put another next to it, or nudge it one step.\n"
            "- Once all five are on, move any one of them, or pass.\n\n"
            "**Power cards.** Make a new row of three or four and you win a secret card. With all five "
            "pieces on the board you can play one a turn: *Choose a multiplier*, *Remove a piece*, "
            "*Nudge a piece* or *Roll again*.\n"
            "-# Tip: two dice of one kind hit a square twice as often, so build where they reach."
        )

    def credit(self) -> str:
        return _("Clan Lines is by Lexedio for UHI North, West and Hebrides, as part of Highland Multiply.")

    def more_commands(self) -> dict[Topic, str]:
        return {
            Topic.PLAY: _("`/clanlines plan` your rolls"),
            Topic.TOGETHER: _("`/clanlines teams` for up to four groups"),
        }

    def emblem_prompt(self) -> str:
        return _("Pick your clan (optional)")

    def badge(self, match: ClanMatch, state: State, seat: int) -> str:
        return badge(match, seat, self.style)

    def players(self, match: ClanMatch, state: State) -> str:
        return lines(*(_player(match, state, seat, self.style) for seat in range(len(match.seats))))

    def conceals(self, snapshot: Snapshot[State, ClanOptions]) -> bool:
        return bool(snapshot.match.questions)

    def board(self, state: State, emblems: Sequence[str], *, conceal: bool) -> Picture | str:
        view = state.view(None)
        if self.style is Style.PICTURE:
            return clanlines.draw(view, emblems, marks=not conceal)
        as_text = in_words if self.style is Style.WORDS else clanlines.grid
        return Grid(as_text(view, emblems, marks=not conceal))

    def board_in_play(
        self, state: State, emblems: Sequence[str], step: str, *, conceal: bool
    ) -> Picture | str:
        if self.style is Style.WORDS:
            return Grid(in_brief(state.view(None), emblems, marks=not conceal))
        if self.style is Style.PICTURE and state.roll and not conceal:
            return clanlines.draw(state.view(None), emblems, picked=picked_square(step))
        return self.board(state, emblems, conceal=conceal)

    def earlier(self, match: ClanMatch, state: State) -> list[str]:
        return earlier_turns(match, state, self.style)

    def is_routine(self, state: State) -> bool:
        return state.lone_die is None

    def marked(self, state: State, emblems: Sequence[str], marks: Marks) -> Picture | str:
        if self.style is Style.PICTURE:
            return clanlines.draw(state.view(None), emblems, coached=marks)
        if self.style is Style.EMOJI:
            return Grid(clanlines.grid(state.view(None), emblems, marks=not marks, coached=marks))
        return Grid(lines(in_words(state.view(None), emblems, marks=True), *caption(marks, by_row)))

    def story(self, match: ClanMatch, state: State, *, conceal: bool) -> str:
        return story(match, state, self.style, conceal=conceal)

    def progress(self, match: ClanMatch, state: State) -> str | None:
        if state.rounds_left == 0:
            return small(_rows(match, state, self.style))
        if (left := countdown(state)) is None:
            return None
        has_rows = any(each.length > 1 for each in state.standings.values())
        how = _rows(match, state, self.style) if has_rows else _("Then the longest row wins.")
        return lines(f"🏁 **{left}**" if state.rounds_left == 1 else small(f"🏁 **{left}**"), small(how))

    def so_far(self, match: ClanMatch, state: State) -> str | None:
        rolled = dice(state, marks=not match.questions)
        return _("🎲 Your roll: **{fact}**.", fact=rolled) if rolled else None

    def outcome(self, state: State) -> str:
        assert state.outcome is not None
        return _(_ENDINGS[state.outcome.reason])

    def controls(self, match: ClanMatch, step: str, *, conceal: bool) -> tuple[str, list[Block]]:
        return controls(match, step, self.style, conceal=conceal)

    def extras(self, match: ClanMatch) -> list[Button]:
        anyone_holds_one = match.status is Status.ACTIVE and any(match.state.hands)
        return [Button(_("My cards"), route("hand", match.id))] if anyone_holds_one else []


PRESENTER = ClanPresenter()
enlist(PRESENTER)
