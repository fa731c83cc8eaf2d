"""What a player and a server have chosen, and its rows."""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, select, update

from bot.calendar import zone_of
from bot.clock import Span
from bot.locales.languages import DEFAULT
from bot.store.sql import NO_SERVER, encode, first, guild_column, run, upsert
from bot.store.tables import players, servers


class Player(Struct, frozen=True, omit_defaults=True):
    notices: str = "channel"
    """channel, dm or off."""
    dm_closed: bool = False
    """Until a DM gets through again."""
    dm_retry: float = 0.0
    """When one may be tried again."""
    dm_channel: int | None = None
    """Kept, since Discord rations the opening of DMs."""
    zone: str = "UTC"
    chose_utc: bool = False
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
    def has_zone(self) -> bool:
        return self.zone != "UTC" or self.chose_utc

    @property
    def takes_dms(self) -> bool:
        return self.notices == "dm" and not self.dm_closed

    def may_try_dm(self, now: float) -> bool:
        return not self.dm_closed or now >= self.dm_retry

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


_PLAYER = select(players.c.body).where(players.c.user_id == bindparam("user"))
_SERVER = select(servers.c.body, servers.c.removed).where(servers.c.guild_id == bindparam("guild"))
_COUNT = (
    update(servers)
    .where(servers.c.guild_id == bindparam("guild"))
    .values(matches_finished=servers.c.matches_finished + 1)
    .returning(servers.c.matches_finished)
)


def player(db: Connection, user_id: int) -> Player:
    body = first(db, _PLAYER, user=user_id)
    return msgspec.json.decode(body, type=Player) if body else Player()


def many_players(db: Connection, user_ids: Collection[int]) -> dict[int, Player]:
    rows = db.execute(select(players.c.user_id, players.c.body).where(players.c.user_id.in_(user_ids)))
    stored = {user: msgspec.json.decode(body, type=Player) for user, body in rows}
    return {user: stored.get(user, Player()) for user in user_ids}


def save_player(db: Connection, user_id: int, settings: Player) -> None:
    upsert(db, players, {"user_id": user_id, "listed": settings.listed, "body": encode(settings)})


def server(db: Connection, guild_id: int | None) -> Server:
    body = first(db, _SERVER, guild=guild_column(guild_id))
    return msgspec.json.decode(body, type=Server) if body else Server()


def _change_server(db: Connection, guild_id: int | None, **changes: object) -> None:
    row = {"guild_id": guild_column(guild_id), "matches_finished": 0, "body": "{}", **changes}
    upsert(db, servers, row, replacing=changes)


def remember_server(db: Connection, guild_id: int | None) -> None:
    """Every server with data has a row, so that a removal during downtime is noticed."""
    _change_server(db, guild_id)


def save_server(db: Connection, guild_id: int, settings: Server) -> None:
    _change_server(db, guild_id, body=encode(settings))


def removed_at(db: Connection, guild_id: int | None) -> float | None:
    return next((removed for _, removed in run(db, _SERVER, guild=guild_column(guild_id))), None)


def set_removed(db: Connection, guild_id: int, when: float | None) -> None:
    _change_server(db, guild_id, removed=when)


def is_known(db: Connection, guild_id: int) -> bool:
    return bool(run(db, _SERVER, guild=guild_id))


def known_servers(db: Connection) -> dict[int, tuple[bool, tuple[int, ...]]]:
    """For each server that has data: whether the bot is believed to be in it, and its listed channels."""
    found = {}
    for row in db.execute(select(servers).where(servers.c.guild_id != NO_SERVER)):
        chosen = msgspec.json.decode(row.body, type=Server)
        found[row.guild_id] = row.removed is None, (*chosen.channels, *chosen.barred)
    return found


def next_sequence(db: Connection, guild_id: int | None) -> int:
    """Numbers a server's results."""
    remember_server(db, guild_id)
    return int(first(db, _COUNT, guild=guild_column(guild_id)))
