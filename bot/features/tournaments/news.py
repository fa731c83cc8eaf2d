"""The news of a tournament as a whole. That of each round is about the reader's own match."""

from bot.features.tournaments import rows
from bot.features.tournaments.model import Tournament
from bot.matches.timing import is_slow_clock
from bot.people.actor import Venue
from bot.people.news import Fact, Subject
from bot.store.transaction import Transaction


class TournamentEnded(Fact, frozen=True, tag="tournament-ended"):
    """It was won, or called off."""

    def recall(self, tx: Transaction, user: int) -> Subject | None:
        tournament = rows.load(tx.db, self.about)
        return subject_of(tournament) if tournament else None


def subject_of(tournament: Tournament) -> Subject:
    # A sign-up expires after days, whatever its clock.
    slow = is_slow_clock(tournament.options) or not tournament.pairings
    venue = Venue(tournament.guild, tournament.channel, language=tournament.language)
    return Subject(tournament, venue, slow, shared=True)
