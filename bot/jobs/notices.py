"""Tells people that it is their turn: by DM if they asked for that, and otherwise where they play."""

from collections import defaultdict
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot.core import Core
from bot.jobs.board_job import BoardJob
from bot.jobs.courier import Call, Courier, Due, Undeliverable
from bot.jobs.schedule import Postponed, TryLater
from bot.matches import changes, referee
from bot.matches.referee import Delivery
from bot.matches.snapshot import Snapshot
from bot.matches.timing import Notice, Tone, is_slow
from bot.store import preferences
from bot.store.transaction import Transaction

MOST_PINGED = 50
"""Keeps a team's notice within the length of a message."""


def _audience(latest: Snapshot) -> list[int]:
    """Who wants to be pinged. In a team, that leaves out those who have voted or are in their quiet hours."""
    match = latest.match
    wanted = [user for user, player in latest.movers.items() if player.notices != "off"]
    if not match.has_teams:
        return wanted
    asleep = {user for user in wanted if is_slow(match) and latest.movers[user].quiet_span(latest.now)}
    voted = match.ballot.votes if match.ballot else {}
    awake = [user for user in wanted if user not in asleep and user not in voted]
    return awake[: 1 if match.options.captains else MOST_PINGED]


def _note(tx: Transaction, due: Due, delivery: Delivery) -> None:
    for seen, notice in due:
        noted = partial(referee.note_notice, seen=seen.match, notice=notice, delivery=delivery)
        changes.change(tx, seen.match.id, noted)


def note_closed_dms(tx: Transaction, user: int) -> None:
    preferences.save_player(tx.db, user, replace(preferences.player(tx.db, user), dm_closed=True))


class Notifier:
    def __init__(self, core: Core, boards: BoardJob, courier: Courier) -> None:
        self._core, self._boards, self._courier = core, boards, courier

    async def notify(self, subject: int, due: Due, *, last_try: bool) -> None:
        first = due[0][0]
        users, player = _audience(first), first.movers.get(subject)
        if not users and not first.match.has_teams:
            await self._core.write(_note, due, Delivery(waived=True))
            return
        if player and player.takes_dms and (delivery := await self._by_dm(subject, due, last_try)):
            await self._core.write(_note, due, delivery)
            return
        # A public message speaks only of its own server.
        by_server: defaultdict[int | None, list[tuple[Snapshot, Notice]]] = defaultdict(list)
        for each in due:
            by_server[each[0].match.guild].append(each)
        trouble: Exception | None = None
        for together in by_server.values():
            try:
                await self._core.write(_note, together, await self._in_server(together, users))
            except (TryLater, Postponed) as error:
                if last_try and isinstance(error, TryLater):
                    await self._core.write(_note, together, Delivery())
                else:
                    trouble = error
        if trouble:
            raise trouble

    async def _by_dm(self, user: int, due: Due, last_try: bool) -> Delivery | None:
        try:
            channel = await self._courier.open_dm(user)
            await self._check_boards(due)
            return Delivery(
                sent=True, message=(channel, await self._courier.send_notice(channel, due, [user]))
            )
        except Undeliverable:
            await self._core.write(note_closed_dms, user)
        except TryLater:
            if not last_try:
                raise
        return None

    async def _in_server(self, due: Due, users: list[int]) -> Delivery:
        if len(due) == 1:
            return await self._as_board(*due[0], users)
        await self._check_boards(due)
        trouble: Exception | None = None
        for channel in dict.fromkeys(latest.match.channel for latest, _notice in due):
            try:
                message = await self._courier.send_notice(channel, due, users)
                return Delivery(sent=True, message=(channel, message))
            except Undeliverable:
                await self._look_into(channel, due)
            except (TryLater, Postponed) as error:
                trouble = error
        if trouble:
            raise trouble
        return Delivery()

    async def _look_into(self, refusing: int, due: Due) -> None:
        """The channel may be locked or gone. If its match then moves or ends, the notice is outdated."""
        for match in (latest.match for latest, _notice in due if latest.match.channel == refusing):
            await self._boards.refresh(match.id, to_make_sure=True)
            now = await self._core.read(changes.load, match.id)
            if (now.channel, now.status) != (match.channel, match.status):
                raise Postponed(0)

    async def _as_board(self, latest: Snapshot, notice: Notice, users: list[int]) -> Delivery:
        """The board itself comes down with the ping, which leaves no notice to clear away."""
        if await self._boards.show(latest.once_warned(), Call(notice, users)):
            return Delivery(sent=True)
        # An edit may still get through, to say on the board what stops the reminders.
        await self._boards.refresh(latest.match.id)
        return Delivery()

    async def _check_boards(self, due: Due) -> None:
        """A link needs a board. One that was shown minutes ago is there, but an older one may have gone."""
        for latest, notice in due:
            if notice.tone is not Tone.FIRST or latest.match.board is None:
                with suppress(TryLater, Postponed):
                    await self._boards.refresh(latest.match.id, to_make_sure=True)
