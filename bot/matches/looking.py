"""A person looks at a match, which spares them its news."""

from contextlib import suppress

from bot.core import Core
from bot.errors import Unavailable
from bot.matches import snapshot
from bot.matches.actions import finding
from bot.matches.actions.finding import MatchRef
from bot.matches.snapshot import Snapshot
from bot.people import news as facts
from bot.people import news_rows
from bot.people.actor import Actor
from bot.store.transaction import Transaction


async def look(core: Core, actor: Actor, ref: MatchRef) -> Snapshot:
    def find(tx: Transaction) -> tuple[Snapshot, bool]:
        match = finding.find(tx, actor, ref)
        return snapshot.take(tx, match), news_rows.any_for(tx.db, actor.user, match.id)

    seen, has_news = await core.read(find)
    if has_news:
        with suppress(Unavailable):
            await core.write(facts.seen, actor.user, seen.match.id)
    return seen
