"""What a tournament's players and its host are told."""

from collections.abc import Iterable
from typing import ClassVar

from bot.features.tournaments import rows
from bot.features.tournaments.model import Tournament
from bot.matches.model import Status
from bot.matches.timing import is_slow_clock
from bot.people import news
from bot.people.news import News, Subject
from bot.people.person import Person, users_among
from bot.store.transaction import Transaction


class TournamentNews(News, frozen=True):
    shared: ClassVar[bool] = True

    def holds(self, tournament: Tournament, user: int) -> bool:
        return tournament.status is not Status.FINISHED

    def recall(self, tx: Transaction, user: int) -> Subject | None:
        tournament = rows.load_with_message(tx.db, self.about)
        return self.subject(tournament) if tournament and self.holds(tournament, user) else None

    def subject(self, tournament: Tournament) -> Subject:
        # A sign-up expires after days, whatever its clock.
        slow = is_slow_clock(tournament.options) or not tournament.pairings
        return Subject(tournament, tournament.venue, slow, self.shared)


class TournamentEnded(TournamentNews, frozen=True, tag="tournament-ended"):
    """It was won, or called off."""

    def holds(self, tournament: Tournament, user: int) -> bool:
        return True


class GamesBegan(TournamentNews, frozen=True, tag="games-began"):
    """A round robin's or a season's, all at once."""


class SignUpEnding(TournamentNews, frozen=True, tag="sign-up-ending"):
    shared = False

    def holds(self, tournament: Tournament, user: int) -> bool:
        return tournament.status is Status.WAITING


class TimedOut(TournamentNews, frozen=True, tag="timed-out"):
    """Twice, so they are withdrawn."""

    shared = False

    def holds(self, tournament: Tournament, user: int) -> bool:
        return True


class LeftOut(TournamentNews, frozen=True, tag="left-out"):
    """Of a league, after a season without a move."""

    def holds(self, tournament: Tournament, user: int) -> bool:
        return super().holds(tournament, user) and user not in tournament.entrants


class LeaguePaused(TournamentNews, frozen=True, tag="league-paused"):
    def holds(self, tournament: Tournament, user: int) -> bool:
        return super().holds(tournament, user) and bool(tournament.seasons and tournament.seasons.paused)


def tell(
    tx: Transaction, kind: type[TournamentNews], tournament: Tournament, readers: Iterable[Person]
) -> None:
    news.post(tx, kind(tournament.id), users_among(readers), tournament.guild)
