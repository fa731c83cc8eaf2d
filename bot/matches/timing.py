"""When a turn's notices and deadline fall. Nothing here is stored: it all follows from the turn's start."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from bot.clock import DAY, HOUR, MINUTE, Span
from bot.matches.model import Match, Turn
from bot.preferences import Player

GRACE = 2 * MINUTE
IDLE_LIMIT = 60 * DAY
IDLE_REMINDERS = (DAY, 3 * DAY, 7 * DAY, 14 * DAY)
IDLE_WARNING = 57 * DAY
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
    """Whether quiet hours and holidays apply."""
    return (match.clock_seconds or DAY) >= DAY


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
    """Whose quiet hours apply."""
    recorded_pauses: tuple[Span, ...]
    silence: Span | None = None
    """An outage of the match's shard that is still going on, as another process sees it."""

    @property
    def pauses(self) -> tuple[Span, ...]:
        return (*self.recorded_pauses, self.silence) if self.silence else self.recorded_pauses

    @property
    def deadline(self) -> float:
        """With the clock off, when the match is closed as idle."""
        if self.clock is None:
            return after(self.turn.acted, IDLE_LIMIT + self.turn.extra, self.pauses)
        return after(self.turn.started, self.clock + self.turn.extra, self.pauses)

    def owed(self, now: float) -> float:
        """The time to add if the first warning is given now, so that it leaves a fair chance to move."""
        if self.clock is None:
            fair = 2.0 * DAY
        elif self.turn.warned:
            return 0
        else:
            fair = min(self.clock / 4, HOUR)
        return max(0, now + fair - self.deadline)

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
        pending = []
        for stage, (tone, due) in enumerate(self._plan(), start=1):
            if stage <= self.turn.stage:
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
        warned = self.turn.warned and self.clock is not None
        return now >= self.deadline and (warned or self.due_notice(now) is None)

    def next_event(self, now: float) -> float:
        return min([self.deadline, *(notice.due for notice in self.notices(now))])
