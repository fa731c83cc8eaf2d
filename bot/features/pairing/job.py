"""Looking for one request's games, and the job that gives each request in a server its turn.

A look reads a fixed number of rows, asks Discord about a few members, and writes one game at a time. So it
takes no longer among thousands than among a few.
"""

from collections.abc import Collection
from functools import partial
from typing import Protocol

from bot.core import Core
from bot.features.pairing import matching, requests, rows
from bot.features.pairing.model import Request
from bot.features.pairing.news import Cause
from bot.matches.boards.failures import Undeliverable
from bot.matches.model import Match
from bot.people import preferences
from bot.store.jobs import Job, JobKind
from bot.store.schedule import Lane
from bot.store.transaction import Transaction

MEMBERS_ASKED_ABOUT = 8
_SECONDS_A_LOOK = 0.05
"""So that a backlog leaves the processor and Discord's limit to those who are playing."""
_SECONDS_A_GAME = 3
"""The job rests so long for each game, whose messages take up most of a channel's limit meanwhile."""


class Usher(Protocol):
    async def channels_open_to(self, guild: int, user: int, channels: Collection[int]) -> set[int] | None:
        """Those of them that the member can see and the bot can post in. None if they have left the server.

        It asks Discord, and may raise `Undeliverable`, `TryLater` or `Postponed`.
        """


def lanes(core: Core, usher: Usher) -> list[Lane]:
    return [Lane(JobKind.PAIRING, partial(_take_turn, core, usher), width=4, gives_way=True)]


async def _take_turn(core: Core, usher: Usher, job: Job) -> float | None:
    guild = job.subject
    request, is_served = await core.read(_next_in, guild)
    if request is None:
        return None
    if not is_served:
        return core.clock() + requests.LOOK_AGAIN
    if request.due > core.clock():
        return request.due
    try:
        started = await find_games(core, usher, request)
    except Undeliverable:
        core.scheduler.ask(JobKind.SERVER, guild)
        return core.clock() + requests.LOOK_AGAIN
    return core.clock() + (_SECONDS_A_GAME * len(started) or _SECONDS_A_LOOK)


def _next_in(tx: Transaction, guild: int) -> tuple[Request | None, bool]:
    return rows.due_first(tx.db, guild), preferences.removed_at(tx.db, guild) is None


async def find_games(core: Core, usher: Usher, request: Request) -> list[Match]:
    now = await core.write(requests.review, request)
    started = await _pair(core, usher, now.request, now.wanted) if now and now.wanted else []
    await core.write(requests.rest, request)
    return started


async def _pair(core: Core, usher: Usher, mine: Request, wanted: int) -> list[Match]:
    if not (others := await core.scan(matching.shortlist, mine)):
        return []
    i_see = await _open_to(core, usher, mine, {each.channel_id for each in others})
    started = list[Match]()
    # Whoever asked in a channel that is closed to me is less likely to share one.
    for theirs in sorted(others, key=lambda each: each.channel_id not in i_see)[:MEMBERS_ASKED_ABOUT]:
        if len(started) == wanted or not i_see:
            break
        shared = i_see & await _open_to(core, usher, theirs, {mine.channel_id})
        venue = next((each.venue for each in (theirs, mine) if each.channel_id in shared), None)
        if venue and (match := await core.write(matching.start, mine, theirs, venue)):
            started.append(match)
    return started


async def _open_to(core: Core, usher: Usher, request: Request, others: set[int]) -> set[int]:
    """Of its own channel and these others. If its own is closed to them, the request is over."""
    found = await usher.channels_open_to(request.guild_id, request.user_id, {request.channel_id, *others})
    if found and request.channel_id in found:
        return found
    await core.write(requests.drop, request, None if found is None else Cause.CHANNEL)
    return set()
