"""Which servers and channels the bot is in."""

from bot import limits
from bot.features.account import rows
from bot.matches.heartbeat import trusted_from
from bot.people import preferences
from bot.store.jobs import Job
from bot.store.transaction import Transaction


def erase_some_of_server(tx: Transaction, guild: int) -> float | None:
    """One batch, if the time has come. Gives when to go on."""
    removed = preferences.removed_at(tx.db, guild)
    if removed is None:
        return None
    if tx.now < removed + limits.REMOVED_SERVER_LIFE:
        return removed + limits.REMOVED_SERVER_LIFE
    return None if rows.forget_some_of_server(tx.db, guild, 1000) else tx.now


def _erase_server(tx: Transaction, job: Job) -> float | None:
    trusted = trusted_from(tx, job.subject)
    return trusted if trusted > tx.now else erase_some_of_server(tx, job.subject)
