"""Finds a match, and says which of a player's matches come first."""

from contextlib import suppress
from dataclasses import dataclass

from bot.core import Core
from bot.errors import Unavailable
from bot.matches import changes, snapshot
from bot.matches.model import Match
from bot.matches.rows import matches
from bot.matches.snapshot import Snapshot
from bot.people import news
from bot.people.actor import Actor
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class ById:
    """What a control or a command means."""

    id: int
    version: int | None = None
    """That of the moves which the control offered, if it matters."""
    typed: bool = False
    """A command says nothing of how its match's board looks, as a tap does."""


def find(tx: Transaction, ref: ById) -> Match:
    match = changes.load(tx, ref.id)
    snapshot.require_sound(tx, match)
    return match


def open_by_role(tx: Transaction, actor: Actor) -> list[Match]:
    """Whoever holds a team's role plays for it without having taken a seat."""
    if not actor.roles or actor.venue.guild is None:
        return []
    return [
        match
        for match in matches.open_between_roles(tx.db, actor.venue.guild)
        if any(seat.team and seat.team.role in actor.roles for seat in match.seats)
    ]


def needs(match: Match, user: int) -> bool:
    """Whether the match waits for this user to move, vote or accept."""
    if match.private:
        return False
    if match.mover:
        return user in match.mover.people and not (match.ballot and user in match.ballot.votes)
    return any(seat.user == user and not seat.accepted for seat in match.seats)


def by_urgency(tx: Transaction, user: int) -> list[Snapshot]:
    """All the user's open matches: their turn first, and the nearest deadline first."""

    def urgency(each: Snapshot) -> tuple[bool, bool, float]:
        deadline = each.timetable.deadline if each.timetable else float("inf")
        return not needs(each.match, user), each.match.private, deadline

    return sorted(snapshot.take_all(tx, matches.open_for(tx.db, user)), key=urgency)


def next_waiting(tx: Transaction, user: int, besides: int) -> Match | None:
    """The user's other match in which time is shortest."""
    others = [match for match in matches.waiting_on(tx.db, user) if match.id != besides]
    return min(
        others,
        key=lambda match: (match.turn.started if match.turn else 0) + (match.clock_seconds or float("inf")),
        default=None,
    )


async def look(core: Core, actor: Actor, ref: ById) -> Snapshot:
    def read(tx: Transaction) -> tuple[Snapshot, bool]:
        match = find(tx, ref)
        return snapshot.take(tx, match), news.any_for(tx.db, actor.user, match.id)

    seen, has_news = await core.read(read)
    if has_news:
        with suppress(Unavailable):
            await core.write(news.seen, actor.user, seen.match.id)
    return seen
