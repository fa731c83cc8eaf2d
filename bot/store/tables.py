"""The schema. A change here needs a migration in `migrations/versions`.

A `body` is the JSON of a msgspec struct. The columns beside it repeat what has to be searched for.
`bot.people.person` says how they hold "no server" and former players.
"""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, MetaData, Table, Text, text
from sqlalchemy.types import TypeEngine

metadata = MetaData()


def _key(name: str, kind: type[TypeEngine[Any]] = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _required(name: str, kind: type[TypeEngine[Any]] = BigInteger) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _counts(*names: str) -> list[Column[Any]]:
    return [_required(name, Integer) for name in names]


def _body() -> Column[Any]:
    """One that was added to a table with rows."""
    return Column("body", Text, nullable=False, server_default="{}")


_WAITING = text("waits_on IS NOT NULL")
_BY_ROLE = text("role_guild_id IS NOT NULL")

matches = Table(
    "matches",
    metadata,
    _key("id"),
    _required("guild_id"),
    _required("channel_id"),
    _required("status", Text),
    Column("waits_on", BigInteger),
    _required("updated", Double),
    _required("revision", Integer),
    _required("body", Text),
    # Only while the match is open and its sides go by role, since those who hold one need have no seat.
    Column("role_guild_id", BigInteger),
    Index("matches_by_guild", "guild_id", "status"),
    Index("matches_by_channel", "channel_id", "status"),
    Index("matches_by_waiter", "waits_on", sqlite_where=_WAITING, postgresql_where=_WAITING),
    Index("matches_by_update", "updated"),
    Index("matches_by_role_guild", "role_guild_id", sqlite_where=_BY_ROLE, postgresql_where=_BY_ROLE),
)

seats = Table(
    "seats",
    metadata,
    _key("match_id"),
    _key("user_id"),
    _required("channel_id"),
    _required("game", Text),
    _required("status", Text),
    _required("hosts", Boolean),
    Index("seats_by_user", "user_id", "status", "match_id"),
)

desks = Table(
    "desks",
    metadata,
    _key("user_id"),
    _key("channel_id"),
    _key("game", Text),
    _required("match_id"),
    _required("shown", Double),
)

jobs = Table(
    "jobs",
    metadata,
    _key("kind", Text),
    _key("subject"),
    Column("channel_id", BigInteger),
    _required("due", Double),
    Column("owner", Text),
    Column("again", Double),
    _required("attempts", Integer),
    Column("home", Text),
    Index("jobs_by_due", "kind", "due"),
)

presence = Table(
    "presence", metadata, _key("shard_count", Integer), _key("shard", Integer), _required("seen", Double)
)

outages = Table(
    "outages",
    metadata,
    _key("ended", Double),
    _key("shard_count", Integer),
    _key("shard", Integer),
    _required("began", Double),
)

players = Table("players", metadata, _key("user_id"), _required("listed", Boolean), _required("body", Text))

names = Table("names", metadata, _key("user_id"), _key("guild_id"), _required("name", Text))

servers = Table(
    "servers",
    metadata,
    _key("guild_id"),
    Column("removed", Double),
    _required("matches_finished"),
    _required("body", Text),
)

results = Table(
    "results",
    metadata,
    _key("match_id"),
    _key("user_id"),
    _required("guild_id"),
    _required("sequence"),
    _required("ladder", Text),
    _required("players", Integer),
    _required("outcome", Text),
    Column("rating", Integer),
    Index("results_by_user", "user_id", "guild_id", "sequence"),
    Index("results_by_ladder", "user_id", "guild_id", "ladder", "sequence"),
    Index("results_in_order", "guild_id", "sequence"),
)

records = Table(
    "records",
    metadata,
    _key("guild_id"),
    _key("ladder", Text),
    _key("user_id"),
    *_counts("wins", "losses", "draws", "streak", "best_streak", "rated_games", "rating"),
    _required("mu", Double),
    _required("sigma", Double),
    Index("records_by_user", "user_id"),
)

rivals = Table(
    "rivals",
    metadata,
    _key("user_id"),
    _key("guild_id"),
    _key("opponent_id"),
    _key("computer", Text),
    *_counts("wins", "losses", "draws"),
    Index("rivals_by_opponent", "opponent_id"),
)

facts = Table(
    "facts",
    metadata,
    _key("user_id"),
    _key("low", Integer),
    _key("high", Integer),
    *_counts("asked", "correct"),
    _required("last_correct", Boolean),
    _required("last_asked", Double),
    # NULL in rows from before spaced repetition, whose schedule is seeded from the counts.
    Column("recent", Text),
    Column("stability", Double),
    Column("difficulty", Double),
    Column("due", Text),
)

weeks = Table(
    "weeks", metadata, _key("user_id"), _key("monday", Text), *_counts("asked", "correct", "practised")
)

classes = Table(
    "classes",
    metadata,
    _key("id"),
    _required("guild_id"),
    _required("channel_id"),
    _required("name", Text),
    _required("language", Text),
    Column("closed", Double),
    _body(),
    Index("classes_by_guild", "guild_id"),
)

class_members = Table(
    "class_members",
    metadata,
    _key("class_id"),
    _key("user_id"),
    _required("guild_id"),
    _required("role", Text),
    _required("joined", Double),
    _body(),
    Index("class_members_by_user", "user_id"),
)

class_facts = Table(
    "class_facts",
    metadata,
    _key("user_id"),
    _key("class_id"),
    _key("low", Integer),
    _key("high", Integer),
    _required("guild_id"),
    _required("recent", Text),
    _body(),
)

class_held_work = Table(
    "class_held_work",
    metadata,
    _key("user_id"),
    _key("class_id"),
    _key("serial", Integer),
    _required("guild_id"),
    _required("body", Text),
)

class_weeks = Table(
    "class_weeks",
    metadata,
    _key("user_id"),
    _key("class_id"),
    _key("monday", Text),
    _required("guild_id"),
    *_counts("asked", "correct", "practised"),
    _required("last_answered", Double),
    # NULL in weeks from before it was counted.
    Column("secure", Integer),
)

homework = Table(
    "homework",
    metadata,
    _key("id"),
    _required("class_id"),
    _required("guild_id"),
    _required("due", Double),
    _required("body", Text),
    Index("homework_by_class", "class_id", "due"),
)

hand_ins = Table(
    "hand_ins",
    metadata,
    _key("user_id"),
    _key("class_id"),
    _key("homework_id"),
    _required("guild_id"),
    *_counts("asked", "correct"),
    Column("finished", Double),
    Column("repeats", Integer, nullable=False, server_default="0"),
    Column("excused", Integer, nullable=False, server_default="0"),
    _required("body", Text),
)

class_games = Table(
    "class_games",
    metadata,
    _key("id"),
    _required("class_id"),
    _required("guild_id"),
    _required("body", Text),
    Index("class_games_by_class", "class_id"),
)

attendance = Table(
    "attendance",
    metadata,
    _key("games_id"),
    _key("user_id"),
    _required("class_id"),
    _required("guild_id"),
    Index("attendance_by_user", "user_id"),
)

solo = Table("solo", metadata, _key("user_id"), _key("kind", Text), _required("body", Text))

tournaments = Table(
    "tournaments",
    metadata,
    _key("id"),
    _required("guild_id"),
    _required("body", Text),
    Index("tournaments_by_guild", "guild_id"),
)

entrants = Table(
    "entrants", metadata, _key("tournament_id"), _key("user_id"), Index("entrants_by_user", "user_id")
)

news = Table(
    "news",
    metadata,
    _key("user_id"),
    _key("about_id"),
    _key("topic", Text),
    _required("guild_id"),
    _required("noted", Double),
    _required("due", Double),
    _required("body", Text),
    Index("news_by_subject", "about_id"),
)

puzzle_feeds = Table("puzzle_feeds", metadata, _key("guild_id"), _required("body", Text))

puzzle_solvers = Table(
    "puzzle_solvers",
    metadata,
    _key("guild_id"),
    _key("day", Integer),
    _key("user_id"),
    _required("tries", Integer),
    _required("solved", Double),
    Index("puzzle_solvers_by_user", "user_id"),
)

plans = Table(
    "plans",
    metadata,
    _key("match_id"),
    _key("user_id"),
    _required("guild_id"),
    _required("body", Text),
    Index("plans_by_user", "user_id"),
)

game_requests = Table(
    "game_requests",
    metadata,
    _key("user_id"),
    _key("guild_id"),
    _key("ladder", Text),
    _key("clock", Text),
    *_counts("games", "rating"),
    _required("channel_id"),
    _required("language", Text),
    _required("heard", Double),
    _required("free", Boolean),
    _required("due", Double),
    Index("game_requests_by_rating", "guild_id", "free", "ladder", "clock", "rating", "heard", "user_id"),
    Index("game_requests_by_due", "guild_id", "due"),
)

blocks = Table("blocks", metadata, _key("user_id"), _key("sender_id"), Index("blocks_by_sender", "sender_id"))

invitation_pings = Table(
    "invitation_pings",
    metadata,
    _key("match_id"),
    _key("user_id"),
    _required("sender_id"),
    _required("pings", Integer),
    _required("sent", Double),
    Index("invitation_pings_by_user", "user_id", "sender_id"),
    Index("invitation_pings_by_sender", "sender_id"),
)

memos = Table("memos", metadata, _key("name", Text), _required("value", Text))
