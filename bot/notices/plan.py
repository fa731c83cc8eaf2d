"""Who is told what, and where. Nothing here reads the database or reaches Discord.

A notice is a plain message, since only that shows on a locked phone. It links to the board, leaves that
where it is, and is deleted once spent. News rides in a notice that is due in the same place.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from bot.matches.timing import Notice, Tone, grace, is_slow
from bot.notices.courier import Due
from bot.notices.untold import Backlog, Untold
from bot.people.actor import Venue
from bot.people.news import GRACE

MOST_PINGED = 50
"""Keeps a message for a group within its length."""


@dataclass(frozen=True, slots=True)
class Contents:
    """What one message is to tell."""

    due: Due
    news: Sequence[Untold]

    def is_due(self, now: float) -> bool:
        return bool(self.due) or any(each.is_due(now) for each in self.news)

    def keeping(self, wanted: Callable[[Venue], bool]) -> "Contents":
        return Contents(
            [(seen, notice) for seen, notice in self.due if wanted(_venue(seen.match))],
            [each for each in self.news if wanted(_venue_of(each))],
        )

    @property
    def public(self) -> "Contents":
        return Contents(self.due, [each for each in self.news if not each.story.piece.private])

    @property
    def venues(self) -> list[Venue]:
        return [*(_venue(seen.match) for seen, _notice in self.due), *map(_venue_of, self.news)]

    @property
    def late_from(self) -> float:
        """When it has waited as long again as it was meant to."""
        notices = (notice.due + grace(seen.match.clock_seconds) for seen, notice in self.due)
        return min([*notices, *(each.due + GRACE for each in self.news if each.due is not None)])


@dataclass(frozen=True, slots=True)
class Message:
    contents: Contents
    pings: Sequence[int]
    channel: int | None
    """None for a DM."""
    guild: int | None = None
    otherwise: Sequence["Message"] = ()
    """What goes instead if this can't be delivered."""


def plan(subject: int, due: Due, backlog: Backlog) -> list[Message] | None:
    """`subject` is a user, or a team's match. None if they want no notices at all."""
    pings = _audience(*due[0]) if due else [subject]
    if not pings and not due[0][0].match.has_teams:
        return None
    everything, player, now = Contents(due, backlog.own), backlog.player, backlog.now
    private = Contents((), [each for each in backlog.own if each.story.piece.private])
    may_dm = player.may_try_dm(now)

    def in_channels(contents: Contents) -> list[Message]:
        return list(_in_channels(contents.public, pings, now))

    def by_dm(contents: Contents) -> list[Message]:
        return (
            [Message(contents, pings, None, otherwise=in_channels(contents))] if contents.is_due(now) else []
        )

    if may_dm and player.notices == "dm":
        return by_dm(everything)
    at_home = everything.keeping(lambda venue: venue.visit is None)
    # Where the bot is a guest it can post only while a token lives, so a DM is the surer way.
    as_guest = everything.public.keeping(lambda venue: venue.visit is not None)
    return in_channels(at_home) + (by_dm(as_guest) if may_dm else in_channels(as_guest)) + by_dm(private)


def _audience(seen: Snapshot, notice: Notice) -> list[int]:
    """Who wants to be pinged. In a team, that leaves out those who have voted or want no ping now."""
    match = seen.match
    wanted = {user: player for user, player in seen.movers.items() if player.notices != "off"}
    if not match.has_teams:
        return list(wanted)
    undisturbed = {
        user
        for user, player in wanted.items()
        if is_slow(match)
        and (player.quiet_span(seen.now) or (player.takes_digest and notice.tone is not Tone.LAST_CALL))
    }
    voted = match.ballot.votes if match.ballot else {}
    awake = [user for user in wanted if user not in undisturbed and user not in voted]
    return awake[: 1 if match.options.captains else MOST_PINGED]


def _in_channels(contents: Contents, pings: Sequence[int], now: float) -> Iterator[Message]:
    """One message for each server or guest chat, since a public one speaks only of its own."""
    own = Contents(contents.due, [each for each in contents.news if not each.story.subject.shared])
    for venue in {_readership(each): each for each in own.venues}.values():
        if (here := own.keeping(partial(_has_same_readers, venue))).is_due(now):
            yield from _trying_each(_channels_for(here), here, pings, venue.guild)


def _trying_each(
    channels: list[int], contents: Contents, pings: Sequence[int], guild: int | None
) -> list[Message]:
    if not channels:
        return []
    return [Message(contents, pings, channels[0], guild, _trying_each(channels[1:], contents, pings, guild))]


def _channels_for(contents: Contents) -> list[int]:
    """The best first. For news, a thread that has gone leaves the channel above."""
    if contents.due:
        return list(dict.fromkeys(seen.match.channel for seen, _notice in contents.due))
    venues = contents.venues
    return list(
        dict.fromkeys([*(each.channel for each in venues), *(each.parent for each in venues if each.parent)])
    )


def _readership(venue: Venue) -> int:
    """A server, or else one chat."""
    return venue.guild or venue.channel


def _has_same_readers(venue: Venue, other: Venue) -> bool:
    return _readership(venue) == _readership(other)


def _venue_of(untold: Untold) -> Venue:
    subject = untold.story.subject
    return _venue(subject.thing) if isinstance(subject.thing, Match) else subject.venue


def _venue(match: Match) -> Venue:
    return Venue(match.guild, match.channel, match.parent, visit=match.visit)
