"""What is read for a screen: a tournament's message, a table, and champions."""

from dataclasses import dataclass

from bot.features.tournaments import draw, entries, rows
from bot.features.tournaments.model import KNOCKOUT, Bracket, Tournament
from bot.matches.rows import matches
from bot.people.events import Event
from bot.people.person import Person
from bot.store.transaction import Transaction

GAMES_LISTED = 8
CHAMPIONS_LISTED = 10


@dataclass(frozen=True, slots=True)
class Title:
    tournament: Tournament
    champions: list[Person]


def event(tx: Transaction, tournament_id: int) -> Event | None:
    tournament = rows.load_with_message(tx.db, tournament_id)
    return tournament.event if tournament else None


def _threads(tx: Transaction, match_ids: list[int]) -> dict[int, int]:
    return {each.id: each.channel for each in matches.load_many(tx.db, match_ids).values() if each.parent}


def bracket(tx: Transaction, tournament: Tournament) -> Bracket:
    if tournament.seasons:
        latest = rows.divisions(tx.db, tournament, tournament.seasons.number)
        return Bracket(tournament, table=next(iter(latest), None))
    return Bracket(
        tournament, _threads(tx, list(tournament.in_play)) if tournament.format == KNOCKOUT else {}
    )


def details(tx: Transaction, tournament_id: int, user: int, season: int, level: int) -> Bracket:
    """In a league, 0 stands for the latest season, and for the reader's own division or else the highest."""
    tournament = entries.load(tx, tournament_id)
    table = None
    if tournament.seasons:
        tables = rows.divisions(tx.db, tournament, season or tournament.seasons.number)
        wanted = tables[level - 1 : level] if level else [each for each in tables if user in each.entrants]
        table = next(iter(wanted or tables), None)
    games = (table or tournament).in_play
    theirs_first = sorted(games, key=lambda match: user not in games[match].players)
    listed = theirs_first if tournament.format == KNOCKOUT else theirs_first[:GAMES_LISTED]
    threads = _threads(tx, listed)
    return Bracket(tournament, {match: threads[match] for match in listed if match in threads}, table)


def entered(tx: Transaction, user: int) -> list[Tournament]:
    """The events that they are still in, the newest first."""
    theirs = {each.id: each for each in rows.unfinished_of(tx.db, user)}
    events = sorted({each.event_id for each in theirs.values() if each.is_playing(user)}, reverse=True)
    return [theirs.get(event_id) or entries.load(tx, event_id) for event_id in events]


def unfinished(tx: Transaction, guild: int) -> list[Tournament]:
    """The newest first."""
    return [each for each in reversed(rows.unfinished_in(tx.db, guild)) if each.division is None]


def _title(tx: Transaction, tournament: Tournament) -> Title:
    return Title(rows.with_message(tx.db, tournament), draw.champions(tournament))


def champions(tx: Transaction, guild: int, channel: int | None) -> list[Title]:
    """The newest first."""
    titles = (_title(tx, each) for each in rows.latest_played_out(tx.db, guild, channel, CHAMPIONS_LISTED))
    return [title for title in titles if title.champions]


def titles_of(tx: Transaction, guild: int, user: int) -> list[Title]:
    """The newest first."""
    return [
        _title(tx, each) for each in rows.played_out_by(tx.db, guild, user) if user in draw.champions(each)
    ]
