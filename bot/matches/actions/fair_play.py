"""Keeps the coach out of unfinished games between people, even when their position is copied elsewhere.

Positions are compared by whatever moves they were reached, and in Line of Four and Six one move on as well.
A review holds back only its opinions on those positions. A team's role counts only in that role's server.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.errors import Refusal
from bot.locales import _
from bot.matches.actions.finding import open_by_role
from bot.matches.game.game import Game
from bot.matches.game.registry import GAMES
from bot.matches.model import Match, Status
from bot.matches.rows import matches
from bot.people.actor import Actor
from bot.store.transaction import Transaction
from rules.game import Position

_TURNS_BEYOND_CHANCE = 4
"""Many games begin alike, so an earlier position does not make one a copy of another."""


@dataclass(frozen=True, slots=True)
class LiveGames:
    """Where someone's unfinished games of one kind, against people, stand now."""

    game: Game
    positions: Sequence[Position]

    def covers(self, state: Position) -> bool:
        """Whether an opinion about this position would help in one of them."""
        coach = self.game.coach
        return coach is not None and any(coach.helps_with(live, state) for live in self.positions)

    def require_clear_of(self, states: Iterable[Position]) -> None:
        if any(map(self.covers, states)):
            raise Refusal(
                _(
                    "That position is also in one of your unfinished games against a person, so I can't "
                    "help with it. Ask again once that game has moved on."
                ),
                code="live-position",
            )


def live_games(tx: Transaction, actor: Actor, game: str) -> LiveGames:
    theirs = matches.open_for(tx.db, actor.user) + open_by_role(tx, actor)
    contested = (each for each in theirs if each.game == game and each.status is Status.ACTIVE)
    return LiveGames(GAMES[game], [each.state for each in contested if not (each.is_solo or each.is_damaged)])


def require_no_copy(tx: Transaction, actor: Actor, solo: Match) -> None:
    """The computer's reply to a position from a game against a person would be as good as a hint."""
    coach, state, mover = solo.kind.coach, solo.state, solo.mover
    if coach is None or mover is None or not mover.level or state.turn < _TURNS_BEYOND_CHANCE:
        return
    for live in live_games(tx, actor, solo.game).positions:
        # Only the very same position helps both ways, so at most one of their moves is refused.
        if coach.helps_with(live, state) and coach.helps_with(state, live):
            raise Refusal(
                _(
                    "That would copy one of your unfinished games against a person, and my reply would help "
                    "you there. Play another move, or wait until that game has moved on."
                ),
                code="live-position",
            )
