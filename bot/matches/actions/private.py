"""What is special to a private game against the computer. It has no public board, no clock and no notices."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.errors import Damaged, Refusal
from bot.locales import _
from bot.matches import changes, levels, snapshot, turns
from bot.matches.actions import challenges, lobby
from bot.matches.actions.challenges import Challenge, Terms
from bot.matches.model import Ending, Match, Seat, Status
from bot.matches.play import Play
from bot.matches.snapshot import Snapshot
from bot.matches.timing import IDLE_LIMIT
from bot.people import channels, preferences
from bot.people.actor import Actor
from bot.store.transaction import Transaction


def start_from(
    tx: Transaction, actor: Actor, source_id: int, moves: Sequence[str], level: str | None
) -> Match:
    """The actor takes the seat that is to move after `moves`, and computers take the others."""
    source = changes.load(tx, source_id)
    computer = source.kind.computer
    # While a game is on, this would be advice from the computer, and would show secret cards.
    if source.status is not Status.FINISHED or source.play is None or computer is None:
        raise Refusal(_("You can try a position again once its game is over."), code="not-over")
    play = _playable(source.play.with_log(tuple(moves)))
    usual = next((seat.level for seat in source.seats if seat.level), computer.usual_level)
    level = computer.seated_as(level or usual, source.game_options)
    seats = [
        Seat(
            user=actor.user if index == play.state.to_move else None,
            level=None if index == play.state.to_move else level,
            emblem=seat.emblem,
            left_at=_left_at(play, index),
        )
        for index, seat in enumerate(source.seats)
    ]
    lobby.check_room(tx, actor.user, hosting=True)
    style = source.options.style if source.private else None
    options = Terms(first="seated", style=style, private=True).settled(tx, actor.venue.guild)
    wanted = Challenge(source.game, seats, options, source.game_options, private=True)
    match = challenges.draft(tx, wanted, actor.venue, actor.user)
    match = replace(match, status=Status.ACTIVE, play=play, version=1, head_start=len(moves))
    return changes.save(tx, None, turns.begin_turn(tx, levels.seated(tx, match)))


def _left_at(play: Play, seat: int) -> int | None:
    departure = play.game.departure(seat)
    return play.log.index(str(departure)) if departure and str(departure) in play.log else None


def _playable(play: Play) -> Play:
    try:
        if play.state.outcome is None:
            return play
    except Damaged:
        pass
    raise Refusal(_("There is no move to play from there. Pick an earlier position."), code="no-position")


def result_to_share(tx: Transaction, actor: Actor, match_id: int) -> Snapshot:
    match = changes.load(tx, match_id)
    if match.result is None or match.seat_of(actor.user) is None:
        raise Refusal(_("You can share a game of your own once it is over."), code="not-over")
    if not channels.allows(preferences.server(tx.db, actor.venue.guild), actor.venue):
        raise Refusal(
            _("This server keeps games out of this channel. Share it from `/games` in another one."),
            code="channel-not-allowed",
        )
    return snapshot.take(tx, match)


def close_if_abandoned(tx: Transaction, match: Match) -> float | None:
    """Keeps forgotten games from filling a player's allowance. Gives when to look again."""
    if match.turn is None:
        return None
    if (due := match.turn.acted + IDLE_LIMIT) > tx.now:
        return due
    changes.change(tx, match.id, lambda tx, match: turns.cancel(match, Ending.IDLE))
    return None
