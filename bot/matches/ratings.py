"""Turns finished matches into records and ratings."""

from dataclasses import replace as changed

from msgspec.structs import replace
from openskill.models import BradleyTerryFull
from sqlalchemy import Connection

from bot.matches.model import Match
from bot.matches.rows import matches, results
from bot.matches.rows.results import ComputerLevel, Record
from bot.people import preferences
from bot.people.person import Person
from bot.store.transaction import Transaction

PROVISIONAL_GAMES = 5

# Compares every pair of players, so a shared place in a game of three or four counts as a draw.
_MODEL = BradleyTerryFull()
NEWCOMER = 1500
_POINTS_PER_MU = 40


def _points(mu: float) -> int:
    return round(NEWCOMER + (mu - _MODEL.mu) * _POINTS_PER_MU)


def rating_of(db: Connection, guild: int | None, ladder: str, user: Person) -> int:
    record = results.record(db, guild, ladder, user)
    return record.rating if record else NEWCOMER


def is_ratable(match: Match) -> bool:
    """By the match alone. The server may still have ratings off."""
    players = [seat for seat in match.seats if not seat.never_came]
    return would_be_rated(match) and len(players) > 1 and all(seat.moved for seat in players)


def would_be_rated(match: Match) -> bool:
    """Once everyone has moved."""
    wanted = match.options.rated and match.kind.is_ratable(match.game_options)
    return wanted and not (match.took_back or match.has_computer or match.has_teams)


def settle(tx: Transaction, match: Match) -> Match:
    """Counts a match that has just ended, inside the transaction that ends it."""
    assert match.result is not None
    if match.result.cancelled or match.has_teams or match.head_start:
        return match
    if match.tournament and not all(seat.moved for seat in match.seats):
        # It gives a point in the standings, but nobody has played a game.
        return match
    rated = is_ratable(match) and preferences.server(tx.db, match.guild).ratings
    return _counted(tx.db, match, preferences.next_sequence(tx.db, match.guild), rated=rated)


def has_wrong_results(db: Connection, guild: int | None) -> bool:
    """Release 0.1.0 counted games, and seats, in which someone had never moved."""
    rated = filter(None, (matches.load(db, match_id) for match_id in results.rated_matches(db, guild)))
    return any(
        not is_ratable(match) or any(match.seats[seat].never_came for seat in match.result.ratings)
        for match in rated
        if match.result
    )


def rebuild(db: Connection, guild: int | None) -> int:
    """Works a server's records and ratings out again from its matches. Gives how many there were."""
    history = results.clear(db, guild)
    for sequence, match_id in history:
        match = matches.load(db, match_id)
        assert match is not None and match.result is not None
        # An earlier release rated some games that it should not have.
        recounted = _counted(db, match, sequence, rated=match.result.rated and is_ratable(match))
        if recounted != match:
            matches.save(db, match, recounted)
    return len(history)


def _counted(db: Connection, match: Match, sequence: int, *, rated: bool) -> Match:
    assert match.result is not None
    result = replace(match.result, rated=rated)
    ratings = _count(db, replace(match, result=result), sequence)
    return replace(match, result=replace(result, ratings=ratings))


def _places(match: Match) -> list[float]:
    """Lower is better: the winner, then all who stayed, then those who left, the first to go last."""
    assert match.result is not None
    winner, last = match.result.winner, len(match.log) + 2
    return [
        0 if index == winner else 1 if seat.left_at is None else last - seat.left_at
        for index, seat in enumerate(match.seats)
    ]


def _count(db: Connection, match: Match, sequence: int) -> dict[int, tuple[int, int]]:
    assert match.result is not None
    places = _places(match)
    users = {index: seat.user for index, seat in enumerate(match.seats) if seat.user is not None}
    users = {seat: user for seat, user in users.items() if not match.seats[seat].never_came}
    blank = Record(rating=NEWCOMER, mu=_MODEL.mu, sigma=_MODEL.sigma)
    before = {
        seat: results.record(db, match.guild, match.ladder, user) or blank for seat, user in users.items()
    }
    after = _rated(before, places) if match.result.rated else before
    for seat, user in users.items():
        outcome = "win" if seat == match.result.winner else "draw" if places[seat] == min(places) else "loss"
        rating = after[seat].rating if match.result.rated else None
        results.add_result(db, match, user, sequence, outcome, rating)
        record = after[seat] if match.has_computer else _tallied(after[seat], outcome)
        results.save_record(db, match.guild, match.ladder, user, record)
        for other, rival in users.items():
            if other != seat:
                gap = places[other] - places[seat]
                results.add_meeting(db, match.guild, user, rival, _by_gap(gap, outcome))
        for level in {other.level for other in match.seats if other.level}:
            results.add_meeting(db, match.guild, user, ComputerLevel(match.ladder, level), outcome)
    return {seat: (before[seat].rating, after[seat].rating) for seat in users if match.result.rated}


def _by_gap(places_ahead: float, outcome: str) -> str | None:
    """Two who lost to a third have met, but have not drawn."""
    if places_ahead == 0:
        return "draw" if outcome == "draw" else None
    return "win" if places_ahead > 0 else "loss"


def _rated(records: dict[int, Record], places: list[float]) -> dict[int, Record]:
    sides = [[_MODEL.rating(record.mu, record.sigma)] for record in records.values()]
    ranks = [places[seat] for seat in records]
    return {
        seat: changed(
            old, mu=new.mu, sigma=new.sigma, rating=_points(new.mu), rated_games=old.rated_games + 1
        )
        for (seat, old), (new,) in zip(records.items(), _MODEL.rate(sides, ranks=ranks), strict=True)
    }


def _tallied(record: Record, outcome: str) -> Record:
    streak = record.streak + 1 if outcome == "win" else 0
    return changed(
        record,
        wins=record.wins + (outcome == "win"),
        losses=record.losses + (outcome == "loss"),
        draws=record.draws + (outcome == "draw"),
        streak=streak,
        best_streak=max(streak, record.best_streak),
    )
