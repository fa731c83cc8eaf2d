"""Clan Lines moves in words."""

from itertools import groupby

from bot.matches.model import Match
from bot.pictures.clans import CLANS
from cogs.ui.words import fact, listing, name
from rules.clanlines import Move, State
from rules.clanlines import moves as m
from rules.clanlines.events import Event
from rules.clanlines.parts import LETTERS, Card, product
from rules.grid import Square


def clans(match: Match) -> list[str]:
    return [seat.clan or "" for seat in match.seats]


def emblem(match: Match, seat: int) -> str:
    return CLANS[clans(match)[seat]].emoji


def spot(square: Square) -> str:
    return f"row {square.row}, column {square.column}"


def piece_on(match: Match, state: State, square: Square) -> str:
    seat, letter = state.occupants[square]
    return f"{emblem(match, seat)} {LETTERS[letter]} on {spot(square)}"


def dice(roll: m.Roll) -> str:
    return f"{roll.first} + {roll.second}".capitalize()


def label(state: State, move: Move, *, conceal: bool) -> str:
    match move:
        case m.Roll():
            return f"Roll {dice(move).lower()}"
        case m.Place(square, piece):
            return f"Put {LETTERS[piece]} on {spot(square)}"
        case m.Nudge(square, direction):
            return f"Nudge {spot(square)} {direction}"
        case m.ChooseNumber(number):
            return f"Choose {number}"
        case m.PlayMultiplier(die):
            return f"Play {Card.MULTIPLIER.heading} with a {die} die"
        case m.PlayRemove(square):
            return f"Play {Card.REMOVE.heading} on {spot(square)}"
        case m.PlayNudge(square, direction):
            return f"Play {Card.NUDGE.heading}: {spot(square)}, {direction}"
        case m.PlayAgain():
            return f"Play {Card.AGAIN.heading}"
    return "Pass"


def _deed(match: Match, event: Event, conceal: bool) -> str:
    def piece(which: tuple[int, int] | None) -> str:
        assert which is not None
        return (
            LETTERS[which[1]] if which[0] == event.seat else f"{emblem(match, which[0])} {LETTERS[which[1]]}"
        )

    match event.move:
        case m.Roll() | m.ChooseNumber() if event.roll:
            verb = "rolled" if isinstance(event.move, m.Roll) else "made"
            return f"{verb} **{fact(*event.roll, conceal=conceal)}**"
        case m.Place(square):
            taken = f", sending {piece(event.taken)} off" if event.taken else ""
            return f"put {piece(event.piece)} on {spot(square) if conceal else product(square)}{taken}"
        case m.Nudge(_, direction) | m.PlayNudge(_, direction):
            card = "played a card to nudge" if isinstance(event.move, m.PlayNudge) else "nudged"
            return f"{card} {piece(event.piece)} {direction if event.destination else 'off the board'}"
        case m.PlayRemove():
            return f"played a card to remove {piece(event.piece)}"
        case m.PlayMultiplier(_, value):
            return f"played *{Card.MULTIPLIER.heading}*, rolled **{value}**"
        case m.PlayAgain():
            return f"played *{Card.AGAIN.heading}*"
        case m.Skip():
            return "ran out of time"
        case m.Leave():
            return "left the game"
    return "passed"


def story(match: Match, state: State, *, conceal: bool) -> str:
    """The latest turn in full, under the rest of the round in brief."""
    turns = []
    for (_, seat), group in groupby(state.recent, key=lambda event: (event.turn, event.seat)):
        events = list(group)
        deeds = [_deed(match, event, conceal) for event in events]
        turns.append((seat, [*deeds, "won a card 🃏"] if any(event.drew_card for event in events) else deeds))
    if not turns:
        return "Get your five pieces in a row to win."
    *earlier, (seat, deeds) = turns
    lines = [f"-# {emblem(match, who)} {', '.join(did).replace('**', '')}" for who, did in earlier]
    return "\n".join([*lines, f"{emblem(match, seat)} {name(match.seats[seat])} {listing(deeds)}."])
