"""Which match a control or a command means, and which of a player's matches come first.

A player can have two games in play in a channel, if an invitation of theirs is accepted after they began
another. Commands then mean the one that started first.
"""

from contextlib import suppress
from dataclasses import dataclass

from bot.core import Core
from bot.errors import NoMatch, Unavailable
from bot.locales import _
from bot.matches import changes, snapshot
from bot.matches.game.game import Game
from bot.matches.game.registry import GAMES
from bot.matches.model import Match, Status
from bot.matches.rows import matches
from bot.matches.snapshot import Snapshot
from bot.people import news
from bot.people.actor import Actor
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class ById:
    """What a control means."""

    id: int
    version: int | None = None
    """That of the moves which the control offered, if it matters."""


@dataclass(frozen=True, slots=True)
class Here:
    """What a command means: "my match of this game in this channel"."""

    game: str
    or_latest: bool = False
    """Whether a finished one will do."""
    version: None = None


MatchRef = ById | Here


def find(tx: Transaction, actor: Actor, ref: MatchRef) -> Match:
    match = changes.load(tx, ref.id if isinstance(ref, ById) else _id_here(tx, actor, ref))
    snapshot.require_sound(tx, match)
    return match


def _id_here(tx: Transaction, actor: Actor, ref: Here) -> int:
    """The one that they sit in, else another in play, else an invitation."""
    user, channel, game = actor.user, actor.venue.channel, ref.game
    if held := matches.held_here(tx.db, user, channel, game):
        return held
    theirs = matches.open_for(tx.db, user)
    by_role = [match for match in open_by_role(tx, actor) if (match.game, match.channel) == (game, channel)]
    here = [match for match in theirs if (match.game, match.channel) == (game, channel)]
    if in_play := [match for match in (*here, *by_role) if match.status is Status.ACTIVE]:
        return max(in_play, key=lambda match: _claim_on_commands(match, user)).id
    for status in (Status.WAITING, *([Status.FINISHED] if ref.or_latest else [])):
        if found := matches.latest_here(tx.db, user, channel, game, status):
            return found
    if by_role:
        return by_role[0].id
    elsewhere = [match.channel for match in theirs if match.game == game and not match.private]
    raise NoMatch(_none_here(GAMES[game], elsewhere[-1] if elsewhere else None))


def _claim_on_commands(match: Match, user: int) -> tuple[bool, bool, float, int]:
    """Public games come first, and those that they have joined. Of private ones, the last played."""
    joined = user == match.host or user in match.people
    return not match.private, joined, match.updated if match.private else 0, match.id


def open_by_role(tx: Transaction, actor: Actor) -> list[Match]:
    """Whoever holds a team's role plays for it without having taken a seat."""
    if not actor.roles or actor.venue.guild is None:
        return []
    return [
        match
        for match in matches.open_between_roles(tx.db, actor.venue.guild)
        if any(seat.team and seat.team.role in actor.roles for seat in match.seats)
    ]


def all_here(tx: Transaction, actor: Actor, game: str) -> list[Match]:
    """Their open matches of this game in this channel, with invitations and one private game at most."""
    theirs, here = matches.open_for(tx.db, actor.user), (game, actor.venue.channel)
    seated = (
        match for match in theirs if match.status is Status.WAITING or match.seat_of(actor.user) is not None
    )
    found = [match for match in seated if (match.game, match.channel) == here]
    # Private games would look alike in a list, so only the one that commands reach counts.
    private = sorted((match for match in found if match.private), key=lambda match: (match.updated, match.id))
    return [*(match for match in found if not match.private), *private[-1:]]


def _none_here(game: Game, elsewhere: int | None) -> str:
    sentences = [_("You have no {title} match in this channel.", title=game.title)]
    if elsewhere:
        sentences.append(_("You have one in {channel}, so play it there.", channel=f"<#{elsewhere}>"))
    if game.computer:
        sentences.append(_("Start one with `/{game} challenge` or `/{game} computer`.", game=game.key))
    else:
        sentences.append(_("Start one with `/{game} challenge`.", game=game.key))
    return " ".join(sentences)


def needs(match: Match, user: int) -> bool:
    """Whether the match waits for this user to move, vote or accept."""
    if match.private:
        return False
    if match.mover:
        return user in match.mover.people and not (match.ballot and user in match.ballot.votes)
    return any(seat.user == user and not seat.accepted for seat in match.seats)


def by_urgency(tx: Transaction, user: int) -> list[Snapshot]:
    """All the user's open matches: their turn first, and the nearest deadline first."""

    def urgency(each: Snapshot) -> tuple[bool, bool, float]:
        deadline = each.timetable.deadline if each.timetable else float("inf")
        return not needs(each.match, user), each.match.private, deadline

    return sorted(snapshot.take_all(tx, matches.open_for(tx.db, user)), key=urgency)


def next_waiting(tx: Transaction, user: int, besides: int) -> Match | None:
    """The user's other match in which time is shortest."""
    others = [match for match in matches.waiting_on(tx.db, user) if match.id != besides]
    return min(
        others,
        key=lambda match: (match.turn.started if match.turn else 0) + (match.clock_seconds or float("inf")),
        default=None,
    )


async def look(core: Core, actor: Actor, ref: MatchRef) -> Snapshot:
    def read(tx: Transaction) -> tuple[Snapshot, bool]:
        match = find(tx, actor, ref)
        return snapshot.take(tx, match), news.any_for(tx.db, actor.user, match.id)

    seen, has_news = await core.read(read)
    if has_news:
        with suppress(Unavailable):
            await core.write(news.seen, actor.user, seen.match.id)
    return seen
