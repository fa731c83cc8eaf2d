"""What a game supplies so that the shared board, notices and replays can show it."""

from collections.abc import Sequence
from typing import Any, Protocol

from discord import ButtonStyle

from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from bot.pictures import Picture
from cogs.ui.screen import Block, Button, route


class Presenter(Protocol):
    """`state` is any position of the match. `conceal` is practice mode: no product may show."""

    RULES: str

    def variant_notes(self, match: Match) -> list[str]: ...

    def badge(self, match: Match, state: Any, seat: int) -> str: ...

    def players(self, match: Match, state: Any) -> str: ...

    def conceals(self, taken: Snapshot) -> bool: ...

    def position(self, match: Match, state: Any, *, picture: bool, conceal: bool) -> Picture | str: ...

    def story(self, match: Match, state: Any, *, conceal: bool) -> str:
        """What has just happened."""

    def controls(self, match: Match, step: str, *, conceal: bool) -> tuple[str, list[Block]]:
        """What to do now, and the controls for it. `step` is a choice on the way to a move, or empty."""

    def label(self, state: Any, move: Any, *, conceal: bool) -> str: ...

    def extras(self, match: Match) -> list[Button]:
        """Buttons for the row under the moves."""

    def animate(self, match: Match, states: Sequence[Any], limit: int) -> Picture: ...


def move_button(
    match: Match, move: object, label: str, style: ButtonStyle = ButtonStyle.primary, emoji: str | None = None
) -> Button:
    return Button(label, route("play", match.id, match.version, move), style, emoji)


def step_button(match: Match, step: str, label: str, style: ButtonStyle = ButtonStyle.primary) -> Button:
    return Button(label, route("step", match.id, match.version, step), style)


def cancel_button(match: Match) -> Button:
    return step_button(match, "", "Cancel", ButtonStyle.secondary)
