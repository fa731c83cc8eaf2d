"""A Clan Lines position as a grid of emoji."""

from collections.abc import Sequence

from bot.locales import _, ngettext, pgettext
from bot.pictures.clans import CLANS
from bot.pictures.text.clanlines_words import clan_name, describe, dice, latest_shifts, off_the_board, result
from bot.pictures.text.layout import code_block, listed
from rules.clanlines import State
from rules.clanlines.parts import LETTERS, NUMBERS, product
from rules.grid import Square

__all__ = ["arrivals", "describe", "grid", "latest_shifts", "result"]

# Twelve columns of products need 42 characters and a phone fits 29, so the table comes in two halves.
_HALVES = (NUMBERS[:6], NUMBERS[6:])
_TARGET_EMOJI = "🟨"


def arrivals(state: State) -> list[Square]:
    """Where the pieces that moved last now stand. One turn can move a piece twice."""
    destinations = {event.destination for event in latest_shifts(state)}
    return [square for square in state.occupants if square in destinations]


def grid(state: State, clans: Sequence[str], *, marks: bool = True) -> str:
    """Emoji to see the lines by, then the table, since no emoji can carry a square's number."""
    targets = state.targets() if marks else []
    signs = dict.fromkeys(arrivals(state), ">")
    signs |= dict.fromkeys(targets, "*") | dict.fromkeys(state.winning_line, "#")
    lines = [
        " ".join(
            "".join(_emoji(state, clans, Square(row, column), targets) for column in half) for half in _HALVES
        )
        for row in NUMBERS
    ]
    left, right = (_table(state, clans, half, signs) for half in _HALVES)
    lines.append(code_block([*left, "", *right]))
    if rolled := dice(state, marks):
        lines.append(f"🎲 **{rolled}**")
    for seat in state.playing:
        lines += _clan_legend(state, seat, clans[seat])
    meanings = {
        "*": f"{_TARGET_EMOJI} " + _("within reach"),
        ">": _("moved last"),
        "#": _("the winning line"),
    }
    lines += [f"-# `{sign}` {meaning}" for sign, meaning in meanings.items() if sign in signs.values()]
    return "\n".join(lines)


def _emoji(state: State, clans: Sequence[str], square: Square, targets: Sequence[Square]) -> str:
    if (seat := state.owner(square)) is not None:
        return CLANS[clans[seat]].emoji
    return _TARGET_EMOJI if square in targets else "⬜"


def _tag(clan: str) -> str:
    """Two letters, because Stag and Salmon share their first."""
    return {
        "stag": pgettext("two letters for Stag in a grid", "st"),
        "thistle": pgettext("two letters for Thistle in a grid", "th"),
        "eagle": pgettext("two letters for Eagle in a grid", "ea"),
        "salmon": pgettext("two letters for Salmon in a grid", "sa"),
    }[clan]


def _table(state: State, clans: Sequence[str], columns: range, signs: dict[Square, str]) -> list[str]:
    def entry(square: Square) -> str:
        occupant = state.occupants.get(square)
        shown = _tag(clans[occupant[0]]) + LETTERS[occupant[1]] if occupant else str(product(square))
        return f"{signs.get(square, '') + shown:>4}"

    return [
        " ×|" + "".join(f"{column:>4}" for column in columns),
        "--+" + "----" * len(columns),
        *(f"{row:>2}|" + "".join(entry(Square(row, column)) for column in columns) for row in NUMBERS),
    ]


def _clan_legend(state: State, seat: int, clan: str) -> list[str]:
    cards = ngettext("{count} card", "{count} cards", len(state.hands[seat]))
    lines = [f"{CLANS[clan].emoji} `{_tag(clan)}` {clan_name(clan)} · {cards}"]
    if waiting := off_the_board(state, seat, ""):
        lines.append(f"-# {listed(waiting)}")
    return lines
