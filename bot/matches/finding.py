"""Which match a command means."""

from collections.abc import Collection

from bot.errors import NoMatch
from bot.games import GAMES
from bot.matches import snapshot
from bot.matches.model import Match, Status
from bot.matches.snapshot import Snapshot
from bot.store import matches
from bot.store.transaction import Transaction


def current_id(
    tx: Transaction,
    user: int,
    channel: int,
    game: str,
    roles: Collection[int] = (),
    *,
    or_latest: bool = False,
) -> int:
    """The user's match of this game here: the one they sit in, else one that they host or are invited to."""
    if held := matches.held_here(tx.db, user, channel, game):
        return held
    for status in (Status.ACTIVE, Status.WAITING, *([Status.FINISHED] if or_latest else [])):
        if found := matches.latest_here(tx.db, user, channel, game, status):
            return found
    for match in matches.open_in_channel(tx.db, channel) if roles else ():
        if match.game == game and any(seat.team and seat.team.role in roles for seat in match.seats):
            return match.id
    elsewhere = [match.channel for match in matches.open_for(tx.db, user) if match.game == game]
    advice = f"You have one in <#{elsewhere[-1]}>. Play it there, or start" if elsewhere else "Start"
    raise NoMatch(
        f"You have no {GAMES[game].title} match in this channel. "
        f"{advice} one with `/{game} challenge` or `/{game} computer`."
    )


def needs(match: Match, user: int) -> bool:
    """Whether the match waits for this user to move, vote or accept."""
    if match.mover:
        return user in match.mover.people and not (match.ballot and user in match.ballot.votes)
    return any(seat.user == user and not seat.accepted for seat in match.seats)


def by_urgency(tx: Transaction, user: int) -> list[Snapshot]:
    """All the user's open matches: their turn first, and the nearest deadline first."""

    def urgency(taken: Snapshot) -> tuple[bool, float]:
        deadline = taken.timetable.deadline if taken.timetable else float("inf")
        return not needs(taken.match, user), deadline

    return sorted((snapshot.take(tx, match) for match in matches.open_for(tx.db, user)), key=urgency)


def next_waiting(tx: Transaction, user: int, besides: int) -> Match | None:
    """The user's other match in which time is shortest."""
    others = [match for match in matches.waiting_on(tx.db, user) if match.id != besides]
    return min(
        others,
        key=lambda match: (match.turn.started if match.turn else 0) + (match.clock_seconds or float("inf")),
        default=None,
    )
