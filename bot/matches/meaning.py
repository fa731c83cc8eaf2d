"""Which match a typed command means: the board that its player was just using. In doubt they are asked.

What each was last shown is kept in memory, which costs a move nothing. Only a desk is also stored, since
after a restart nothing else would tell that they may be looking at a game from another channel.
"""

from contextlib import suppress
from dataclasses import dataclass

from cachetools import LRUCache
from sqlalchemy import bindparam, delete, select

from bot.clock import DAY, MINUTE
from bot.core import Core
from bot.errors import NoMatch, Unavailable
from bot.locales import _
from bot.matches.actions.finding import open_by_role
from bot.matches.game.game import Game
from bot.matches.game.registry import GAMES
from bot.matches.model import Match, Status
from bot.matches.rows import matches
from bot.people.actor import Actor
from bot.store.sql import run, upsert
from bot.store.tables import desks
from bot.store.transaction import Transaction

JUST_NOW = 5 * MINUTE
DESK_LIFE = DAY
"""For so long a private message may well be on their screen still."""
_KEPT = 20_000

_DESK = select(desks.c.match_id, desks.c.shown).where(
    desks.c.user_id == bindparam("user"),
    desks.c.channel_id == bindparam("channel"),
    desks.c.game == bindparam("game"),
)


@dataclass(frozen=True, slots=True)
class _Shown:
    match: int
    when: float
    at_desk: bool
    is_certain: bool = True
    """False after a restart, when they may have used another board since."""


@dataclass(frozen=True, slots=True)
class Meaning:
    meant: Match | None
    """None if they must be asked."""
    in_play: list[Match]
    """All that they could mean, their turn first."""
    invitations: list[Match]


class Meanings:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._shown = LRUCache[tuple[int, int, str], _Shown](_KEPT)

    def note_board(self, user: int, channel: int, match: Match) -> None:
        if user in match.people:
            self._shown[user, channel, match.game] = _Shown(match.id, self._core.clock(), at_desk=False)

    async def note_desk(self, user: int, channel: int, match: Match) -> None:
        key, now = (user, channel, match.game), self._core.clock()
        earlier, self._shown[key] = self._shown.get(key), _Shown(match.id, now, at_desk=True)
        if not (earlier and earlier.at_desk and earlier.match == match.id and now - earlier.when < JUST_NOW):
            with suppress(Unavailable):
                await self._core.write(_save_desk, user, channel, match)

    async def of_command(self, actor: Actor, game: str, *, or_finished: bool = False) -> Meaning:
        """Raises `NoMatch` if there is nothing that it could mean."""
        shown = self._shown.get((actor.user, actor.venue.channel, game))
        return await self._core.read(_meaning, actor, GAMES[game], shown, or_finished)


def _save_desk(tx: Transaction, user: int, channel: int, match: Match) -> None:
    tx.db.execute(delete(desks).where(desks.c.user_id == user, desks.c.shown < tx.now - DESK_LIFE))
    key = {"user_id": user, "channel_id": channel, "game": match.game}
    upsert(tx.db, desks, {**key, "match_id": match.id, "shown": tx.now})


def _meaning(tx: Transaction, actor: Actor, game: Game, shown: _Shown | None, or_finished: bool) -> Meaning:
    user, channel = actor.user, actor.venue.channel
    if shown is None:
        stored = run(tx.db, _DESK, user=user, channel=channel, game=game.key)
        shown = next((_Shown(match, when, at_desk=True, is_certain=False) for match, when in stored), None)
    here = _open_here(tx, actor, game)
    invitations = [match for match in here if match.status is Status.WAITING]
    active = [match for match in here if match.status is Status.ACTIVE]
    in_play = [match for match in active if not match.private]
    used = _still_in_sight(tx, shown, here)
    if used and used.status_for(user) is Status.ACTIVE and used not in in_play:
        in_play.append(used)
    # Of private games that are out of sight, the last played is the only one that they would think of.
    in_play = in_play or sorted(active, key=lambda match: match.updated)[-1:]
    in_play.sort(key=lambda match: not _is_their_turn(match, actor))

    just_used = shown is not None and shown.is_certain and tx.now - shown.when <= JUST_NOW
    if shown and used and just_used and (used in in_play or (used.result and (in_play or or_finished))):
        return Meaning(_unless_in_doubt(used, shown.when, in_play, actor, or_finished), in_play, invitations)
    if in_play:
        return Meaning(in_play[0] if len(in_play) == 1 else None, in_play, invitations)
    if invitations:
        return Meaning(used if used in invitations else invitations[-1], [], invitations)
    latest = matches.last_finished_here(tx.db, user, channel, game.key) if or_finished else None
    if finished := latest and matches.load(tx.db, latest):
        return Meaning(finished, [], [])
    raise _none_here(tx, user, game)


def _open_here(tx: Transaction, actor: Actor, game: Game) -> list[Match]:
    channel = actor.venue.channel
    ids = [
        match_id
        for status in (Status.ACTIVE, Status.WAITING)
        for match_id in matches.ids_here(tx.db, actor.user, channel, game.key, status)
    ]
    seated = [match for match_id in sorted(ids) if (match := matches.load(tx.db, match_id))]
    by_role = (each for each in open_by_role(tx, actor) if (each.game, each.channel) == (game.key, channel))
    return [*seated, *(each for each in by_role if each.id not in ids)]


def _still_in_sight(tx: Transaction, shown: _Shown | None, here: list[Match]) -> Match | None:
    if shown is None or tx.now - shown.when > (DESK_LIFE if shown.at_desk else JUST_NOW):
        return None
    if known := next((match for match in here if match.id == shown.match), None):
        return known
    match = matches.load(tx.db, shown.match)
    # A public board that is neither here nor over has moved to its thread.
    return match if match and (shown.at_desk or match.result) else None


def _is_their_turn(match: Match, actor: Actor) -> bool:
    mover = match.mover
    return bool(mover and (actor.user in mover.people or (mover.team and mover.team.role in actor.roles)))


def _unless_in_doubt(
    used: Match, when: float, in_play: list[Match], actor: Actor, or_finished: bool
) -> Match | None:
    """Another game that wants them raises a doubt, if its turn is newer or this one's is not theirs."""
    if used.result:
        return used if or_finished else None
    others = [match for match in in_play if match.id != used.id and _is_their_turn(match, actor)]
    in_doubt = any(match.updated > when or not _is_their_turn(used, actor) for match in others)
    return None if in_doubt else used


def _none_here(tx: Transaction, user: int, game: Game) -> NoMatch:
    sentences = [_("You have no {title} match in this channel.", title=game.title)]
    if elsewhere := [
        each for each in matches.open_for(tx.db, user) if each.game == game.key and not each.private
    ]:
        sentences.append(
            _("You have one in {channel}, so play it there.", channel=f"<#{elsewhere[-1].channel}>")
        )
    if game.computer:
        sentences.append(_("Start one with `/{game} challenge` or `/{game} computer`.", game=game.key))
    else:
        sentences.append(_("Start one with `/{game} challenge`.", game=game.key))
    return NoMatch(" ".join(sentences))
