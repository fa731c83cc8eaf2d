"""What has happened in a game of Clan Lines, in words."""

from itertools import groupby

from bot.games.clanlines.options import ClanOptions
from bot.games.clanlines.words import conversion, spot
from bot.locales import _, listing, pgettext, series, worded
from bot.locales.signs import fact
from bot.matches.model import Match
from bot.pictures.clans import CLANS
from bot.pictures.text.clanlines_words import clan_name
from cogs.ui.screen import Style, lines, small
from cogs.ui.words import name
from rules.clanlines import State
from rules.clanlines import moves as m
from rules.clanlines.events import Event
from rules.clanlines.parts import LETTERS, Card, product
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
            # Only a picture shows a square's number.
            where = product(square) if style is Style.PICTURE and not conceal else spot(square)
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
        case m.Leave():
            return pgettext("what a player did", "left the game")
    return pgettext("what a player did", "passed")


def story(match: ClanMatch, state: State, style: Style, *, conceal: bool) -> str:
    """The latest turn in full, under the rest of the round in brief."""
    turns = []
    for (_turn, seat), group in groupby(state.recent, key=lambda event: (event.turn, event.seat)):
        events = list(group)
        clauses = [
            _clause(
                match, event, style, again=any(earlier.roll for earlier in events[:index]), conceal=conceal
            )
            for index, event in enumerate(events)
        ]
        turns.append(
            (
                seat,
                [*clauses, pgettext("what a player did", "won a card 🃏")]
                if any(event.drew_card for event in events)
                else clauses,
            )
        )
    if not turns:
        return _("Get your five pieces in a row to win.")
    *earlier, (seat, clauses) = turns
    return lines(
        *(small(f"{badge(match, who, style)} {series(did).replace('**', '')}") for who, did in earlier),
        pgettext(
            "before a list of what the player did",
            "{player} {clauses}.",
            player=f"{badge(match, seat, style)} {name(match, seat)}",
            clauses=listing(clauses),
        ),
        conversion(state.recent[-1].move) if match.game_options.own_dice else None,
    )
