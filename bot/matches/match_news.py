"""The news in a change to a match. Whoever made the change has `seen` it, and is not told."""

from collections.abc import Iterable, Iterator

from bot import limits
from bot.matches import remarks
from bot.matches.model import Ending, Match, Status
from bot.matches.rows import matches
from bot.matches.timing import grace, is_slow
from bot.people import news, pestering
from bot.people.events import event_of
from bot.people.news import News, Subject
from bot.people.person import users_among
from bot.store.transaction import Transaction

_Postings = Iterator[tuple[News, list[int]]]


def _can_wait(match: Match) -> bool:
    """An invitation expires after days, whatever its clock."""
    return is_slow(match) or (match.result is not None and match.result.reason is Ending.EXPIRED)


class MatchNews(News, frozen=True):
    def holds(self, match: Match, user: int) -> bool:
        return match.status is Status.ACTIVE

    def recall(self, tx: Transaction, user: int) -> Subject | None:
        match = matches.load(tx.db, self.about)
        if match is None or not self.holds(match, user):
            return None
        shared = match.has_teams and match.result is not None
        return Subject(match, match.venue, _can_wait(match), shared, event_of(tx, match.tournament))


class Ended(MatchNews, frozen=True, tag="ended"):
    """A game, or an invitation that came to nothing."""

    def holds(self, match: Match, user: int) -> bool:
        return match.result is not None


class Skipped(MatchNews, frozen=True, tag="skipped"):
    """For running out of time, in a game of three or more."""

    def holds(self, match: Match, user: int) -> bool:
        return match.status_for(user) is Status.ACTIVE


class Removed(MatchNews, frozen=True, tag="removed"):
    """For running out of time, from a game that goes on."""


class Passing(MatchNews, frozen=True):
    """The board says it all once the match moves on, so its message is then cleared away."""


class TableReady(Passing, frozen=True, tag="table-ready"):
    def holds(self, match: Match, user: int) -> bool:
        return _can_start(match)


class Begun(Passing, frozen=True, tag="begun"):
    """At an open table."""


class GuestDeclined(MatchNews, frozen=True, tag="guest-declined"):
    """One of several, which leaves enough to play."""

    def holds(self, match: Match, user: int) -> bool:
        return match.result is None


class Dealt(MatchNews, frozen=True, tag="dealt"):
    """By a class's tutor."""


class RoundBegan(MatchNews, frozen=True, tag="round-began"):
    round: int
    replay: bool = False


class AskedToJoin(MatchNews, frozen=True, tag="asked-to-join"):
    def holds(self, match: Match, user: int) -> bool:
        return bool(match.requests_to(user))


class RequestAnswered(MatchNews, frozen=True, tag="request-answered"):
    seat: int
    welcome: bool

    def holds(self, match: Match, user: int) -> bool:
        return match.status is Status.ACTIVE and match.seat_of(user) == (self.seat if self.welcome else None)


class _OfferNews(MatchNews, frozen=True):
    offer: str
    """draw or takeback."""

    @property
    def topic(self) -> str:
        return self.offer


class Offered(_OfferNews, frozen=True, tag="offered"):
    def holds(self, match: Match, user: int) -> bool:
        seat = match.seat_of(user)
        return any(each.kind == self.offer and seat not in each.agreed for each in match.proposals)


class OfferAnswered(_OfferNews, frozen=True, tag="offer-answered"):
    answer: str
    """accepted, declined or lapsed. A draw that is accepted is told as the game's end."""


def report(tx: Transaction, old: Match, new: Match) -> None:
    for piece, users in () if new.private else _news_in(old, new):
        readers = [user for user in users if _may_ping(tx, new, user)]
        news.post(tx, piece, readers, new.guild, grace(new.clock_seconds), slow=_can_wait(new))


def _may_ping(tx: Transaction, match: Match, user: int) -> bool:
    """The news of a withdrawal counts among the host's pings, since they can bring it about at will."""
    host = match.host
    if (
        not (match.result and match.result.reason is Ending.WITHDRAWN and isinstance(host, int))
        or user == host
    ):
        return True
    had_enough = pestering.pings_today(tx.db, user, host, tx.now) >= limits.PINGS_A_DAY
    if had_enough or pestering.blocking(tx.db, host, [user]):
        return False
    pestering.note_ping(tx.db, match.id, user, host, tx.now)
    return True


def _news_in(old: Match, new: Match) -> _Postings:
    if new.result:
        if old.result is None:
            yield Ended(new.id), _readers_of_the_end(new)
    elif old.status is Status.WAITING:
        yield from _in_the_lobby(old, new)
    else:
        yield from _of_offers(old, new)
        # Also for a new captain, to whom the old one's requests pass.
        for captain in _spokespeople(new, {each.seat for each in new.open_requests}):
            if set(new.requests_to(captain)) - set(old.requests_to(captain)):
                yield AskedToJoin(new.id), [captain]
        for seat in old.playing:
            if new.seats[seat].timeouts > old.seats[seat].timeouts:
                kind = Skipped if seat in new.playing else Removed
                yield kind(new.id), _spokespeople(new, [seat])


def _readers_of_the_end(match: Match) -> list[int]:
    result = match.result
    assert result is not None
    # Someone who plays the computer is at the board when it replies. A tournament speaks for its games.
    if (match.is_solo and result.reason is Ending.PLAYED_OUT) or result.reason is Ending.CALLED_OFF:
        return []
    by_choice = result.reason in (Ending.RESIGNED, Ending.DECLINED, Ending.LEFT_SERVER, Ending.RETIRED)
    knows = result.cause if by_choice and not match.has_teams else None
    seats = [seat for index, seat in enumerate(match.seats) if seat.accepted and index != knows]
    return users_among(person for seat in seats for person in seat.people)


def _can_start(match: Match) -> bool:
    """Whether it waits only for its host to tap Start."""
    if match.status is not Status.WAITING:
        return False
    if match.has_teams:
        return len(match.taken_seats) in match.kind.seats
    return match.open_table and len(match.seats) in match.kind.seats


def _in_the_lobby(old: Match, new: Match) -> _Postings:
    if _can_start(new) and not _can_start(old):
        yield TableReady(new.id), users_among([new.host])
    if new.has_teams:
        return
    if new.open_table and new.status is Status.ACTIVE:
        yield Begun(new.id), _spokespeople(new, new.playing)
    if not new.open_table and len(new.seats) < len(old.seats):
        yield GuestDeclined(new.id), users_among([new.host])


def _of_offers(old: Match, new: Match) -> _Postings:
    before, after = ({each.serial for each in match.proposals} for match in (old, new))
    for offer in old.proposals:
        if offer.serial not in after and (answer := _answer(new)):
            askers = (seat for seat in offer.agreed if seat in new.playing)
            yield OfferAnswered(new.id, offer.kind, answer), _spokespeople(new, askers)
    for offer in new.proposals:
        if offer.serial not in before:
            others = (seat for seat in new.playing if seat not in offer.agreed)
            yield Offered(new.id, offer.kind), _spokespeople(new, others)


def _answer(match: Match) -> str | None:
    """What became of an offer that has just gone."""
    match match.remark:
        case remarks.OfferWithdrawn():
            return None
        case remarks.OfferDeclined():
            return "declined"
        case remarks.TakenBack():
            return "accepted"
    return "lapsed"


def _spokespeople(match: Match, seats: Iterable[int]) -> list[int]:
    """A team's is its captain."""
    return users_among(person for seat in seats for person in match.seats[seat].people[:1])
