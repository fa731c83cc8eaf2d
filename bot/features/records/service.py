"""What `/stats` and `/leaderboard` ask for."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core import Core
from bot.errors import Refusal
from bot.locales import _
from bot.matches import levels
from bot.matches.game.registry import LADDERS
from bot.matches.model import Match
from bot.matches.ratings import PROVISIONAL_GAMES
from bot.matches.rows import matches, results
from bot.matches.rows.results import ComputerLevel, LeaderboardRow, Record, Rivalry
from bot.people import preferences
from bot.people.actor import Actor
from bot.people.person import mention
from bot.store.transaction import Transaction

RECENT_GAMES = 5
CHARTED_GAMES = 200


@dataclass(frozen=True, slots=True)
class Stats:
    records: dict[str, Record]
    rivalries: list[Rivalry]
    recent: list[tuple[Match, str]]
    """With the player's outcome, the newest first."""
    ratings_on: bool
    charted: str | None
    """The ladder whose ratings are in `history`."""
    history: list[int]
    levels: dict[str, Sequence[int]]
    """By ladder, their level against `auto` after each game. Nobody else is given these."""


@dataclass(frozen=True, slots=True)
class Leaderboard:
    ladder: str
    standings: list[LeaderboardRow]


def _against_computers(rivalries: list[Rivalry]) -> list[Rivalry]:
    return [each for each in rivalries if isinstance(each.opponent, ComputerLevel)]


def _together(rivalries: list[Rivalry], more: list[Rivalry]) -> list[Rivalry]:
    totals = {each.opponent: each for each in rivalries}
    for new in more:
        old = totals.get(new.opponent, Rivalry(new.opponent, 0, 0, 0))
        totals[new.opponent] = Rivalry(
            new.opponent, old.wins + new.wins, old.losses + new.losses, old.draws + new.draws
        )
    return list(totals.values())


def gather(tx: Transaction, guild: int | None, user: int, asker: int, ladder: str | None) -> Stats:
    if user != asker and not preferences.player(tx.db, user).listed:
        raise Refusal(
            _("{player} keeps their results private. See your own with `/stats`.", player=mention(user)),
            code="private-results",
        )
    records = results.records_of(tx.db, guild, user)
    latest = results.recent(tx.db, guild, user, RECENT_GAMES)
    rivalries = results.rivalries(tx.db, guild, user)
    if guild is not None and user == asker:
        # Private games belong to no server, and go wherever their player does.
        latest += results.recent(tx.db, None, user, RECENT_GAMES, alone=True)
        rivalries = _together(rivalries, _against_computers(results.rivalries(tx.db, None, user)))
    played = matches.load_many(tx.db, [match for match, _outcome in latest])
    ratings_on = preferences.server(tx.db, guild).ratings
    rated = [name for name, record in records.items() if record.rated_games and ratings_on]
    charted = (
        ladder if ladder in rated else max(rated, key=lambda name: records[name].rated_games, default=None)
    )
    if guild is None and user != asker:
        # Whom someone plays in their DMs is their own affair.
        rivalries = _against_computers(rivalries)
        played = {key: match for key, match in played.items() if match.is_solo or asker in match.people}
    recent = [(played[match], outcome) for match, outcome in latest if match in played]
    recent.sort(key=lambda game: game[0].updated, reverse=True)
    fitted = {name: levels.level_of(tx.db, user, name).history for name in LADDERS if user == asker}
    return Stats(
        records,
        rivalries,
        recent[:RECENT_GAMES],
        ratings_on,
        charted,
        results.rating_history(tx.db, guild, charted, user, CHARTED_GAMES) if charted else [],
        {name: history for name, history in fitted.items() if history},
    )


def leaderboard(tx: Transaction, guild: int, ladder: str | None) -> Leaderboard:
    """By default, of the game that is most played here."""
    if not preferences.server(tx.db, guild).ratings:
        raise Refusal(
            _("This server has turned ratings off. Your own record is still in `/stats`."), code="ratings-off"
        )
    ladder = ladder or results.most_played(tx.db, guild) or next(iter(LADDERS))
    return Leaderboard(ladder, results.ranking(tx.db, guild, ladder, PROVISIONAL_GAMES))


class RecordService:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def stats(self, actor: Actor, user: int, ladder: str | None) -> Stats:
        return await self._core.scan(gather, actor.venue.guild, user, actor.user, ladder)

    async def leaderboard(self, actor: Actor, ladder: str | None) -> Leaderboard:
        guild = actor.venue.require_server(
            _("A leaderboard shows only in a server, not in a DM. Try it in a channel there.")
        )
        return await self._core.scan(leaderboard, guild, ladder)
