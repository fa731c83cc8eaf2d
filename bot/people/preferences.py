"""What a player and a server have chosen, as it is stored."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct

from bot.clock import Span


class Player(Struct, frozen=True, omit_defaults=True):
    notices: str = "channel"
    """channel, dm or off."""
    dm_closed: bool = False
    zone: str = "UTC"
    quiet: tuple[int, int] | None = None
    """From and until, in minutes after local midnight."""
    away: tuple[Span, ...] = ()
    style: str = "picture"
    challenges: str = "anyone"
    """anyone, known or nobody."""
    practice: bool = False
    listed: bool = True

    def quiet_span(self, moment: float) -> Span | None:
        """The quiet hours that this moment falls in."""
        if self.quiet is None:
            return None
        zone, (start, end) = ZoneInfo(self.zone), self.quiet
        today = datetime.fromtimestamp(moment, zone).date()
        for day in (today, today - timedelta(days=1)):
            # Adding to a local midnight keeps the wall-clock hour across a daylight-saving change.
            midnight = datetime.combine(day, time(), zone)
            begins = (midnight + timedelta(minutes=start)).timestamp()
            ends = (midnight + timedelta(days=end < start, minutes=end)).timestamp()
            if begins <= moment < ends:
                return begins, ends
        return None

    def away_until(self, now: float) -> float | None:
        return next((end for start, end in self.away if start <= now < end), None)


class Server(Struct, frozen=True, omit_defaults=True):
    channels: tuple[int, ...] = ()
    """Where games may start. Empty means everywhere."""
    clock: str = "3d"
    style: str = "picture"
    threads: bool = False
    ratings: bool = True
