"""The computer's turns. Each is a job, so a restart or a killed worker only means thinking again."""

from functools import partial

from msgspec.structs import replace

from bot.core import Core
from bot.matches import changes, snapshot, turns
from bot.matches.model import Match
from bot.matches.remarks import Remark
from bot.store.jobs import Job, Kind
from bot.store.schedule import Postponed
from bot.store.transaction import Transaction
from bot.workers import Busy

_BUSY_SECONDS = 2


def _play_if_unchanged(
    tx: Transaction, match: Match, version: int, move: object, remark: Remark | None
) -> Match:
    if match.version != version:
        return match
    played = turns.play(tx, match, move)
    if remark and not (played.result or played.remark):
        played = replace(played, remark=remark)
    # The board shows a whole turn at once, not its roll and its move apart.
    if played.state.turn != match.state.turn or played.result:
        tx.schedule(Kind.BOARD, match.id)
    return played


async def take_turn(core: Core, job: Job) -> None:
    match = (await core.read(snapshot.load, job.subject)).match
    while match.mover and (level := match.mover.level) and (computer := match.kind.computer):
        view = match.state.view(match.state.to_move)
        try:
            move, remark = await computer.decide(core.workers, view, level, core.rng.getrandbits(32))
        except Busy:
            raise Postponed(_BUSY_SECONDS) from None
        match = await core.write(
            changes.change,
            match.id,
            partial(_play_if_unchanged, version=match.version, move=move, remark=remark),
        )
    _think_ahead(core, match)


def _think_ahead(core: Core, match: Match) -> None:
    if (ponderer := turns.ponderer(match)) and (computer := match.kind.computer):
        view, level = ponderer
        computer.ponder(core.workers, match.id, view, level, core.rng.getrandbits(32))
    else:
        core.workers.ponder(match.id, ())
