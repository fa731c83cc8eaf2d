"""Someone's untold news, and when and how each piece may reach them.

News waits as long as a first notice does. It is dropped if it is out of date by then, or if its reader has
acted on the match or opened its menu, replay or review.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.clock import MINUTE
from bot.errors import Damaged
from bot.matches.snapshot import Snapshot
from bot.matches.timing import Tone
from bot.people import news, preferences
from bot.people.news import GRACE, News, Subject
from bot.people.preferences import Player
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Story:
    piece: News
    subject: Subject
    noted: float = 0.0
    """Tells it from an earlier one that reads the same."""


@dataclass(frozen=True, slots=True)
class Untold:
    """A story that one reader is owed."""

    story: Story
    row: news.Row
    due: float | None
    """When it goes by itself. None leaves it to the digest, or if it is private also to `/play`."""
    may_ride: bool
    """Whether it may go now, in a message that goes anyway."""

    def is_due(self, now: float) -> bool:
        return self.due is not None and self.due <= now


@dataclass(frozen=True, slots=True)
class Backlog:
    player: Player
    now: float
    untold: list[Untold]
    stale: list[news.Row]

    def _is_for_a_group(self, untold: Untold) -> bool:
        """Whether it goes in one message for all who read it in the channel."""
        return untold.story.subject.shared and not self.player.takes_dms

    def at_pace(self, slow: bool) -> "Backlog":
        return replace(self, untold=[each for each in self.untold if each.story.subject.slow == slow])

    @property
    def own(self) -> list[Untold]:
        """What a message for this reader alone may tell now."""
        return [each for each in self.untold if each.may_ride and not self._is_for_a_group(each)]

    @property
    def for_the_group(self) -> list[Untold]:
        """What is now for another job to send."""
        return [each for each in self.untold if self._is_for_a_group(each) and each.is_due(self.now)]

    @property
    def next_due(self) -> float | None:
        handed_over = self.for_the_group
        times = (each.due for each in self.untold if each.due is not None and each not in handed_over)
        return min(times, default=None)


def of(tx: Transaction, user: int, clocks: Sequence[Snapshot] = ()) -> Backlog:
    """`clocks` are the turns that wait for them, whose first notices are worth a short wait."""
    return _sorted_out(tx, user, news.for_user(tx.db, user), clocks)


def in_channel(tx: Transaction, about: int) -> list[Untold]:
    """All the news of one thing whose readers may be pinged in its channel now."""
    bags = (_sorted_out(tx, row.user, [row], ()) for row in news.on_subject(tx.db, about))
    return [
        each for backlog in bags if not backlog.player.takes_dms for each in backlog.untold if each.may_ride
    ]


def told(tx: Transaction, untold: Iterable[Untold]) -> None:
    discard(tx, (each.row for each in untold))


def discard(tx: Transaction, rows: Iterable[news.Row]) -> None:
    for row in rows:
        news.remove(tx.db, row)


def _sorted_out(tx: Transaction, user: int, rows: list[news.Row], clocks: Sequence[Snapshot]) -> Backlog:
    backlog = Backlog(preferences.player(tx.db, user), tx.now, [], [])
    for row in rows:
        story = _recalled(tx, row)
        if story and _must_wait(story, backlog.player, tx.now):
            backlog.untold.append(Untold(story, row, None, may_ride=False))
        elif story and backlog.player.notices != "off":
            backlog.untold.append(_timed(story, row, backlog, clocks))
        else:
            backlog.stale.append(row)
    return backlog


def _must_wait(story: Story, player: Player, now: float) -> bool:
    no_dms = player.notices == "off" or not player.may_try_dm(now)
    return (story.subject.slow and player.takes_digest) or (story.piece.private and no_dms)


def _recalled(tx: Transaction, row: news.Row) -> Story | None:
    with suppress(Damaged):
        piece = news.decode(row.body)
        subject = piece.recall(tx, row.user) if piece else None
        if piece and subject and preferences.removed_at(tx.db, subject.venue.guild) is None:
            return Story(piece, subject, row.noted)
    return None


def _timed(story: Story, row: news.Row, backlog: Backlog, clocks: Sequence[Snapshot]) -> Untold:
    # What was noted in the future was noted while the host's clock ran fast.
    now, due = backlog.now, backlog.now if row.noted > backlog.now + MINUTE else row.due
    if story.subject.slow and (free := backlog.player.undisturbed_until(max(due, now))):
        return Untold(story, row, free, may_ride=False)
    patience = due + min(GRACE, row.due - row.noted)
    notices = (
        notice.due
        for each in clocks
        if each.timetable and each.match.guild == story.subject.venue.guild
        for notice in each.timetable.notices(now)
        if notice.tone is Tone.FIRST and due <= notice.due <= patience
    )
    return Untold(story, row, min(notices, default=due), may_ride=due <= now + GRACE)
