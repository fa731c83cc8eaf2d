"""When a turn's notices and deadline fall. Nothing here is stored: it all follows from the turn's start."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from bot.clock import DAY, HOUR, MINUTE, Span, seconds_in
from bot.matches.model import Match, Options, Turn
from bot.people.news import GRACE
from bot.people.preferences import Player

IDLE_LIMIT = 60 * DAY
IDLE_REMINDERS = (DAY, 3 * DAY, 7 * DAY, 14 * DAY)
IDLE_WARNING = 57 * DAY
LONG_PAUSE = 10 * MINUTE
"""After a pause this long, a deadline that was announced before it is misleading."""
BEFORE_QUIET = 15 * MINUTE
"""How long before quiet hours a last call comes that would have fallen in them."""


class Tone(Enum):
    FIRST = "first"
    REMINDER = "reminder"
    LAST_CALL = "last call"


@dataclass(frozen=True, slots=True)
class Notice:
    stage: int
    tone: Tone
    due: float


def grace(clock: int | None) -> float:
    return GRACE if clock is None else min(GRACE, clock / 4)


def is_slow(match: Match) -> bool:
    """Whether quiet hours, holidays and the digest apply."""
    return is_slow_clock(match.options)


def is_slow_clock(options: Options) -> bool:
    return options.clock == "off" or seconds_in(options.clock) >= DAY


def after(start: float, seconds: float, pauses: Iterable[Span]) -> float:
    """When so many seconds will have run, not counting the pauses, which may overlap."""
    for begins, ends in sorted(pauses):
        if begins >= start + seconds:
            break
        if ends > start:
            seconds -= max(0, begins - start)
            start = ends
    return start + seconds


@dataclass(frozen=True, slots=True)
class Timetable:
    """The current turn of an active match."""

    clock: int | None
    turn: Turn
    player: Player
    """Whose quiet hours, holidays and digest apply."""
    outages: tuple[Span, ...]
    silence: Span | None = None
    """An outage of the match's shard that is still going on, as another process sees it."""
    awaits_thread: bool = False
    """Its first notice waits for the thread, so as not to land in a tournament's channel."""

    @property
    def recorded_pauses(self) -> tuple[Span, ...]:
        return *self.outages, *self.player.away

    @property
    def pauses(self) -> tuple[Span, ...]:
        return (*self.recorded_pauses, self.silence) if self.silence else self.recorded_pauses

    @property
    def deadline(self) -> float:
        """With the clock off, when the match is closed as idle."""
        if self.clock is None:
            return after(self.turn.acted, IDLE_LIMIT + self.turn.extra, self.pauses)
        return after(self.turn.started, self.clock + self.turn.extra, self.pauses)

    @property
    def fair_chance(self) -> float:
        """The least time to move that a player must have, once they know that they have to."""
        return 2.0 * DAY if self.clock is None else min(self.clock / 4, max(HOUR, self.clock / 16))

    def _resumed(self, pauses: Iterable[Span]) -> float | None:
        """The end of a long pause that came after the turn's final notice, which must then be repeated."""
        aware = max(self.turn.noticed, self.turn.acted)
        ends = [end for start, end in pauses if end - start >= LONG_PAUSE and end > aware]
        return max(ends) if ends and self.turn.stage == len(self._plan()) else None

    @property
    def warned(self) -> bool:
        """An outage voids a warning. A holiday does not, or short ones would refill the clock for ever."""
        return self.turn.warned and self._resumed(self.outages) is None

    def owed(self, now: float) -> float:
        """The time to add if a warning is given now, so that it leaves a fair chance."""
        return 0 if self.clock and self.warned else max(0, now + self.fair_chance - self.deadline)

    def _plan(self) -> list[tuple[Tone, float]]:
        clock, started, acted = self.clock, self.turn.started, self.turn.acted
        # That it is their turn is true even while their shard is down. That time is short is not.
        plan = [(Tone.FIRST, after(acted, grace(clock), self.recorded_pauses))]
        if clock is None:
            plan += [(Tone.REMINDER, after(acted, idle, self.pauses)) for idle in IDLE_REMINDERS]
            return [*plan, (Tone.LAST_CALL, after(acted, IDLE_WARNING, self.pauses))]
        plan.append((Tone.REMINDER, after(started, clock / 2, self.pauses)))
        if clock >= HOUR:
            lead = max(10 * MINUTE, clock / 12)
            plan.append((Tone.LAST_CALL, after(started, clock - lead, self.pauses)))
        return plan

    def notices(self, now: float) -> list[Notice]:
        """Those still to come. Sending one drops all of an earlier stage."""
        if (resumed := self._resumed(self.recorded_pauses)) is not None:
            quiet = self.player.quiet_span(max(resumed, now))
            return [Notice(self.turn.stage, self._plan()[-1][0], quiet[1] if quiet else resumed)]
        pending = []
        for stage, (tone, due) in enumerate(self._plan(), start=1):
            if stage <= self.turn.stage or (self.player.takes_digest and tone is not Tone.LAST_CALL):
                continue
            if self.awaits_thread and tone is Tone.FIRST:
                continue
            if tone is Tone.LAST_CALL:
                if quiet := self.player.quiet_span(due):
                    due = quiet[0] - BEFORE_QUIET
            elif quiet := self.player.quiet_span(max(due, now)):
                due = quiet[1]
            pending.append(Notice(stage, tone, due))
        return pending

    def due_notice(self, now: float) -> Notice | None:
        due = [notice for notice in self.notices(now) if notice.due <= now]
        return due[-1] if due else None

    def has_run_out(self, now: float) -> bool:
        """A player who is still owed a warning gets that first."""
        return now >= self.deadline and bool((self.clock and self.warned) or not self.notices(now))

    def next_event(self, now: float) -> float:
        waits_for_warning = now >= self.deadline and not self.has_run_out(now)
        notices = [notice.due for notice in self.notices(now)]
        return min(notices if waits_for_warning else [self.deadline, *notices])
