"""Sends what no turn notice can carry: the daily digest, and news that a whole group reads."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.core import Core
from bot.errors import TryLater
from bot.matches.boards.failures import Undeliverable
from bot.notices import digest, untold
from bot.notices.courier import Courier, Letter, LetterCourier
from bot.notices.untold import Story, Untold
from bot.people import preferences
from bot.store.jobs import Job, JobKind
from bot.store.schedule import MOST_ATTEMPTS
from bot.store.transaction import Transaction

MOST_PINGED = 50
"""Keeps a message for a group within its length."""


def note_closed_dms(tx: Transaction, user: int) -> None:
    """Their job looks again, since what was kept for a DM now goes to the channel."""
    preferences.save_player(tx.db, user, replace(preferences.player(tx.db, user), dm_closed=True))
    tx.schedule(JobKind.CLOCK, user)


async def send_digest(core: Core, courier: Courier, user: int, *, last_try: bool) -> None:
    today, told = await core.scan(digest.gather, user), 0
    try:
        if today.sections or today.news:
            told = await courier.send_digest(await courier.open_dm(user), today)
    except Undeliverable:
        await core.write(note_closed_dms, user)
    except TryLater:
        if not last_try:
            raise
        await core.write(digest.retry_later, today)
    else:
        await core.write(digest.note_sent, today, told)


async def announce(core: Core, courier: LetterCourier, story: Story, readers: Sequence[Untold]) -> None:
    """One message in the story's channel, which pings these readers."""
    venue = story.subject.venue
    letter = Letter([each.row.user for each in readers], venue.guild, stories=[story])
    with suppress(Undeliverable):
        await courier.send_letter(venue.channel, letter)
    await core.write(untold.told, readers)


async def tell_group(core: Core, courier: Courier, job: Job) -> None:
    """Each reader's own job asks for this one when their time has come."""
    by_body: defaultdict[str, list[Untold]] = defaultdict(list)
    for each in await core.read(untold.in_channel, job.subject):
        if each.story.subject.shared:
            by_body[each.row.body].append(each)
    for readers in by_body.values():
        for start in range(0, len(readers), MOST_PINGED):
            some = readers[start : start + MOST_PINGED]
            try:
                await announce(core, courier, some[0].story, some)
            except TryLater:
                if job.attempts + 1 < MOST_ATTEMPTS:
                    raise
                await core.write(untold.retry_later, some)
