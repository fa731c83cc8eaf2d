"""A person looks at a match, which spares them its news."""

from contextlib import suppress

from bot.core import Core
from bot.errors import Unavailable
from bot.matches import finding, snapshot
from bot.matches.finding import MatchRef
from bot.matches.snapshot import Snapshot
from bot.news import facts
from bot.people.actor import Actor
from bot.store import news
from bot.store.transaction import Transaction


async def look(core: Core, actor: Actor, ref: MatchRef) -> Snapshot:
    def find(tx: Transaction) -> tuple[Snapshot, bool]:
        match = finding.find(tx, actor, ref)
        return snapshot.take(tx, match), news.any_for(tx.db, actor.user, match.id)

    seen, has_news = await core.read(find)
    if has_news:
        with suppress(Unavailable):
            await core.write(facts.seen, actor.user, seen.match.id)
    return seen
