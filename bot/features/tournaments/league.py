"""A league's seasons, which start on their dates with no word from its host."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.clock import DAY, MINUTE, seconds_in
from bot.features.tournaments import divisions, rows, running
from bot.features.tournaments.divisions import Claim
from bot.features.tournaments.model import FEWEST, ROUND_ROBIN, Division, Seasons, Tournament
from bot.features.tournaments.news import GamesBegan, LeaguePaused, LeftOut, TournamentEnded, tell
from bot.matches.heartbeat import trusted_from
from bot.matches.model import Status
from bot.matches.ratings import rating_of
from bot.matches.rows import matches
from bot.people import channels, preferences
from bot.people.person import Person, users_among
from bot.store import tables
from bot.store.jobs import JobKind
from bot.store.sql import new_id
from bot.store.transaction import Transaction

SIGN_UP = 3 * DAY
"""Before the first season, and before the one that ends a pause."""
_DIVISIONS_APART = 2
"""Seconds, so that a large league's games never start in one rush."""
_REDRAW_SECONDS = MINUTE
"""Results in many divisions share one edit."""


def season_length(league: Tournament) -> float:
    return (56 if seconds_in(league.options.clock) > 3 * DAY else 28) * DAY


def seasons_of(league: Tournament) -> Seasons:
    assert league.seasons is not None
    return league.seasons


def _with(league: Tournament, **changes: object) -> Tournament:
    return replace(league, seasons=replace(seasons_of(league), **changes))


def advance(tx: Transaction, league: Tournament) -> Tournament:
    seasons = seasons_of(league)
    if league.status is Status.FINISHED:
        return league
    open_tables = rows.unfinished_divisions(tx.db, league.guild, league.id)
    # A game that ends in one season may free a place in the next.
    _wake(tx, [table for table in open_tables if any(each.is_waiting for each in table.pairings)])
    if preferences.removed_at(tx.db, league.guild) is not None or tx.now < trusted_from(tx, league.guild):
        return league
    if seasons.paused:
        obstacle = _obstacle(tx, league, _present(tx, league))
        return _with(league, paused=obstacle, next_start=seasons.next_start if obstacle else tx.now + SIGN_UP)
    return start_season(tx, league) if tx.now >= seasons.next_start else league


def next_look(tx: Transaction, league: Tournament) -> float:
    """A pause may end because someone's holiday has, so it looks each day."""
    seasons = seasons_of(league)
    if seasons.paused or preferences.removed_at(tx.db, league.guild) is not None:
        return tx.now + DAY
    return min(tx.now + DAY, max(seasons.next_start, trusted_from(tx, league.guild)))


def start_season(tx: Transaction, league: Tournament) -> Tournament:
    seasons = seasons_of(league)
    last = rows.divisions(tx.db, league, seasons.number)
    idle = [
        user
        for table in last
        for user in table.entrants
        if user in league.entrants and user not in seasons.newcomers and _stayed_away(tx, table, user)
    ]
    tell(tx, LeftOut, league, idle)
    league = without(league, idle)
    players = _present(tx, league)
    if obstacle := _obstacle(tx, league, players):
        tell(tx, LeaguePaused, league, [*league.entrants, league.host])
        return _with(league, paused=obstacle)
    dealt, number = divisions.deal(_claims(tx, league, last, players)), seasons.number + 1
    _wake(
        tx,
        [
            _open_division(tx, league, Division(league.id, number, level, len(dealt)), entrants)
            for level, entrants in enumerate(dealt, start=1)
        ],
    )
    tell(tx, GamesBegan, league, players)
    # A start that is only a little late keeps the league's rhythm.
    began = seasons.next_start if 0 <= tx.now - seasons.next_start < DAY else tx.now
    return replace(league, status=Status.ACTIVE, seasons=Seasons(began + season_length(league), number))


def joined(tx: Transaction, league: Tournament, user: int) -> Tournament:
    league = _with(league, newcomers=(*seasons_of(league).newcomers, user))
    return advance(tx, league) if seasons_of(league).paused else league


def without(league: Tournament, people: Collection[Person]) -> Tournament:
    """From the next season on."""
    newcomers = tuple(user for user in seasons_of(league).newcomers if user not in people)
    entrants = tuple(user for user in league.entrants if user not in people)
    return replace(_with(league, newcomers=newcomers), entrants=entrants)


def follow(tx: Transaction, old: Tournament, table: Tournament) -> None:
    """After a change in one of its divisions. Whoever has been withdrawn there is not entered again."""
    league = rows.load(tx.db, table.event_id)
    if league and league.status is not Status.FINISHED:
        if gone := set(table.withdrawn) - set(old.withdrawn):
            rows.save(tx.db, league, without(league, gone))
        tx.schedule(JobKind.TOURNAMENT, league.id, tx.now + _REDRAW_SECONDS)


def cancel(tx: Transaction, league: Tournament) -> Tournament:
    """Each division's own job then cancels its games."""
    open_tables = rows.unfinished_divisions(tx.db, league.guild, league.id)
    _wake(tx, open_tables)
    playing = (user for table in open_tables for user in table.entrants if user not in table.withdrawn)
    tell(tx, TournamentEnded, league, playing)
    return running.cancel(tx, league)


def _wake(tx: Transaction, open_tables: list[Tournament]) -> None:
    for place, table in enumerate(open_tables):
        tx.schedule(JobKind.TOURNAMENT, table.id, tx.now + place * _DIVISIONS_APART)


def _stayed_away(tx: Transaction, table: Tournament, user: Person) -> bool:
    """Whether they have made no move, though they had the chance."""
    had_the_chance = False
    for game in table.games:
        if user in game.players and game.match and (match := matches.load(tx.db, game.match)):
            seat = game.players.index(user)
            if match.seats[seat].moved:
                return False
            had_the_chance |= match.result.cause == seat if match.result else match.waits_on == user
    return had_the_chance


def _present(tx: Transaction, league: Tournament) -> list[int]:
    players = preferences.many_players(tx.db, users_among(league.entrants))
    return [user for user, player in players.items() if player.away_until(tx.now) is None]


def _obstacle(tx: Transaction, league: Tournament, players: list[int]) -> str | None:
    if not channels.allows(preferences.server(tx.db, league.guild), league.venue):
        return "barred"
    return "too-few" if len(players) < FEWEST else None


def _claims(
    tx: Transaction, league: Tournament, last: list[Tournament], players: list[int]
) -> dict[int, Claim]:
    """Someone who has sat out comes back where their last season left them."""
    known = {user: claim for table in last for user, claim in divisions.claims(table).items()}

    def claim(user: int) -> Claim:
        if user in known:
            return known[user]
        if last and (earlier := rows.last_division(tx.db, league, user)):
            return divisions.claims(earlier)[user]
        return Claim.of_newcomer(rating_of(tx.db, league.guild, league.ladder, user))

    return {user: claim(user) for user in tx.rng.sample(players, len(players))}


def _open_division(tx: Transaction, league: Tournament, division: Division, players: list[int]) -> Tournament:
    table = replace(
        league,
        id=new_id(tx.db, tables.tournaments, tx.now, tx.rng),
        format=ROUND_ROBIN,
        created=tx.now,
        started=tx.now,
        status=Status.ACTIVE,
        entrants=tuple(players),
        message=None,
        seasons=None,
        division=division,
    )
    rows.save(tx.db, None, table)
    return table
