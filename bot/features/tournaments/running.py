"""Takes a knockout or a round robin as far as its finished matches allow. Running it twice does no harm."""

from collections import Counter
from collections.abc import Collection
from functools import partial

from msgspec.structs import replace

from bot.clock import MINUTE
from bot.features.tournaments import draw, rows
from bot.features.tournaments.model import KNOCKOUT, Pairing, Tournament
from bot.features.tournaments.news import GamesBegan, TimedOut, TournamentEnded, tell
from bot.matches import changes, turns
from bot.matches.actions import challenges, lobby
from bot.matches.actions.challenges import Challenge
from bot.matches.match_news import RoundBegan
from bot.matches.model import Ending, Match, Seat, Status
from bot.matches.ratings import rating_of
from bot.matches.timing import grace, is_slow
from bot.people import news
from bot.people.person import Person, users_among
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction

TIMEOUTS_TO_WITHDRAW = 2
STARTS_IN_A_WRITE = 28
"""So that a large event holds up nobody's move. It is one whole division."""

_OPENING_SECONDS = 5 * MINUTE
"""One message to everyone tells of the games that start within this time."""
_HOW_WON = {Ending.RETIRED: "withdrawal", Ending.TIME: "time", Ending.LEFT_SERVER: "left"}


def start(tx: Transaction, tournament: Tournament) -> Tournament:
    drawn = tx.rng.sample(tournament.entrants, len(tournament.entrants))
    if tournament.format == KNOCKOUT:
        drawn.sort(key=lambda user: -rating_of(tx.db, tournament.guild, tournament.ladder, user))
    if tournament.games_at_once > 1:
        tell(tx, GamesBegan, tournament, drawn)
    return advance(tx, replace(tournament, status=Status.ACTIVE, entrants=tuple(drawn), started=tx.now))


def advance(tx: Transaction, tournament: Tournament) -> Tournament:
    if tournament.status is not Status.ACTIVE:
        return tournament
    while (further := _step(tx, tournament)) != tournament:
        tournament = further
    if not all(pairing.settled for pairing in tournament.pairings):
        return _start_games(tx, tournament)
    readers = [user for user in tournament.entrants if user not in tournament.withdrawn]
    is_on_top = tournament.division is None or tournament.division.level == 1
    tell(tx, TournamentEnded, tournament, [*readers, tournament.host] if is_on_top else readers)
    return replace(tournament, status=Status.FINISHED)


def withdraw(tx: Transaction, tournament: Tournament, users: Collection[Person]) -> Tournament:
    """They lose their games in play, and `advance` gives away those to come."""

    def forfeit(tx: Transaction, match: Match, seats: list[int]) -> Match:
        if match.result or len(seats) == 2:
            return turns.cancel(match, Ending.RETIRED)
        return turns.drop_out(tx, match, seats[0], Ending.RETIRED)

    for match_id, pairing in tournament.in_play.items():
        if seats := [seat for seat, user in enumerate(pairing.players) if user in users]:
            changes.change(tx, match_id, partial(forfeit, seats=seats), redraw=True)
    return replace(tournament, withdrawn=(*tournament.withdrawn, *users))


def cancel(tx: Transaction, tournament: Tournament) -> Tournament:
    if tournament.status is Status.FINISHED:
        return tournament
    for match_id in tournament.in_play:
        changes.change(tx, match_id, lambda tx, match: turns.cancel(match, Ending.CALLED_OFF), redraw=True)
    if tournament.division is None:
        playing = filter(tournament.is_playing, users_among(tournament.entrants))
        tell(tx, TournamentEnded, tournament, [*playing, tournament.host])
    return replace(tournament, status=Status.FINISHED, cancelled=True)


def _step(tx: Transaction, tournament: Tournament) -> Tournament:
    ended = rows.ended_among(tx.db, list(tournament.in_play))
    pairings = [*tournament.pairings, *draw.new_pairings(tournament, tx.rng)]
    for index, pairing in enumerate(pairings):
        if pairing.match in ended:
            pairings[index] = _settled(tx, tournament, pairing, changes.load(tx, pairing.match))
        elif pairing.is_waiting:
            pairings[index] = _given_away(tournament, pairing)
    return _withdraw_absentees(tx, replace(tournament, pairings=tuple(pairings)))


def _given_away(tournament: Tournament, pairing: Pairing) -> Pairing:
    present = [user for user in pairing.players if user not in tournament.withdrawn]
    if len(present) == 2:
        return pairing
    how = "walkover" if len(pairing.players) == 2 else "bye"
    return replace(pairing, settled=how, winner=next(iter(present), None))


def _settled(tx: Transaction, tournament: Tournament, pairing: Pairing, match: Match) -> Pairing:
    players, result = pairing.players, match.result
    assert result is not None
    pairing = replace(pairing, idle=not match.log and (pairing.idle or not pairing.replayed))
    if result.winner is not None:
        return replace(pairing, settled=_HOW_WON.get(result.reason, "played"), winner=players[result.winner])
    if result.cause is not None:
        return replace(
            pairing, settled=_HOW_WON.get(result.reason, "no-show"), winner=players[1 - result.cause]
        )
    knockout = tournament.format == KNOCKOUT
    if result.reason is Ending.RETIRED:
        return replace(pairing, settled="withdrawal")
    if (knockout or result.cancelled) and not pairing.replayed:
        return replace(pairing, players=players[::-1], match=None, replayed=True)
    return (
        replace(pairing, settled="lot", winner=tx.rng.choice(players))
        if knockout
        else replace(pairing, settled="draw")
    )


def _withdraw_absentees(tx: Transaction, tournament: Tournament) -> Tournament:
    timeouts = Counter(each.loser for each in tournament.pairings if each.settled in ("time", "no-show"))
    gone = {each.loser for each in tournament.pairings if each.settled == "left"}
    staying = [user for user in tournament.entrants if user not in tournament.withdrawn]
    late = [user for user in staying if timeouts[user] >= TIMEOUTS_TO_WITHDRAW and user not in gone]
    tell(tx, TimedOut, tournament, late)
    absent = [user for user in staying if user in late or user in gone]
    return withdraw(tx, tournament, absent) if absent else tournament


def _start_games(tx: Transaction, tournament: Tournament) -> Tournament:
    pairings = list(tournament.pairings)
    if not any(each.is_waiting for each in pairings):
        return tournament
    ready = draw.startable(pairings, tournament.games_at_once, _games_in_other_seasons(tx, tournament))
    for index in ready[:STARTS_IN_A_WRITE]:
        pairings[index] = replace(pairings[index], match=_start_match(tx, tournament, pairings[index]))
    if len(ready) > STARTS_IN_A_WRITE:
        tx.schedule(JobKind.TOURNAMENT, tournament.id, tx.now + 1)
    return replace(tournament, pairings=tuple(pairings))


def _games_in_other_seasons(tx: Transaction, tournament: Tournament) -> Counter[Person]:
    if tournament.division is None:
        return Counter()
    tables = rows.unfinished_divisions(tx.db, tournament.guild, tournament.division.league)
    games = (game for each in tables if each.id != tournament.id for game in each.in_play.values())
    return Counter(user for game in games for user in game.players)


def _start_match(tx: Transaction, tournament: Tournament, pairing: Pairing) -> int:
    seats = [Seat(user) for user in pairing.players]
    wanted = Challenge(tournament.game, seats, tournament.options, tournament.game_options)
    match = challenges.draft(tx, wanted, tournament.venue, None)
    changes.save(tx, None, lobby.start(tx, replace(match, tournament=tournament.id)))
    told_as_one = tournament.games_at_once > 1 and tx.now < tournament.started + _OPENING_SECONDS
    if pairing.replayed or not told_as_one:
        began, players = RoundBegan(match.id, pairing.round, pairing.replayed), users_among(pairing.players)
        news.post(tx, began, players, match.guild, grace(match.clock_seconds), slow=is_slow(match))
    return match.id
