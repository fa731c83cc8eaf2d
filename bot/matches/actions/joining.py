"""Joining a side by button. Once a game with secrets has started, that takes the consent of its captain.

The host has no say, since they may be playing for another side. They can replace a captain who is away.
"""

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.locales import _
from bot.matches import turns
from bot.matches.actions import lobby, teams
from bot.matches.match_news import RequestAnswered
from bot.matches.model import JoinRequest, Match, Status
from bot.matches.timing import grace, is_slow
from bot.people import news
from bot.people.person import mention, users_among
from bot.store.transaction import Transaction


def join(tx: Transaction, match: Match, user: int, key: str) -> Match:
    """A side that has nobody on it has nobody to ask, and nobody to keep secrets from."""
    seat = teams.side_wanted(match, user, key)
    if match.status is Status.ACTIVE and match.kind.has_secrets and users_among(match.seats[seat].people):
        return _ask(tx, match, user, seat)
    return teams.enrol(tx, match, user, seat)


def _ask(tx: Transaction, match: Match, user: int, seat: int) -> Match:
    teams.require_place(tx, match, user, seat)
    lately = tx.now - limits.ASK_AGAIN_AFTER
    kept = [each for each in match.requests if each.declined is None or each.declined > lately]
    captain = mention(match.seats[seat].people[0])
    if earlier := next((each for each in kept if (each.user, each.seat) == (user, seat)), None):
        raise Refusal(
            _("You've already asked. Wait for {captain} to answer.", captain=captain)
            if earlier.declined is None
            else _("That side's captain said no. You can watch, or ask again a day later."),
            code="already-asked",
        )
    if sum(each.seat == seat for each in match.open_requests) >= limits.OPEN_REQUESTS:
        raise Refusal(
            _(
                "{most} people are waiting to join that side, the most I allow. "
                "Ask again once {captain} has answered them.",
                most=limits.OPEN_REQUESTS,
                captain=captain,
            ),
            code="too-many-requests",
        )
    teams.redraw(tx, match)
    return replace(match, requests=(*kept, JoinRequest(user, seat)))


def waiting_for(match: Match, captain: int) -> list[JoinRequest]:
    turns.require_active(match)
    if match.seat_led_by(captain) is None:
        raise Refusal(
            _("Only a side's captain lets people in. To ask, pick a side under the board."),
            code="captain-only",
        )
    return match.requests_to(captain)


def answer(tx: Transaction, match: Match, captain: int, user: int, welcome: bool) -> Match:
    request = next((each for each in waiting_for(match, captain) if each.user == user), None)
    if request is None:
        raise Refusal(_("That request is no longer open. Carry on from the board."), code="request-closed")
    if welcome and user != match.host and not lobby.has_room(tx, user):
        raise Refusal(
            _("{player} has too many games going. Let them in once one has ended.", player=mention(user)),
            code="too-many-matches",
        )
    piece = RequestAnswered(match.id, request.seat, welcome)
    news.post(tx, piece, [user], match.guild, grace(match.clock_seconds), slow=is_slow(match))
    if welcome:
        return teams.enrol(tx, match, user, request.seat)
    teams.redraw(tx, match)
    declined = replace(request, declined=tx.now)
    return replace(match, requests=tuple(declined if each == request else each for each in match.requests))
