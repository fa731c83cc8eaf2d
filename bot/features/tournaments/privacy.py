"""What tournaments add to a person's export, and to their erasure."""

from functools import partial

from msgspec.structs import replace

from bot.features.tournaments import entries, league, rows, running
from bot.features.tournaments.model import Tournament
from bot.matches.game.registry import LADDERS
from bot.matches.model import Status
from bot.people.person import FormerPlayer, renamed
from bot.store.transaction import Transaction

BATCH = 100
"""Finished tournaments that one transaction erases someone from."""


def _my_tournament(tournament: Tournament, user: int) -> dict[str, object]:
    return {
        "id": str(tournament.id),
        "title": f"{LADDERS[tournament.ladder]} {tournament.format.replace('-', ' ')}",
        "host": tournament.host == user,
        "name": tournament.name,
        "season": tournament.division and tournament.division.season,
        "division": tournament.division and tournament.division.level,
        "withdrew": user in tournament.withdrawn,
        "rounds": [
            {"round": each.round, "settled": each.settled, "won": each.winner == user}
            for each in tournament.pairings
            if user in each.players
        ],
    }


def _leave_tournament(tx: Transaction, tournament: Tournament, user: int, former: FormerPlayer) -> Tournament:
    if tournament.status is Status.WAITING and tournament.host == user:
        tournament = running.cancel(tx, tournament)
    if tournament.status is not Status.FINISHED and tournament.is_playing(user):
        tournament = entries.withdraw(tx, tournament, user)
    if tournament.seasons:
        tournament = league.without(tournament, [user])
    return replace(
        tournament,
        host=former if tournament.host == user else tournament.host,
        entrants=renamed(tournament.entrants, user, former),
        withdrawn=renamed(tournament.withdrawn, user, former),
        pairings=tuple(
            replace(
                each,
                players=renamed(each.players, user, former),
                winner=former if each.winner == user else each.winner,
            )
            for each in tournament.pairings
        ),
    )


def export(tx: Transaction, user: int) -> dict[str, object]:
    return {"tournaments": [_my_tournament(each, user) for each in rows.of_user(tx.db, user)]}


def erase(tx: Transaction, user: int, former: FormerPlayer) -> bool:
    leave = partial(_leave_tournament, user=user, former=former)
    for tournament in rows.unfinished_of(tx.db, user):
        entries.change(tx, tournament.id, leave)
    finished = rows.of_user(tx.db, user, most=BATCH)
    for tournament in finished:
        # Redrawing it could post it again, long after.
        entries.change(tx, tournament.id, leave, redraw=False)
    return len(finished) < BATCH
