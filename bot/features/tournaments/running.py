"""Takes a tournament as far as its finished matches allow. Running it twice does no harm."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.features.tournaments import draw, rows
from bot.features.tournaments.model import KNOCKOUT, Pairing, Tournament
from bot.matches import changes, turns
from bot.matches.actions import challenges, lobby
from bot.matches.actions.challenges import Challenge
from bot.matches.match_news import RoundBegan
from bot.matches.model import Ending, Seat, Status
from bot.matches.timing import grace, is_slow_clock
from bot.people import news
from bot.people.actor import Venue
from bot.people.news import News, Subject
from bot.people.person import Person, users_among
from bot.store.transaction import Transaction

NO_SHOWS_TO_WITHDRAW = 2
"""Otherwise every round of a round robin would wait out an absent player's clock."""


def advance(tx: Transaction, tournament: Tournament) -> Tournament:
    while tournament.status is Status.ACTIVE:
        pairings = tuple(
            pairing if pairing.settled else _settle(tx, tournament, pairing)
            for pairing in tournament.pairings
        )
        tournament = _withdraw_absentees(replace(tournament, pairings=pairings))
        if not all(pairing.settled for pairing in pairings):
            break
        if tournament.round == tournament.rounds:
            stayed = (user for user in tournament.entrants if user not in tournament.withdrawn)
            _post_end(tx, tournament, stayed)
            return replace(tournament, status=Status.FINISHED)
        tournament = replace(tournament, pairings=(*pairings, *draw.next_round(tournament, tx.rng)))
    return tournament


def cancel(tx: Transaction, tournament: Tournament) -> Tournament:
    if tournament.status is Status.FINISHED:
        return tournament
    for pairing in tournament.pairings:
        if pairing.match and not pairing.settled:
            changes.change(
                tx, pairing.match, lambda tx, match: turns.cancel(match, Ending.CALLED_OFF), redraw=True
            )
    _post_end(
        tx, tournament, (user for user in users_among(tournament.entrants) if tournament.is_playing(user))
    )
    return replace(tournament, status=Status.FINISHED, cancelled=True)


def _post_end(tx: Transaction, tournament: Tournament, readers: Iterable[Person]) -> None:
    news.post(tx, TournamentEnded(tournament.id), users_among(readers), tournament.guild)


def _settle(tx: Transaction, tournament: Tournament, pairing: Pairing) -> Pairing:
    players = pairing.players
    if pairing.match is None:
        present = [user for user in players if user not in tournament.withdrawn]
        if len(present) == 2:
            return replace(pairing, match=_start_match(tx, tournament, pairing))
        return replace(
            pairing, settled="walkover" if len(players) == 2 else "bye", winner=next(iter(present), None)
        )
    match = changes.load(tx, pairing.match)
    if (result := match.result) is None:
        return pairing
    pairing = replace(pairing, idle=not match.log and (pairing.idle or not pairing.replayed))
    if result.winner is not None:
        withdrew = result.reason is Ending.RESIGNED and players[1 - result.winner] in tournament.withdrawn
        return replace(pairing, settled="withdrawal" if withdrew else "played", winner=players[result.winner])
    if result.cause is not None:
        return replace(pairing, settled="no-show", winner=players[1 - result.cause])
    knockout = tournament.format == KNOCKOUT
    if (knockout or result.cancelled) and not pairing.replayed:
        return _settle(
            tx, tournament, Pairing(pairing.round, players[::-1], replayed=True, idle=pairing.idle)
        )
    return (
        replace(pairing, settled="lot", winner=tx.rng.choice(players))
        if knockout
        else replace(pairing, settled="draw")
    )


def _start_match(tx: Transaction, tournament: Tournament, pairing: Pairing) -> int:
    venue = Venue(tournament.guild, tournament.channel, language=tournament.language)
    seats = [Seat(user) for user in pairing.players]
    wanted = Challenge(tournament.game, seats, tournament.options, tournament.game_options)
    match = challenges.draft(tx, wanted, venue, None)
    changes.save(tx, None, lobby.start(tx, replace(match, tournament=tournament.id)))
    began = RoundBegan(match.id, pairing.round, pairing.replayed)
    news.post(tx, began, users_among(pairing.players), match.guild, grace(match.clock_seconds))
    return match.id


def _withdraw_absentees(tournament: Tournament) -> Tournament:
    missed = [
        user
        for pairing in tournament.pairings
        if pairing.settled == "no-show"
        for user in pairing.players
        if user != pairing.winner
    ]
    absent = [user for user in missed if missed.count(user) >= NO_SHOWS_TO_WITHDRAW]
    return replace(tournament, withdrawn=tuple(dict.fromkeys((*tournament.withdrawn, *absent))))


class TournamentEnded(News, frozen=True, tag="tournament-ended"):
    """It was won, or called off."""

    def recall(self, tx: Transaction, user: int) -> Subject | None:
        tournament = rows.load(tx.db, self.about)
        return subject_of(tournament) if tournament else None


def subject_of(tournament: Tournament) -> Subject:
    # A sign-up expires after days, whatever its clock.
    slow = is_slow_clock(tournament.options) or not tournament.pairings
    venue = Venue(tournament.guild, tournament.channel, language=tournament.language)
    return Subject(tournament, venue, slow, shared=True)
