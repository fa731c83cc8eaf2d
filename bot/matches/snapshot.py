"""A match together with all else that its board and its clock depend on."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, cast

from bot.errors import Damaged
from bot.matches import changes
from bot.matches.game.game import Game, OptionsT
from bot.matches.model import Match, OptionsT_co, Status
from bot.matches.timing import Timetable, is_slow
from bot.people import preferences
from bot.people.events import Event, event_of
from bot.people.person import users_among
from bot.people.preferences import Player
from bot.store import presence
from bot.store.transaction import Transaction
from rules.game import MoveT, StateT, StateT_co


@dataclass(frozen=True, slots=True)
class Snapshot(Generic[StateT_co, OptionsT_co]):
    match: Match[StateT_co, OptionsT_co]
    now: float
    movers: dict[int, Player]
    """The settings of the person, or the team's members, to move."""
    timetable: Timetable | None
    """None unless people are to move."""
    learner_waits: bool = False
    """Someone who is not to move has chosen quiz mode for themselves."""
    event: Event | None = None

    def of(self, game: Game[StateT, MoveT, OptionsT]) -> "Snapshot[StateT, OptionsT]":
        self.match.of(game)
        return cast("Snapshot[StateT, OptionsT]", self)

    @property
    def practice(self) -> bool:
        """Whether products are kept off the board. One turn's would answer the next one's questions."""
        wanted = (
            self.match.options.practice
            or self.learner_waits
            or any(player.practice for player in self.movers.values())
        )
        return wanted and self.match.status is Status.ACTIVE and self.match.kind.practice is not None

    @property
    def is_paused(self) -> bool:
        """Whether the player to move is away."""
        return self.timetable is not None and self.timetable.player.away_until(self.now) is not None

    @property
    def out_of_earshot(self) -> tuple[int, ...]:
        """Those to move who want reminders, which could only come by a DM that they don't get."""
        closed = (
            user for user, player in self.movers.items() if player.dm_closed and player.notices != "off"
        )
        return tuple(closed) if self.match.visit else ()

    @property
    def appearance(self) -> Hashable:
        """Equal for two snapshots of a match only if their boards look alike."""
        deadline = int(self.timetable.deadline) if self.timetable and self.timetable.clock else None
        return self.match.revision, deadline, self.practice, self.is_paused, self.out_of_earshot


def require_sound(tx: Transaction, match: Match) -> None:
    """Works the position out here, so that the event loop never has to."""
    if match.is_damaged and match.status is Status.ACTIVE:
        tx.damaged.add(match.id)
        raise Damaged


def take(tx: Transaction, match: Match) -> Snapshot:
    require_sound(tx, match)
    mover, event = match.mover, event_of(tx, match.tournament)
    if mover is None or mover.level or match.turn is None:
        return Snapshot(match, tx.now, {}, None, _learner_waits(tx, match), event)
    if isinstance(mover.user, int):
        movers = {mover.user: preferences.player(tx.db, mover.user)}
        player = movers[mover.user] if is_slow(match) else Player()
    else:
        movers, player = preferences.many_players(tx.db, users_among(mover.people)), Player()
    return Snapshot(match, tx.now, movers, timetable_for(tx, match, player), _learner_waits(tx, match), event)


def _learner_waits(tx: Transaction, match: Match) -> bool:
    if match.status is not Status.ACTIVE or match.options.practice or match.kind.practice is None:
        return False
    others = (match.seats[seat] for seat in match.playing if seat != match.state.to_move)
    waiting = users_among(person for seat in others for person in seat.people)
    if match.has_teams:
        return any(player.practice for player in preferences.many_players(tx.db, waiting).values())
    return any(preferences.player(tx.db, user).practice for user in waiting)


def timetable_for(tx: Transaction, match: Match, player: Player) -> Timetable:
    assert match.turn is not None
    outages, silence = [], None
    if match.turn.started < tx.now:
        outages = presence.outages_since(tx.db, match.guild, match.turn.started)
        seen = presence.last_seen(tx.db, match.guild)
        silence = (seen, tx.now) if tx.now - seen > presence.SILENCE_SECONDS else None
    awaits_thread = match.has_no_board and is_slow(match) and not player.takes_dms
    return Timetable(match.clock_seconds, match.turn, player, tuple(outages), silence, awaits_thread)


def take_all(tx: Transaction, matches: Iterable[Match]) -> list[Snapshot]:
    """Leaves out any that is damaged, so that it holds up none of the others."""
    snapshots = []
    for match in matches:
        try:
            snapshots.append(take(tx, match))
        except Damaged:
            continue
    return snapshots


def load(tx: Transaction, match_id: int) -> Snapshot:
    return take(tx, changes.load(tx, match_id))
