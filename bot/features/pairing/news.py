"""That a game was found, or that a request has ended."""

from enum import StrEnum

from bot.features.pairing import rows
from bot.features.pairing.model import Pool
from bot.matches.match_news import MatchNews
from bot.people.actor import Venue
from bot.people.news import News, Subject
from bot.store.transaction import Transaction


class Paired(MatchNews, frozen=True, tag="paired"):
    pass


class Cause(StrEnum):
    """Why a request ended. The values are stored."""

    TIME = "time"
    LAPSED = "lapsed"
    CHANNEL = "channel"


class DroppedOut(News, frozen=True, tag="dropped-out"):
    """It is about a server."""

    ladder: str
    clock: str
    cause: Cause
    channel: int
    """Where to tell them."""

    @property
    def pool(self) -> Pool:
        return Pool(self.ladder, self.clock)

    @property
    def topic(self) -> str:
        return f"request for {self.ladder} {self.clock}"

    def recall(self, tx: Transaction, user: int) -> Subject | None:
        if any(each.pool == self.pool for each in rows.of_user(tx.db, user, self.about)):
            return None
        return Subject(None, Venue(self.about, self.channel), slow=not self.pool.is_quick)
