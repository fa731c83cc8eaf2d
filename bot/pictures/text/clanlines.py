"""A Clan Lines position as alt text and as a grid."""

from collections.abc import Iterable, Sequence

from bot.locales import N_, _, ngettext, pgettext, worded
from bot.pictures.clans import CLANS
from bot.pictures.text.layout import code_block, listed
from rules.clanlines import State
from rules.clanlines.events import Event
from rules.clanlines.parts import LETTERS, NUMBERS, Off, product
from rules.grid import Square

# Twelve columns of products need 42 characters and a phone fits 29, so the table comes in two halves.
_HALVES = (NUMBERS[:6], NUMBERS[6:])
_TARGET_EMOJI = "🟨"
_WINS = {
    "five in a row": N_("{clan} wins: five in a row."),
    "last player left": N_("{clan} wins: last player left."),
}


def latest_shifts(state: State) -> list[Event]:
    """The events that moved a piece, in the latest turn that had any."""
    shifts = [event for event in state.recent if event.piece and event.piece[0] in state.playing]
    return [event for event in shifts if event.turn == shifts[-1].turn]


def arrivals(state: State) -> list[Square]:
    """Where the pieces that moved last now stand. One turn can move a piece twice."""
    destinations = {event.destination for event in latest_shifts(state)}
    return [square for square in state.occupants if square in destinations]


def result(state: State, clans: Sequence[str]) -> str:
    if state.outcome is None:
        return _("It is {clan}'s turn.", clan=_name(clans[state.to_move]))
    if state.outcome.winner is None:
        return _("A draw.")
    return _(_WINS.get(state.outcome.reason, N_("{clan} wins.")), clan=_name(clans[state.outcome.winner]))


def describe(state: State, clans: Sequence[str], *, marks: bool) -> str:
    sentences = [_("Clan Lines board; squares are row×column."), result(state, clans)]
    if dice := _dice(state, marks):
        sentences.append(_("Dice: {dice}.", dice=dice))
    sentences += [_describe_clan(state, seat, _name(clan)) for seat, clan in enumerate(clans)]
    sentences += [_describe_last_move(event, clans) for event in latest_shifts(state)[-1:]]
    if state.winning_line:
        sentences.append(_("Winning line: {squares}.", squares=_squares(state.winning_line)))
    if marks and (targets := state.targets()):
        sentences.append(_("Within reach: {squares}.", squares=_squares(targets)))
    return " ".join(sentences)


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
    if dice := _dice(state, marks):
        lines.append(f"🎲 **{dice}**")
    for seat in state.playing:
        lines += _clan_legend(state, seat, clans[seat])
    meanings = {
        "*": f"{_TARGET_EMOJI} " + _("within reach"),
        ">": _("moved last"),
        "#": _("the winning line"),
    }
    lines += [f"-# `{sign}` {meaning}" for sign, meaning in meanings.items() if sign in signs.values()]
    return "\n".join(lines)


def _dice(state: State, marks: bool) -> str | None:
    if state.roll:
        first, second = state.roll
        return f"{first} × {second} = {first * second}" if marks else f"{first} × {second}"
    return f"{state.lone_die} × ?" if state.lone_die else None


def _name(clan: str) -> str:
    return worded(CLANS[clan].name)


def _square(square: Square) -> str:
    return f"{square.row}×{square.column}"


def _squares(squares: Iterable[Square]) -> str:
    return listed(map(_square, squares))


def _letters(state: State, seat: int, off: Off) -> str:
    return "".join(letter for letter, place in zip(LETTERS, state.pieces[seat], strict=True) if place is off)


def _describe_clan(state: State, seat: int, name: str) -> str:
    if seat not in state.playing:
        return _("{clan} has left.", clan=name)
    pieces = [
        _("{letter} on {square}", letter=letter, square=_square(place))
        for letter, place in zip(LETTERS, state.pieces[seat], strict=True)
        if isinstance(place, Square)
    ]
    if fresh := _letters(state, seat, Off.FRESH):
        pieces.append(
            ngettext("{letters} not on yet", "{letters} not on yet", len(fresh), letters=" ".join(fresh))
        )
    if returning := _letters(state, seat, Off.RETURNING):
        pieces.append(_sent_off(returning, " "))
    return ngettext(
        "{clan}: {pieces}; {count} card.",
        "{clan}: {pieces}; {count} cards.",
        len(state.hands[seat]),
        clan=name,
        pieces=listed(pieces),
    )


def _sent_off(letters: str, between: str) -> str:
    return ngettext("{letters} sent off", "{letters} sent off", len(letters), letters=between.join(letters))


def _describe_last_move(event: Event, clans: Sequence[str]) -> str:
    assert event.piece is not None
    clan, letter = _name(clans[event.piece[0]]), LETTERS[event.piece[1]]
    if event.destination is None:
        return _("Last move: {clan} {letter} off the board.", clan=clan, letter=letter)
    return _(
        "Last move: {clan} {letter} to {square}.", clan=clan, letter=letter, square=_square(event.destination)
    )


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
    lines = [f"{CLANS[clan].emoji} `{_tag(clan)}` {_name(clan)} · {cards}"]
    waiting = []
    if fresh := _letters(state, seat, Off.FRESH):
        waiting.append(ngettext("{letters} waiting", "{letters} waiting", len(fresh), letters=fresh))
    if returning := _letters(state, seat, Off.RETURNING):
        waiting.append(_sent_off(returning, ""))
    if waiting:
        lines.append(f"-# {listed(waiting)}")
    return lines
