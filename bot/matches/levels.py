"""Each player's level against `auto`, in each game. It is private, and moves only between games."""

from msgspec.structs import replace
from sqlalchemy import Connection

from bot.learning.rows import load_solo, save_solo
from bot.matches.game.parts import AUTO
from bot.matches.model import Ending, Match, Refit, Stored
from bot.people import preferences
from bot.store.transaction import Transaction
from rules.strength import ASKED_STEP, Fit

GAMES_KEPT = 200


class Level(Stored, frozen=True):
    fit: Fit = Fit()
    history: tuple[int, ...] = ()
    """Its strength after each of the latest games."""
    has_won: bool = False


def level_of(db: Connection, user: int, ladder: str) -> Level:
    return load_solo(db, user, f"level {ladder}", Level) or Level()


def _save(db: Connection, user: int, ladder: str, level: Level) -> None:
    save_solo(db, user, f"level {ladder}", level)


def seated(tx: Transaction, match: Match) -> Match:
    """A match that is starting, with any `auto` at its host's level."""
    if match.fitting is None or not any(seat.level == AUTO for seat in match.seats):
        return match
    fit = level_of(tx.db, match.host, match.ladder).fit if isinstance(match.host, int) else Fit()
    strength = min(fit.strength, match.fitting.strongest)
    seats = (replace(seat, strength=strength) if seat.level == AUTO else seat for seat in match.seats)
    return replace(match, seats=tuple(seats))


def _is_telling(match: Match) -> bool:
    """A clock that runs out, or a game that they never played from its start, says nothing of their skill."""
    result = match.result
    has_moved = any(seat.moved for seat in match.seats if seat.user == match.host)
    is_whole = match.is_solo and has_moved and not match.head_start
    return is_whole and result is not None and result.reason in (Ending.PLAYED_OUT, Ending.RESIGNED)


def settle(tx: Transaction, match: Match) -> Match:
    """Counts a match that has just ended, inside the transaction that ends it."""
    result, user = match.result, match.host
    if not (match.strength and match.fitting and result and isinstance(user, int) and _is_telling(match)):
        return match
    seats, top = len(match.seats), match.fitting.strongest
    level, won = level_of(tx.db, user, match.ladder), result.winner == match.seat_of(user)
    before = level.fit.moved(0, top)
    drew = result.winner is None and result.reason is Ending.PLAYED_OUT
    was_helped = won and (match.hinted or match.took_back)
    after = before if drew or was_helped else before.after(won, seats, top)
    history = (*level.history, after.strength)[-GAMES_KEPT:]
    _save(tx.db, user, match.ladder, Level(after, history, level.has_won or won))
    first_win = won and not (
        level.has_won or match.options.practice or preferences.player(tx.db, user).practice
    )
    return replace(match, result=replace(result, refit=Refit(before.strength, after.strength, first_win)))


def ask_for(tx: Transaction, user: int, played: Match, *, harder: bool) -> None:
    """Moves their level in that match's game."""
    if played.fitting is None:
        return
    level = level_of(tx.db, user, played.ladder)
    fit = level.fit.moved(ASKED_STEP if harder else -ASKED_STEP, played.fitting.strongest)
    _save(tx.db, user, played.ladder, replace(level, fit=fit, history=(*level.history[:-1], fit.strength)))
