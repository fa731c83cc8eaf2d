"""Questions about a match's seats whose answers differ in a team game."""

from collections.abc import Collection

from bot.matches.model import Match, Seat


def taken_seats(match: Match) -> tuple[Seat, ...]:
    """All but the sides that nobody has joined."""
    return tuple(seat for seat in match.seats if seat.team is None or seat.team.members or seat.team.role)


def seat_seen_by(match: Match, user: int, roles: Collection[int]) -> int | None:
    """The seat whose secrets they may see. On a side that goes by role, they must still hold it."""
    seat = match.seat_of(user)
    team = None if seat is None else match.seats[seat].team
    return None if team and team.role and team.role not in roles else seat
