"""Who would suit a request, and starting their game."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot import limits
from bot.clock import DAY
from bot.features.pairing import requests, rows
from bot.features.pairing.model import Request
from bot.features.pairing.news import Paired
from bot.matches import changes
from bot.matches.actions import challenges, lobby
from bot.matches.actions.challenges import Challenge, Terms
from bot.matches.game.registry import game_of
from bot.matches.model import Match, Seat
from bot.matches.rows import matches, results
from bot.matches.timing import grace
from bot.people import channels, news, pestering, preferences
from bot.people.actor import Venue
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction

NEAREST = 50
"""How many requests a search reads on each side of a rating, however many there are."""
_GAMES_REMEMBERED = 20
_POINTS_A_MEETING = 150
"""Each of those games against someone counts as much as this gap between ratings."""
_BOARD_SECONDS = 3
"""The news of a quick game waits only for the board that it links to."""


def _played_lately(tx: Transaction, request: Request) -> list[Match]:
    ids = matches.latest_finished(tx.db, request.user_id, game_of(request.ladder).key, _GAMES_REMEMBERED)
    return [match for match in matches.load_many(tx.db, ids).values() if match.play and not match.has_teams]


def _may_meet(
    tx: Transaction, request: Request, others: Sequence[Request], lately: list[Match]
) -> list[Request]:
    user, users = request.user_id, [each.user_id for each in others]
    barred = pestering.kept_from(tx.db, user, users)
    playing = {
        seat.user
        for match in matches.open_for(tx.db, user)
        if match.ladder == request.ladder
        for seat in match.seats
    }
    today = Counter(
        seat.user
        for match in lately
        if request.is_kept_going_by(match) and match.created > tx.now - DAY
        for seat in match.seats
    )
    players = preferences.many_players(tx.db, [user, *users])
    met = results.met_among(tx.db, user, users)

    def is_welcome(other: int) -> bool:
        wishes = {players[user].challenges, players[other].challenges}
        return "nobody" not in wishes and ("known" not in wishes or other in met)

    return [
        each
        for each in others
        if each.user_id not in barred | playing
        and today[each.user_id] < limits.PAIRINGS_A_DAY
        and is_welcome(each.user_id)
    ]


def shortlist(tx: Transaction, request: Request) -> list[Request]:
    """The best first: near ratings and new opponents, and then whoever has waited longest."""
    if not (near := rows.nearest(tx.db, request, NEAREST)):
        return []
    lately = _played_lately(tx, request)
    meetings = Counter(seat.user for match in lately for seat in match.seats)

    def distance(other: Request) -> tuple[int, float]:
        return abs(other.rating - request.rating) + _POINTS_A_MEETING * meetings[other.user_id], other.heard

    return sorted(_may_meet(tx, request, near, lately), key=distance)


def start(tx: Transaction, mine: Request, theirs: Request, venue: Venue) -> Match | None:
    """None if either no longer wants it. Discord has been awaited since the shortlist, so this checks all."""
    both = [requests.review(tx, each) for each in (mine, theirs)]
    if not all(each and each.wanted for each in both):
        return None
    if not _may_meet(tx, mine, [theirs], _played_lately(tx, mine)):
        return None
    if not channels.allows(preferences.server(tx.db, venue.guild), venue):
        return None
    game, users, is_quick = game_of(mine.ladder), [mine.user_id, theirs.user_id], mine.pool.is_quick
    options = Terms(clock=mine.clock).settled(tx, venue.guild)
    wanted = Challenge(
        game.key, list(map(Seat, users)), options, game.options_for(mine.ladder, game.fair_choices)
    )
    drafted = replace(challenges.draft(tx, wanted, venue, None), paired=True)
    match = changes.save(tx, None, lobby.start(tx, drafted))
    tx.schedule(JobKind.BOARD, match.id)
    wait = _BOARD_SECONDS if is_quick else grace(match.clock_seconds)
    news.post(tx, Paired(match.id), users, match.guild, wait, slow=not is_quick)
    for request in (mine, theirs):
        if is_quick:
            rows.remove(tx.db, request)
        else:
            requests.review(tx, request)
    return match
