"""A match as JSON that one player may see. The format is public: add to it, never change it."""

from collections.abc import Collection

from msgspec.structs import asdict

from bot.matches.model import Ending, Match, Seat

FORMAT = 1

REASONS = {
    Ending.RESIGNED: "resignation",
    Ending.TIME: "out of time",
    Ending.AGREED: "draw agreed",
    Ending.LEFT_SERVER: "left the server",
    Ending.RETIRED: "withdrew from the tournament",
    Ending.DECLINED: "declined",
    Ending.WITHDRAWN: "withdrawn",
    Ending.EXPIRED: "invitation expired",
    Ending.NO_SHOW: "never moved",
    Ending.UNWARNED: "no warning could be delivered",
    Ending.IDLE: "idle too long",
    Ending.CHANNEL_GONE: "channel deleted",
    Ending.CALLED_OFF: "tournament called off",
    Ending.CLASS_OVER: "ended by the tutor",
    Ending.MODERATOR: "ended by a moderator",
    Ending.DAMAGED: "record damaged",
}
_ALWAYS_PRESENT_OPTIONS = {
    "variant": "four",
    "opening": "standard",
    "board": "standard",
    "squares": "crossing",
    "own_dice": False,
}
"""Format 1 has these in every export, even of a game that has no such option."""
_SHARED_OPTIONS = ("first", "clock", "style", "thread", "practice", "rated", "vote", "captains")
"""Named one by one, so that a flag for the bot's own use never becomes part of the format."""


def _name(seat: Seat) -> str:
    if seat.team:
        return f"team:{seat.team.key}"
    if seat.user is None:
        return f"computer:{seat.level}"
    return str(seat.user) if isinstance(seat.user, int) else "anonymous"


def _reason(match: Match) -> str | None:
    if match.result is None:
        return None
    if match.result.reason is not Ending.PLAYED_OUT:
        return REASONS[match.result.reason]
    outcome = None if match.is_damaged else match.state.outcome
    return outcome.reason if outcome else REASONS[Ending.DAMAGED]


def export(match: Match, user: int, roles: Collection[int] = ()) -> dict[str, object]:
    """`roles` are the user's in the match's server, where those are known."""
    result, seat, readable = match.result, match.seat_seen_by(user, roles), not match.is_damaged
    shared = {name: getattr(match.options, name) for name in _SHARED_OPTIONS}
    document: dict[str, object] = {
        "format": FORMAT,
        "id": str(match.id),
        "game": match.game,
        "status": match.status.value,
        "options": _ALWAYS_PRESENT_OPTIONS | shared | asdict(match.game_options),
        "players": [_name(seat) for seat in match.seats],
        "to_move": _name(match.mover) if readable and match.mover else None,
        "winner": _name(match.seats[result.winner]) if result and result.winner is not None else None,
        "reason": _reason(match),
        "cancelled": bool(result and result.cancelled),
        "moves": list(match.kind.log_seen_by(match.log, seat)),
        "rules_version": match.play.rules_version if match.play else None,
    }
    if readable:
        document |= match.kind.export(match.state.view(seat) if match.play else None, seat, match.emblems)
    if match.strength and seat is not None and user == match.host:
        document |= {"strength": match.strength, "hinted": match.hinted}
    if match.ballot and user in match.ballot.votes:
        document["my_vote"] = match.ballot.votes[user]
    if requests := [each for each in match.requests if each.user == user]:
        document["my_requests"] = [
            {"side": _name(match.seats[each.seat]), "declined": each.declined} for each in requests
        ]
    return document
