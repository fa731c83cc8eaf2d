"""One DM a day, with all that waits for someone.

One that downtime delays comes when the bot is back, outside quiet hours.

To add a section, hook `SECTIONS`, and word it with `cogs.match.wording.section_text`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot.clock import DAY, HOUR
from bot.core import Core
from bot.matches import changes, inbox, snapshot
from bot.matches.match_news import Ended
from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from bot.notices import untold
from bot.notices.untold import Backlog, Untold
from bot.people import preferences
from bot.people.actor import Actor
from bot.people.preferences import Player
from bot.store.transaction import Hook, Transaction

SECTIONS = Hook[[int], object | None]()
"""Is given the reader, and gives what a section lists, or None when there is nothing."""

_LEAST_GAP = 12 * HOUR
"""A digest that downtime made this late stands for the next one too."""


@dataclass(frozen=True, slots=True)
class Turns:
    """Moves, offers and invitations that wait for the reader, the nearest deadline first."""

    waiting: Sequence[Snapshot]


def _turns(tx: Transaction, user: int) -> Turns | None:
    queue = inbox.queue(tx, user)
    waiting = snapshot.take_all(tx, (match for _place, match in queue))
    return Turns(waiting) if waiting else None


@dataclass(frozen=True, slots=True)
class Digest:
    user: int
    due: float
    """Tells one day's from another's."""
    sections: Sequence[object]
    news: Sequence[Untold]

    @property
    def turns(self) -> list[Match]:
        return [seen.match for each in self.sections if isinstance(each, Turns) for seen in each.waiting]

    @property
    def things(self) -> list[object]:
        """What its turns and its news are about."""
        return [*self.turns, *(each.story.subject.thing for each in self.news)]


@dataclass(frozen=True, slots=True)
class Told:
    """How many of a digest's turns, and how much of its news, there was room for."""

    turns: int
    news: int


def next_due(player: Player, now: float) -> float | None:
    if player.digest is None:
        return None
    # No digest is that far off, unless the host's clock was running fast.
    due = now if player.digest_due > now + 2 * DAY else player.digest_due
    if back := player.away_until(max(due, now)):
        return player.digest_after(back - 1)
    # The hour that they picked stands even in their quiet hours. One that downtime picked does not.
    return (player.undisturbed_until(now) or due) if now - due > HOUR else due


def gather(tx: Transaction, user: int) -> Digest:
    backlog = untold.of(tx, user)
    sections = list(filter(None, [_turns(tx, user), *SECTIONS(tx, user)]))
    return Digest(user, backlog.player.digest_due, sections, _held(backlog))


def _held(backlog: Backlog) -> list[Untold]:
    """Results come last, since they ask nothing of their reader and can wait."""
    held = (each for each in backlog.untold if each.due is None and each.row.due <= backlog.now + _LEAST_GAP)
    return sorted(held, key=lambda each: isinstance(each.story.piece, Ended))


class DigestService:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def held_news(self, actor: Actor) -> list[Untold]:
        """What waits for their next digest."""
        return _held(await self._core.scan(untold.of, actor.user))

    async def note_read(self, news: Sequence[Untold]) -> None:
        await self._core.write(untold.told, news)


def note_sent(tx: Transaction, digest: Digest, told: Told) -> None:
    """News that was left out waits for the next. A deadline that was left out has not been warned of."""
    untold.told(tx, digest.news[: told.news])
    for match in digest.turns[: told.turns]:
        if match.waits_on == digest.user and match.turn and not match.turn.warned:
            changes.change(tx, match.id, partial(_warned, seen=match))
    skip_to_next(tx, digest)


def skip_to_next(tx: Transaction, digest: Digest) -> None:
    player = preferences.player(tx.db, digest.user)
    # They may have picked another hour, or erased their data, while this one was on its way.
    if player.digest is not None and player.digest_due == digest.due:
        preferences.save_player(
            tx.db, digest.user, replace(player, digest_due=player.digest_after(tx.now + _LEAST_GAP))
        )


def _warned(tx: Transaction, match: Match, seen: Match) -> Match:
    """A deadline in a digest is a warning, if it leaves a fair chance to move."""
    timetable = snapshot.take(tx, match).timetable
    if timetable is None or seen.turn is None or timetable.turn.started != seen.turn.started:
        return match
    return match if timetable.owed(tx.now) else replace(match, turn=replace(timetable.turn, warned=True))
