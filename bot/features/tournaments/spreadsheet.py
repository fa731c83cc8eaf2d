"""All of a tournament's results as a CSV file, with a row for each game."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bot.features.tournaments import draw, entries, rows
from bot.features.tournaments.model import KNOCKOUT, Tournament
from bot.locales import N_, _
from bot.people import names
from bot.people.actor import Actor
from bot.people.downloads import File
from bot.people.person import FORMER_PLAYER, Person, users_among
from bot.people.sheets import Cell, csv_file
from bot.store.transaction import Transaction

_HOW = {
    None: N_("not finished"),
    "played": N_("played out"),
    "draw": N_("played out"),
    "time": N_("out of time"),
    "no-show": N_("out of time"),
    "withdrawal": N_("withdrawal"),
    "walkover": N_("withdrawal"),
    "left": N_("withdrawal"),
    "lot": N_("by lot"),
}


@dataclass(frozen=True, slots=True)
class Results:
    event_id: int
    tables: list[Tournament]
    names: Mapping[int, str]

    def name(self, person: Person) -> str:
        return self.names.get(person, str(person)) if isinstance(person, int) else _(FORMER_PLAYER)


def read(tx: Transaction, tournament_id: int, actor: Actor) -> Results:
    event = entries.load(tx, tournament_id)
    entries.check_hosts_or_manages(event, actor)
    tables = rows.divisions(tx.db, event) if event.seasons else [event]
    players = {user for table in tables for user in users_among(table.entrants)}
    return Results(event.id, tables, names.load(tx.db, event.guild, players))


def _rows(results: Results, table: Tournament) -> Iterator[list[Cell]]:
    taken, division = draw.scores(table), table.division
    places = {} if table.format == KNOCKOUT else {each.user: each.place for each in draw.standings(table)}
    for game in table.games:
        first, second = game.players
        yield [
            *((division.season, division.level) if division else (None, None)),
            game.round,
            *map(results.name, game.players),
            *((taken[first][second], taken[second][first]) if game.settled else (None, None)),
            _(_HOW[game.settled]),
            *map(places.get, game.players),
        ]


def write(results: Results, locale: str) -> File:
    players, points = (
        (_("Player {number}", number=n) for n in (1, 2)),
        (_("Points {number}", number=n) for n in (1, 2)),
    )
    places = (_("Place {number}", number=n) for n in (1, 2))
    headings = [_("Season"), _("Division"), _("Round"), *players, *points, _("Ending"), *places]
    rows = (row for table in results.tables for row in _rows(results, table))
    return File(f"results-{results.event_id}.csv", csv_file([headings, *rows], locale))
