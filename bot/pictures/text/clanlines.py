"""A Clan Lines position as alt text and as a grid."""

from collections.abc import Iterable, Sequence

from bot.pictures.clans import CLANS
from bot.pictures.text.layout import code_block, counted, listed
from rules.clanlines import State
from rules.clanlines.events import Event
from rules.clanlines.parts import LETTERS, NUMBERS, Off, product
from rules.grid import Square

# Twelve columns of products need 42 characters and a phone fits 29, so the table comes in two halves.
_HALVES = (NUMBERS[:6], NUMBERS[6:])
_TARGET_EMOJI = "🟨"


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
        return f"It is {CLANS[clans[state.to_move]].name}'s turn."
    if state.outcome.winner is None:
        return f"A draw: {state.outcome.reason}."
    return f"{CLANS[clans[state.outcome.winner]].name} wins: {state.outcome.reason}."


def describe(state: State, clans: Sequence[str], *, marks: bool) -> str:
    sentences = ["Clan Lines board; squares are row×column.", result(state, clans)]
    if dice := _dice(state, marks):
        sentences.append(f"Dice: {dice}.")
    sentences += [_describe_clan(state, seat, CLANS[clan].name) for seat, clan in enumerate(clans)]
    for event in latest_shifts(state)[-1:]:
        assert event.piece is not None
        seat, letter = event.piece
        where = f"to {_squares([event.destination])}" if event.destination else "off the board"
        sentences.append(f"Last move: {CLANS[clans[seat]].name} {LETTERS[letter]} {where}.")
    if state.winning_line:
        sentences.append(f"Winning line: {_squares(state.winning_line)}.")
    if marks and (targets := state.targets()):
        sentences.append(f"Within reach: {_squares(targets)}.")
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
    meanings = {"*": f"{_TARGET_EMOJI} within reach", ">": "moved last", "#": "the winning line"}
    lines += [f"-# `{sign}` {meaning}" for sign, meaning in meanings.items() if sign in signs.values()]
    return "\n".join(lines)


def _dice(state: State, marks: bool) -> str | None:
    if state.roll:
        first, second = state.roll
        return f"{first} × {second} = {first * second}" if marks else f"{first} × {second}"
    return f"{state.lone_die} × ?" if state.lone_die else None


def _squares(squares: Iterable[Square]) -> str:
    return listed(f"{row}×{column}" for row, column in squares)


def _letters(state: State, seat: int, off: Off) -> str:
    return "".join(letter for letter, place in zip(LETTERS, state.pieces[seat], strict=True) if place is off)


def _describe_clan(state: State, seat: int, name: str) -> str:
    if seat not in state.playing:
        return f"{name} has left."
    places = zip(LETTERS, state.pieces[seat], strict=True)
    parts = [f"{letter} on {_squares([place])}" for letter, place in places if isinstance(place, Square)]
    parts += [f"{' '.join(letters)} {off.value}" for off in Off if (letters := _letters(state, seat, off))]
    return f"{name}: {listed(parts)}; {counted(len(state.hands[seat]), 'card')}."


def _emoji(state: State, clans: Sequence[str], square: Square, targets: Sequence[Square]) -> str:
    if (seat := state.owner(square)) is not None:
        return CLANS[clans[seat]].emoji
    return _TARGET_EMOJI if square in targets else "⬜"


def _tag(clan: str) -> str:
    """Two letters, because Stag and Salmon share their first."""
    return clan[:2]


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


def _clan_legend(state: State, seat: int, key: str) -> list[str]:
    clan = CLANS[key]
    lines = [f"{clan.emoji} `{_tag(key)}` {clan.name} · {counted(len(state.hands[seat]), 'card')}"]
    words = {Off.FRESH: "waiting", Off.RETURNING: "sent off"}
    if waiting := [f"{letters} {words[off]}" for off in Off if (letters := _letters(state, seat, off))]:
        lines.append(f"-# {listed(waiting)}")
    return lines
