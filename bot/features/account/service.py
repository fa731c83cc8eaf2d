"""What a player or a manager can do to their settings and their data."""

import asyncio
from dataclasses import replace
from functools import partial

from bot import calendar
from bot.core import Core
from bot.features.account import blocking, membership, mydata, players, privacy, servers
from bot.features.account.players import PlayerChoices, Profile
from bot.features.account.servers import ServerChoices
from bot.features.feature import Feature
from bot.locales import current_language
from bot.locales.languages import code_of
from bot.people import pestering
from bot.people.actor import Actor, require_manager
from bot.people.languages import Languages
from bot.people.names import Names
from bot.people.person import Person
from bot.people.preferences import Player, Server
from bot.store.jobs import Job, JobKind
from bot.store.schedule import Lane


def _lanes(core: Core, lookout: membership.Lookout) -> list[Lane]:
    return [
        *membership.lanes(core, lookout),
        Lane(JobKind.ERASE_USER, partial(_go_on_erasing, core), width=1),
        Lane(JobKind.TIDY, lambda job: core.database.tidy(core.clock()), width=1),
    ]


async def _go_on_erasing(core: Core, job: Job) -> None:
    await core.write(privacy.go_on_erasing, job)
    core.scheduler.ask(JobKind.TIDY, 0)


class AccountService:
    feature = Feature(_lanes)

    def __init__(self, core: Core, names: Names, languages: Languages) -> None:
        self._core, self._names, self._languages = core, names, languages
        self._exporting = asyncio.Lock()

    async def change_settings(self, actor: Actor, chosen: PlayerChoices) -> Profile:
        """With nothing chosen it only reads."""
        if chosen == PlayerChoices():
            return await self._core.read(players.profile, actor)
        if chosen.time_zone is not None:
            chosen = replace(chosen, time_zone=await asyncio.to_thread(calendar.read_zone, chosen.time_zone))
        profile = await self._core.write(players.update, actor, chosen)
        self._languages.note(actor.user, profile.player)
        return profile

    async def blocked(self, actor: Actor) -> list[Person]:
        return await self._core.read(lambda tx: pestering.blocked_by(tx.db, actor.user))

    async def block(self, actor: Actor, sender: int) -> list[Person]:
        return await self._core.write(blocking.block, actor.user, sender)

    async def unblock(self, actor: Actor, sender: Person) -> list[Person]:
        return await self._core.write(blocking.unblock, actor.user, sender)

    async def change_server(self, actor: Actor, chosen: ServerChoices) -> Server:
        return await self._core.write(servers.update, require_manager(actor), chosen)

    async def export(self, actor: Actor, limit: int) -> mydata.Export:
        """Everything that is stored about them, compressed if it takes more than `limit` bytes."""
        return await self._core.heavy.run(
            actor.user,
            ("export", actor.user, limit, code_of(current_language())),
            partial(self._export, actor.user, limit),
        )

    async def _export(self, user: int, limit: int) -> mydata.Export:
        document, match_ids = await self._core.scan(mydata.collect, user)
        played = []
        for start in range(0, len(match_ids), mydata.BATCH):
            # Replaying shares the interpreter with everyone's moves, so exports take turns, a batch each.
            async with self._exporting:
                played += await self._core.scan(
                    mydata.matches_of, user, match_ids[start : start + mydata.BATCH]
                )
        return await asyncio.to_thread(mydata.as_file, document | {"matches": played}, limit)

    async def erase(self, actor: Actor) -> bool:
        """True if it is complete. Otherwise a job goes on with it."""
        complete = await self._core.write(privacy.erase_some, actor.user)
        self._core.scheduler.ask(JobKind.TIDY, 0)
        self._names.forget(actor.user)
        self._languages.note(actor.user, Player())
        return complete

    def channel_deleted(self, guild: int, channel: int) -> None:
        self._core.scheduler.ask(JobKind.CHANNEL_DELETED, channel, guild)

    def check_server(self, guild: int) -> None:
        """The bot may have been removed from it, or added."""
        self._core.scheduler.ask(JobKind.SERVER, guild)

    def look_over(self, shard: int) -> None:
        """Catches up with whatever its events did not tell."""
        self._core.scheduler.ask(JobKind.LOOK_OVER_SHARD, shard)
        self._core.scheduler.ask(JobKind.TIDY, 0)
