"""Results, and the running totals that keep `/stats` and `/leaderboard` quick however long the history."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, fields

from sqlalchemy import Connection, bindparam, delete, exists, func, insert, select

from bot.matches.model import Match, Seat
from bot.people.person import Person, person_column, person_in
from bot.store.sql import guild_column, run, upsert
from bot.store.tables import players, records, results, rivals

_COLUMN = {"win": "wins", "loss": "losses", "draw": "draws"}


@dataclass(frozen=True, slots=True)
class Record:
    """Against people, in one server and on one ladder."""

    rating: int
    mu: float
    sigma: float
    wins: int = 0
    losses: int = 0
    draws: int = 0
    streak: int = 0
    best_streak: int = 0
    rated_games: int = 0


@dataclass(frozen=True, slots=True)
class ComputerLevel:
    ladder: str
    level: str


@dataclass(frozen=True, slots=True)
class Rivalry:
    opponent: Person | ComputerLevel
    wins: int
    losses: int
    draws: int


@dataclass(frozen=True, slots=True)
class LeaderboardRow:
    place: int
    user: int
    rating: int
    rated_games: int


_RECORDS = select(records.c.ladder, *(records.c[field.name] for field in fields(Record))).where(
    records.c.guild_id == bindparam("guild"), records.c.user_id == bindparam("user")
)
_ADD_RESULT = insert(results)
_RIVALRY = select(rivals.c.opponent_id, rivals.c.computer, rivals.c.wins, rivals.c.losses, rivals.c.draws)


def records_of(db: Connection, guild: int | None, user: Person) -> dict[str, Record]:
    rows = run(db, _RECORDS, guild=guild_column(guild), user=person_column(user))
    return {ladder: Record(*values) for ladder, *values in rows}


def record(db: Connection, guild: int | None, ladder: str, user: Person) -> Record | None:
    return records_of(db, guild, user).get(ladder)


def _whose(guild: int | None, user: Person) -> dict[str, object]:
    return {"guild_id": guild_column(guild), "user_id": person_column(user)}


def save_record(db: Connection, guild: int | None, ladder: str, user: Person, new: Record) -> None:
    upsert(db, records, {**_whose(guild, user), "ladder": ladder, **asdict(new)})


def add_result(
    db: Connection, match: Match, user: Person, sequence: int, outcome: str, rating: int | None
) -> None:
    where = {**_whose(match.guild, user), "match_id": match.id, "ladder": match.ladder}
    what = {"sequence": sequence, "players": len(match.seats), "outcome": outcome, "rating": rating}
    run(db, _ADD_RESULT, **where, **what)


def add_meeting(
    db: Connection, guild: int | None, user: Person, opponent: Person | ComputerLevel, outcome: str | None
) -> None:
    """With no outcome, it notes only that they have met."""
    against: dict[str, object]
    if isinstance(opponent, ComputerLevel):
        against = {"opponent_id": 0, "computer": f"{opponent.ladder} {opponent.level}"}
    else:
        against = {"opponent_id": person_column(opponent), "computer": ""}
    counted = [_COLUMN[outcome]] if outcome else []
    first = {name: int(name in counted) for name in _COLUMN.values()}
    upsert(db, rivals, {**_whose(guild, user), **against, **first}, replacing=(), adding=counted)


def clear(db: Connection, guild: int | None) -> list[tuple[int, int]]:
    """Deletes a server's results and totals. Gives each match's sequence number and id, in order."""
    order = (
        select(results.c.sequence, results.c.match_id)
        .where(results.c.guild_id == guild_column(guild))
        .distinct()
    )
    history = [(sequence, match) for sequence, match in db.execute(order.order_by(results.c.sequence))]
    for table in (results, records, rivals):
        db.execute(delete(table).where(table.c.guild_id == guild_column(guild)))
    return history


def met_among(db: Connection, user: int, others: Collection[int]) -> set[int]:
    met = select(rivals.c.opponent_id).where(rivals.c.user_id == user, rivals.c.opponent_id.in_(others))
    return set(db.scalars(met))


def rivalries(db: Connection, guild: int | None, user: int) -> list[Rivalry]:
    """The most played first."""
    games = rivals.c.wins + rivals.c.losses + rivals.c.draws
    mine = _RIVALRY.where(rivals.c.user_id == user, rivals.c.guild_id == guild_column(guild), games > 0)
    return [
        Rivalry(ComputerLevel(*computer.split()) if computer else person_in(opponent), *counts)
        for opponent, computer, *counts in db.execute(mine.order_by(games.desc(), rivals.c.opponent_id))
    ]


def score_between(db: Connection, match: Match, seats: Sequence[Seat]) -> tuple[int, ...]:
    """Each seat's wins, then the draws, in all this server's games of this kind between just these people."""
    users = [seat.user for seat in seats if isinstance(seat.user, int)]
    if len(users) < len(seats):
        return ()
    theirs = select(results.c.match_id, results.c.user_id, results.c.outcome).where(
        results.c.user_id.in_(users),
        results.c.guild_id == guild_column(match.guild),
        results.c.ladder == match.ladder,
        results.c.players == len(users),
    )
    rows = db.execute(theirs).all()
    present = Counter(row.match_id for row in rows)
    shared = {match_id for match_id, count in present.items() if count == len(users)}
    wins = Counter(row.user_id for row in rows if row.match_id in shared and row.outcome == "win")
    return (*(wins[user] for user in users), len(shared) - wins.total())


def recent(
    db: Connection, guild: int | None, user: int, most: int, *, alone: bool = False
) -> list[tuple[int, str]]:
    """Match ids and outcomes, the newest first. With `alone`, only of games against computers."""
    mine = select(results.c.match_id, results.c.outcome).where(
        results.c.user_id == user, results.c.guild_id == guild_column(guild)
    )
    if alone:
        other = results.alias()
        mine = mine.where(~exists().where(other.c.match_id == results.c.match_id, other.c.user_id != user))
    return [(match, end) for match, end in db.execute(mine.order_by(results.c.sequence.desc()).limit(most))]


def rating_history(db: Connection, guild: int | None, ladder: str, user: int, most: int) -> list[int]:
    mine = select(results.c.rating).where(
        results.c.user_id == user,
        results.c.guild_id == guild_column(guild),
        results.c.ladder == ladder,
        results.c.rating.is_not(None),
    )
    return list(db.scalars(mine.order_by(results.c.sequence.desc()).limit(most)))[::-1]


def most_played(db: Connection, guild: int) -> str | None:
    games = func.sum(records.c.wins + records.c.losses + records.c.draws)
    ladders = select(records.c.ladder).where(records.c.guild_id == guild).group_by(records.c.ladder)
    ladder: str | None = db.scalar(ladders.order_by(games.desc(), records.c.ladder).limit(1))
    return ladder


def ranking(db: Connection, guild: int, ladder: str, provisional_games: int) -> list[LeaderboardRow]:
    """Established players by rating, then provisional ones, without those who keep off the list."""
    listed = (
        select(records.c.user_id, records.c.rating, records.c.rated_games)
        .outerjoin(players, players.c.user_id == records.c.user_id)
        .where(records.c.guild_id == guild, records.c.ladder == ladder, records.c.rated_games > 0)
        .where(records.c.user_id > 0, players.c.listed.is_not(False))
        .order_by(records.c.rated_games < provisional_games, records.c.mu.desc(), records.c.user_id)
    )
    return [LeaderboardRow(place, *row) for place, row in enumerate(db.execute(listed), start=1)]


def rated_matches(db: Connection, guild: int | None) -> list[int]:
    rated = select(results.c.match_id).where(
        results.c.guild_id == guild_column(guild), results.c.rating.is_not(None)
    )
    return list(db.scalars(rated.distinct()))
