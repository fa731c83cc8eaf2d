"""Everything that is stored about someone: giving it to them, and erasing it."""

import json
from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from bot import limits
from bot.matches import agreements, changes, teams
from bot.matches.export import export
from bot.matches.model import Match, Seat, Status
from bot.store import jobs, learning, matches, preferences, privacy, tournaments
from bot.store.jobs import Kind
from bot.store.transaction import Transaction
from bot.tournaments import entries, running
from bot.tournaments.model import Tournament

BATCH = 100
"""Matches in one transaction, so that erasing a long history never holds up anyone's move."""

_ALIAS = "alias while erasing"


def collect(tx: Transaction, user: int) -> dict[str, Any]:
    def readable(name: str, value: Any) -> Any:
        # Discord's ids are too large for many JSON readers' numbers.
        return json.loads(value) if name == "body" else str(value) if name.endswith("_id") else value

    stored = {
        table: [{name: readable(name, value) for name, value in row.items()} for row in rows]
        for table, rows in privacy.rows_of(tx.db, user).items()
    }
    return {
        "format": 1,
        "user": str(user),
        **stored,
        "matches": [_my_match(changes.load(tx, match), user) for match in matches.ids_for(tx.db, user)],
        "tournaments": [_my_tournament(each, user) for each in tournaments.of_user(tx.db, user)],
    }


def _my_match(match: Match, user: int) -> dict[str, Any]:
    question = match.questions.get(user)
    return {
        **export(match, user),
        "my_seat": match.departed.get(user, match.seat_of(user)),
        "my_question": asdict(question) if question else None,
    }


def _my_tournament(tournament: Tournament, user: int) -> dict[str, Any]:
    return {
        "id": str(tournament.id),
        "title": tournament.title,
        "host": tournament.host == user,
        "withdrew": user in tournament.withdrawn,
        "rounds": [
            {"round": each.round, "settled": each.settled, "won": each.winner == user}
            for each in tournament.pairings
            if user in each.players
        ],
    }


def erase_some(tx: Transaction, user: int) -> bool:
    """One batch of an erasure. True when it is complete; until then a job makes sure that it goes on."""
    alias = learning.load_solo(tx.db, user, _ALIAS, int) or -1 - tx.rng.getrandbits(62)
    for tournament in tournaments.of_user(tx.db, user):
        # Redrawing a finished one could post it again, long after.
        running_on = tournament.status is not Status.FINISHED
        leave = partial(_leave_tournament, user=user, alias=alias)
        entries.change(tx, tournament.id, leave, redraw=running_on)
    for match in matches.open_for(tx.db, user):
        changes.change(tx, match.id, partial(_leave_match, user=user), redraw=True)
    batch = matches.ids_for(tx.db, user, BATCH)
    for match_id in batch:
        match = changes.change(tx, match_id, partial(_rename_in_match, user=user, alias=alias))
        if not match.guild:
            # It is in nobody else's history, and a DM's channel would still point to its user.
            privacy.forget_matches(tx.db, [match_id])
    if len(batch) == BATCH:
        learning.save_solo(tx.db, user, _ALIAS, alias)
        tx.schedule(Kind.ERASE_USER, user)
        return False
    privacy.forget_user(tx.db, user, alias)
    for kind in (Kind.CLOCK, Kind.ERASE_USER):
        jobs.cancel(tx.db, kind, user)
    return True


def erase_some_of_server(tx: Transaction, guild: int) -> float | None:
    """One batch, if the time has come. Gives when to go on."""
    removed = preferences.removed_at(tx.db, guild)
    if removed is None:
        return None
    if tx.now < removed + limits.REMOVED_SERVER_LIFE:
        return removed + limits.REMOVED_SERVER_LIFE
    return None if privacy.forget_some_of_server(tx.db, guild, 10 * BATCH) else tx.now


def _leave_match(tx: Transaction, match: Match, user: int) -> Match:
    only_hosts = match.status is Status.ACTIVE and match.seat_of(user) is None
    return match if only_hosts or match.result else agreements.resign(tx, match, user)


def _renamed(people: tuple[int, ...], user: int, alias: int) -> tuple[int, ...]:
    return tuple(alias if person == user else person for person in people)


def _rename_in_match(tx: Transaction, match: Match, user: int, alias: int) -> Match:
    def rename(seat: Seat) -> Seat:
        if seat.team:
            return replace(seat, team=replace(seat.team, members=_renamed(seat.team.members, user, alias)))
        return replace(seat, user=alias) if seat.user == user else seat

    return replace(
        match,
        seats=tuple(map(rename, match.seats)),
        host=alias if match.host == user else match.host,
        departed=teams.without(match.departed, user),
    )


def _leave_tournament(tx: Transaction, tournament: Tournament, user: int, alias: int) -> Tournament:
    if tournament.status is Status.WAITING and tournament.host == user:
        tournament = running.cancel(tx, tournament)
    if tournament.status is not Status.FINISHED and tournament.is_playing(user):
        tournament = entries.withdraw(tx, tournament, user)
    return replace(
        tournament,
        host=alias if tournament.host == user else tournament.host,
        entrants=_renamed(tournament.entrants, user, alias),
        withdrawn=_renamed(tournament.withdrawn, user, alias),
        pairings=tuple(
            replace(
                each,
                players=_renamed(each.players, user, alias),
                winner=alias if each.winner == user else each.winner,
            )
            for each in tournament.pairings
        ),
    )
