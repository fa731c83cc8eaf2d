"""Sends the news that a whole group reads, as one message."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from bot.core import Core
from bot.matches.boards.failures import Undeliverable
from bot.notices import untold
from bot.notices.courier import Courier, Letter, LetterCourier
from bot.notices.plan import MOST_PINGED
from bot.notices.untold import Story, Untold
from bot.store.jobs import Job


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
            await announce(core, courier, some[0].story, some)
