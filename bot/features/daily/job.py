"""The job that posts a server's puzzle each day, and keeps its list of solvers up to date.

It costs one post a day and at most one edit a minute, or a ten-minute wait if Discord rations edits. A post
that is refused or deleted is not sent again that day, and `/server` says so. Older posts stay as they are.
Solvers who keep off the leaderboard are not listed, but still keep the server's streak.
"""

import logging
import zlib
from functools import partial
from typing import Protocol

from bot.clock import HOUR
from bot.core import Core
from bot.errors import TryLater
from bot.features.daily import feeds
from bot.features.daily.model import Post, PostedPuzzle
from bot.matches.boards.failures import Obstacle, Undeliverable
from bot.matches.game import days
from bot.matches.game.registry import GAMES
from bot.store.jobs import Job, JobKind
from bot.store.schedule import Lane
from bot.workers import Busy

log = logging.getLogger(__name__)


class PuzzleCourier(Protocol):
    async def show_puzzle(self, post: Post, puzzle: PostedPuzzle) -> int:
        """Gives the message that shows it."""


def lanes(core: Core, courier: PuzzleCourier) -> list[Lane]:
    return [Lane(JobKind.DAILY_PUZZLE, partial(post_puzzle, core, courier), width=4)]


async def post_puzzle(core: Core, courier: PuzzleCourier, job: Job) -> float | None:
    post = await core.write(feeds.post_of_today, job.subject)
    if post is None:
        return None
    again = days.start_of(post.day + 1, post.feed.zone)
    if post.solvers:
        # One of them may leave the leaderboard or erase their data. Looking costs no request.
        again = min(again, core.clock() + HOUR)
    shown = zlib.crc32(repr((post.solvers, post.streak)).encode())
    if post.feed.refused or shown == post.feed.shown:
        return again
    game, daily = next((game, game.daily) for game in GAMES.values() if game.daily)
    message = None
    try:
        position = await days.position_on(core, daily, post.day, post.guild)
        message = await courier.show_puzzle(post, PostedPuzzle(game, daily.read(position)))
    except Busy as busy:
        raise TryLater from busy
    except Undeliverable as refusal:
        log.warning("The daily puzzle of server %d can't be shown: %s", post.guild, refusal)
        if refusal.obstacle is Obstacle.CHANNEL_GONE:
            await core.write(feeds.stop, post.guild)
            return None
    await core.write(feeds.note_delivery, post, message, shown)
    return again
