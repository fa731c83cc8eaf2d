"""A Clan Lines position in sentences: the words style, and alt text."""

from collections.abc import Sequence
from functools import cache

from bot.locales import N_, _, listing, ngettext, worded
from bot.locales.signs import fact
from bot.pictures.clans import CLANS
from bot.pictures.text.layout import alt_text
from bot.pictures.text.places import by_row, course, spot
from rules.clanlines import State
from rules.clanlines.events import Event
from rules.clanlines.parts import LETTERS, Off, on_board
from rules.grid import Square

_WINS = {
    "five in a row": N_("{clan} wins: five in a row."),
    "last player left": N_("{clan} wins: last player left."),
    "longest row": N_("{clan} wins: the longest row."),
    "more rows": N_("{clan} wins: more rows of the longest length."),
}
_AXES = ((0, 1), (1, 0), (1, 1), (1, -1))
_NEARLY = 3
"""So many pieces in one line of five are worth a mention."""


def clan_name(clan: str) -> str:
    return worded(CLANS[clan].name)


def latest_shifts(state: State) -> list[Event]:
    """The events that moved a piece, in the latest turn that had any."""
    shifts = [event for event in state.recent if event.piece and event.piece[0] in state.playing]
    return [event for event in shifts if event.turn == shifts[-1].turn]


def result(state: State, clans: Sequence[str]) -> str:
    if state.outcome is None:
        return _("It is {clan}'s turn.", clan=clan_name(clans[state.to_move]))
    if state.outcome.winner is None:
        return _("The game was cancelled.") if state.outcome.reason == "cancelled" else _("A draw.")
    return _(_WINS.get(state.outcome.reason, N_("{clan} wins.")), clan=clan_name(clans[state.outcome.winner]))


def countdown(state: State) -> str | None:
    """In a short game that goes on."""
    if state.outcome or not state.rounds_left:
        return None
    if state.rounds_left == 1:
        return _("Last round!")
    return ngettext("{count} round left.", "{count} rounds left.", state.rounds_left)


def dice(state: State, marks: bool) -> str | None:
    if state.roll:
        return fact(*state.roll, conceal=not marks)
    return _("{a} × {b}", a=state.lone_die, b="?") if state.lone_die else None


def _off_the_board(state: State, seat: int) -> list[str]:
    def letters(off: Off) -> list[str]:
        return [letter for letter, place in zip(LETTERS, state.pieces[seat], strict=True) if place is off]

    notes = []
    if fresh := letters(Off.FRESH):
        notes.append(
            ngettext("{letters} not on yet", "{letters} not on yet", len(fresh), letters=" ".join(fresh))
        )
    if sent := letters(Off.RETURNING):
        notes.append(ngettext("{letters} sent off", "{letters} sent off", len(sent), letters=" ".join(sent)))
    return notes


def on_the_board(state: State, seat: int) -> dict[str, Square]:
    return {
        letter: place
        for letter, place in zip(LETTERS, state.pieces[seat], strict=True)
        if isinstance(place, Square)
    }


def describe(state: State, clans: Sequence[str], *, marks: bool) -> str:
    return alt_text(
        [
            _("{game} board.", game="Clan Lines"),
            result(state, clans),
            *filter(None, [countdown(state)]),
            *_latest(state, clans, marks),
            *_clans(state, clans),
            *_lines(state, clans),
        ]
    )


def in_words(state: State, clans: Sequence[str], *, marks: bool = True) -> str:
    """What changes comes first, so that a listener can stop early."""
    return "\n".join(
        [result(state, clans), *_latest(state, clans, marks), *_lines(state, clans), *_clans(state, clans)]
    )


def _latest(state: State, clans: Sequence[str], marks: bool) -> list[str]:
    sentences = []
    if rolled := dice(state, marks):
        sentences.append(_("Dice: {dice}.", dice=rolled))
    if marks and (targets := state.targets()):
        sentences.append(_("Within reach: {squares}.", squares=by_row(targets)))
    sentences += [_last_move(event, clans) for event in latest_shifts(state)[-1:]]
    if state.winning_line:
        sentences.append(_("Winning line: {squares}.", squares=by_row(state.winning_line)))
    return sentences


def in_brief(state: State, clans: Sequence[str], *, marks: bool) -> str:
    """For each step of a game: what the mover needs, and the story and the buttons don't say."""
    rolled = dice(state, marks)
    sentences = [_("Dice: {dice}.", dice=rolled)] if rolled else []
    own = [_clan(state, state.to_move, clans[state.to_move])] if rolled else []
    # Nothing has moved since the turn began, so the lines are told then, and not again after the roll.
    return "\n".join([*sentences, *(own or _lines(state, clans, most=1))])


def placed(state: State, seat: int) -> list[str]:
    return [
        _("{letter} on {square}", letter=letter, square=spot(square))
        for letter, square in on_the_board(state, seat).items()
    ]


def _clans(state: State, clans: Sequence[str]) -> list[str]:
    return [_clan(state, seat, clan) for seat, clan in enumerate(clans)]


def _clan(state: State, seat: int, clan: str) -> str:
    if seat not in state.playing:
        return _("{clan} is out.", clan=clan_name(clan))
    return ngettext(
        "{clan}: {pieces}; {count} card.",
        "{clan}: {pieces}; {count} cards.",
        len(state.hands[seat]),
        clan=clan_name(clan),
        pieces="; ".join([*placed(state, seat), *_off_the_board(state, seat)]),
    )


def _last_move(event: Event, clans: Sequence[str]) -> str:
    assert event.piece is not None
    clan, letter = clan_name(clans[event.piece[0]]), LETTERS[event.piece[1]]
    if event.destination is None:
        return _("Last move: {clan} {letter} off the board.", clan=clan, letter=letter)
    square = spot(event.destination)
    return _("Last move: {clan} {letter} to {square}.", clan=clan, letter=letter, square=square)


@cache
def _fives_through(square: Square) -> list[frozenset[Square]]:
    length = len(LETTERS)
    fives = (
        [
            Square(square.row + rows * step, square.column + columns * step)
            for step in range(back, back + length)
        ]
        for rows, columns in _AXES
        for back in range(1 - length, 1)
    )
    return [frozenset(five) for five in fives if all(map(on_board, five))]


def _nearly_complete(held: frozenset[Square]) -> dict[frozenset[Square], set[Square]]:
    """Each largest group of pieces that fits one line of five, with the squares that such lines lack."""
    gaps: dict[frozenset[Square], set[Square]] = {}
    for square in sorted(held):
        for five in _fives_through(square):
            if len(group := held & five) >= _NEARLY:
                gaps.setdefault(group, set()).update(five - group)
    return {group: lacking for group, lacking in gaps.items() if not any(group < other for other in gaps)}


def _lines(state: State, clans: Sequence[str], most: int | None = None) -> list[str]:
    """Each clan's, the longest first. Another clan's piece blocks no line, since it can be sent off."""
    if state.outcome:
        return []
    return [
        ngettext(
            "{clan} has {letters} in a line {course}, and needs {count} more from: {squares}.",
            "{clan} has {letters} in a line {course}, and needs {count} more from: {squares}.",
            len(LETTERS) - len(group),
            clan=clan_name(clans[seat]),
            letters=listing(sorted(LETTERS[state.occupants[square][1]] for square in group)),
            course=course(sorted(group)),
            squares=by_row(lacking),
        )
        for seat in state.playing
        for group, lacking in sorted(
            _nearly_complete(frozenset(state.squares_of(seat))).items(), key=lambda line: -len(line[0])
        )[:most]
    ]
