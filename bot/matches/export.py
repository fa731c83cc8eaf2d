"""A match as JSON that one player may see. The format is public: add to it, never change it."""

from typing import Any

from msgspec.structs import asdict

from bot.matches.model import Match, Seat
from rules import clanlines, lineoffour
from rules.lineoffour.position import write_position

FORMAT = 1


def _name(seat: Seat) -> str:
    if seat.team:
        return f"team:{seat.team.name}"
    if seat.user is None:
        return f"computer:{seat.level}"
    return str(seat.user) if seat.user > 0 else "anonymous"


def export(match: Match, user: int) -> dict[str, Any]:
    result = match.result
    document: dict[str, Any] = {
        "format": FORMAT,
        "id": str(match.id),
        "game": match.game,
        "status": match.status.value,
        "options": asdict(match.options),
        "players": [_name(seat) for seat in match.seats],
        "to_move": _name(match.mover) if match.mover else None,
        "winner": _name(match.seats[result.winner]) if result and result.winner is not None else None,
        "reason": result.reason if result else None,
        "cancelled": bool(result and result.cancelled),
        "moves": list(match.log),
    }
    seat = match.seat_of(user)
    view = match.state.view(seat) if match.setup else None
    if match.kind.rules is lineoffour:
        document["position"] = write_position(view or lineoffour.State())
    elif isinstance(view, clanlines.State):
        document["clans"] = [seat.clan for seat in match.seats]
        document["card_counts"] = [len(hand) for hand in view.hands]
        document["hand"] = [] if seat is None else [card.value for card in view.hands[seat]]
    if match.ballot and user in match.ballot.votes:
        document["my_vote"] = match.ballot.votes[user]
    return document
