"""What has happened in a game of Clan Lines, in words."""

from collections.abc import Iterable
from itertools import groupby

from bot.games.clanlines.options import ClanOptions
from bot.games.clanlines.words import conversion, spot
from bot.locales import _, listing, pgettext, series, worded
from bot.locales.signs import fact
from bot.matches.actions.referee import TIMEOUTS_TO_REMOVE
from bot.matches.model import Match
from bot.pictures.clans import CLANS
from bot.pictures.text.clanlines_words import clan_name
from cogs.ui.screen import Style, lines
from cogs.ui.words import name
from rules.clanlines import State
from rules.clanlines import moves as m
from rules.clanlines.events import Event
from rules.clanlines.parts import LETTERS, Card
from rules.grid import Square

ClanMatch = Match[State, ClanOptions]


def badge(match: ClanMatch, seat: int, style: Style) -> str:
    clan = match.emblems[seat]
    return _("{name}:", name=clan_name(clan)) if style is Style.WORDS else CLANS[clan].emoji


def piece_name(match: ClanMatch, piece: tuple[int, int], style: Style) -> str:
    seat, letter = piece
    clan = match.emblems[seat]
    return f"{clan_name(clan) if style is Style.WORDS else CLANS[clan].emoji} {LETTERS[letter]}"


def piece_on(match: ClanMatch, square: Square, style: Style) -> str:
    piece = piece_name(match, match.state.occupants[square], style)
    return _("{piece} on {square}", piece=piece, square=spot(square))


def timed_out(match: ClanMatch, seat: int) -> bool:
    """Whether it was the clock that put this seat out."""
    return match.seats[seat].timeouts >= TIMEOUTS_TO_REMOVE


def _clause(match: ClanMatch, event: Event, style: Style, *, again: bool, conceal: bool) -> str:
    """A whole clause, whose subject is the player."""

    def named(which: tuple[int, int] | None) -> str:
        if which is None:
            return ""
        return LETTERS[which[1]] if which[0] == event.seat else piece_name(match, which, style)

    piece = named(event.piece)
    match event.move:
        case m.Roll() if event.roll and again:
            return pgettext(
                "what a player did", "rolled again for **{fact}**", fact=fact(*event.roll, conceal=conceal)
            )
        case m.Roll() if event.roll:
            return pgettext("what a player did", "rolled **{fact}**", fact=fact(*event.roll, conceal=conceal))
        case m.ChooseNumber() if event.roll:
            return pgettext("what a player did", "made **{fact}**", fact=fact(*event.roll, conceal=conceal))
        case m.Place(square):
            where = spot(square)
            if event.taken:
                return pgettext(
                    "what a player did",
                    "put {piece} on {square}, sending {taken} off",
                    piece=piece,
                    square=where,
                    taken=named(event.taken),
                )
            return pgettext("what a player did", "put {piece} on {square}", piece=piece, square=where)
        case m.Nudge(direction=way) if event.destination:
            return pgettext(
                "what a player did", "nudged {piece} {direction}", piece=piece, direction=worded(way.label)
            )
        case m.Nudge():
            return pgettext("what a player did", "nudged {piece} off the board", piece=piece)
        case m.PlayNudge(direction=way) if event.destination:
            return pgettext(
                "what a player did",
                "played a card to nudge {piece} {direction}",
                piece=piece,
                direction=worded(way.label),
            )
        case m.PlayNudge():
            return pgettext("what a player did", "played a card to nudge {piece} off the board", piece=piece)
        case m.PlayRemove():
            return pgettext("what a player did", "played a card to remove {piece}", piece=piece)
        case m.PlayMultiplier(value=value):
            return pgettext(
                "what a player did",
                "played *{card}*, rolled **{die}**",
                card=worded(Card.MULTIPLIER.heading),
                die=value,
            )
        case m.PlayAgain():
            return pgettext("what a player did", "played *{card}*", card=worded(Card.AGAIN.heading))
        case m.Skip():
            return pgettext("what a player did", "ran out of time")
        case m.Leave(seat) if timed_out(match, seat):
            return pgettext("what a player did", "ran out of time, and is out")
        case m.Leave():
            return pgettext("what a player did", "left the game")
    return pgettext("what a player did", "passed")


def _turns(
    match: ClanMatch, events: Iterable[Event], style: Style, *, conceal: bool
) -> list[tuple[int, list[str]]]:
    """Each turn's seat and clauses."""
    turns = []
    for (_turn, seat), group in groupby(events, key=lambda event: (event.turn, event.seat)):
        own = list(group)
        clauses = [
            _clause(match, event, style, again=any(earlier.roll for earlier in own[:index]), conceal=conceal)
            for index, event in enumerate(own)
        ]
        if any(event.drew_card for event in own):
            clauses.append(pgettext("what a player did", "won a card 🃏"))
        turns.append((seat, clauses))
    return turns


def _without_rolls(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if not event.roll]


def _latest(state: State) -> list[Event]:
    last = state.recent[-1]
    return [event for event in state.recent if (event.turn, event.seat) == (last.turn, last.seat)]


def earlier_turns(match: ClanMatch, state: State, style: Style) -> list[str]:
    latest = _latest(state) if state.recent else []
    events = _without_rolls(event for event in state.recent if event not in latest)
    return [
        f"{badge(match, seat, style)} {series(did).replace('**', '')}"
        for seat, did in _turns(match, events, style, conceal=True)
    ]


def story(match: ClanMatch, state: State, style: Style, *, conceal: bool) -> str:
    """The latest turn. In words the board gives a roll that waits, so the story leaves it out."""
    if not state.recent:
        return _("Get your five pieces in a row to win.")
    latest = _without_rolls(_latest(state)) if style is Style.WORDS and state.roll else _latest(state)
    return lines(
        *(
            pgettext(
                "before a list of what the player did",
                "{player} {clauses}.",
                player=f"{badge(match, seat, style)} {name(match, seat)}",
                clauses=listing(did),
            )
            for seat, did in _turns(match, latest, style, conceal=conceal)
        ),
        conversion(state.recent[-1].move) if match.game_options.own_dice else None,
    )
