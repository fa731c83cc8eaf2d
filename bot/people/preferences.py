"""What a player and a server have chosen, as it is stored."""

from datetime import date, datetime, time, timedelta

from msgspec import Struct

from bot.calendar import zone_of
from bot.clock import Span
from bot.locales.languages import DEFAULT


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
    confirm: bool = False
    """Whether a move is shown to them before it is played."""
    listed: bool = True
    digest: int | None = None
    """When their daily digest comes, in minutes after local midnight."""
    digest_due: float = 0.0
    language: str | None = None
    """None follows their Discord."""
    locale: str = DEFAULT
    """The language that their Discord was last seen in."""

    @property
    def takes_dms(self) -> bool:
        return self.notices == "dm" and not self.dm_closed

    @property
    def takes_digest(self) -> bool:
        return self.digest is not None and not self.dm_closed

    @property
    def takes_news(self) -> bool:
        return self.notices != "off" or self.takes_digest

    def digest_after(self, moment: float) -> float:
        """The next time that their digest's hour comes round."""
        today = self.day_at(moment)
        hours = (self.moment_on(today + timedelta(days=ahead), self.digest or 0) for ahead in range(3))
        return next(hour for hour in hours if hour > moment)

    def day_at(self, moment: float) -> date:
        return datetime.fromtimestamp(moment, zone_of(self.zone)).date()

    def moment_on(self, day: date, minutes: int = 0) -> float:
        """Adding to a local midnight keeps the wall-clock hour across a daylight-saving change."""
        return (datetime.combine(day, time(), zone_of(self.zone)) + timedelta(minutes=minutes)).timestamp()

    def quiet_span(self, moment: float) -> Span | None:
        """The quiet hours that this moment falls in."""
        if self.quiet is None:
            return None
        (start, end), today = self.quiet, self.day_at(moment)
        for day in (today, today - timedelta(days=1)):
            begins, ends = self.moment_on(day, start), self.moment_on(day + timedelta(days=end < start), end)
            if begins <= moment < ends:
                return begins, ends
        return None

    def undisturbed_until(self, moment: float) -> float | None:
        """The end of the holiday or quiet hours that this moment falls in."""
        back = self.away_until(moment)
        quiet = self.quiet_span(back or moment)
        return quiet[1] if quiet else back

    def away_until(self, now: float) -> float | None:
        return next((end for start, end in self.away if start <= now < end), None)


class Server(Struct, frozen=True, omit_defaults=True):
    channels: tuple[int, ...] = ()
    """If there are any, games may start only in these."""
    closed: bool = False
    """The last of those channels has gone, so games may start nowhere."""
    barred: tuple[int, ...] = ()
    """Without such a list, games may start everywhere but in these."""
    clock: str = "3d"
    style: str = "picture"
    threads: bool = False
    ratings: bool = True
    language: str | None = None
    """Of public messages. None leaves it to `Venue.language`."""
