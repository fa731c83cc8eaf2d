"""A match together with all else that its board and its clock depend on."""

from dataclasses import dataclass

from bot.matches.model import Match
from bot.matches.timing import Timetable, is_slow
from bot.people.preferences import Player
from bot.store import preferences, presence
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Snapshot:
    match: Match
    now: float
    movers: dict[int, Player]
    """The settings of the person, or the team's members, to move."""
    timetable: Timetable | None
    """None unless people are to move."""

    @property
    def practice(self) -> bool:
        """Whether products are kept off the board, in a practice match even while the computer thinks."""
        wanted = any(player.practice for player in self.movers.values())
        return self.match.mover is not None and (self.match.options.practice or wanted)


def take(tx: Transaction, match: Match) -> Snapshot:
    mover = match.mover
    if mover is None or mover.level or match.turn is None:
        return Snapshot(match, tx.now, {}, None)
    if mover.user is None:
        movers, player = preferences.many_players(tx.db, mover.people), Player()
    else:
        movers = {mover.user: preferences.player(tx.db, mover.user)}
        player = movers[mover.user] if is_slow(match) else Player()
    outages, silence = [], None
    if match.turn.started < tx.now:
        outages = presence.outages_since(tx.db, match.guild, match.turn.started)
        seen = presence.last_seen(tx.db, match.guild)
        silence = (seen, tx.now) if tx.now - seen > presence.SILENCE_SECONDS else None
    timetable = Timetable(match.clock_seconds, match.turn, player, (*outages, *player.away), silence)
    return Snapshot(match, tx.now, movers, timetable)
