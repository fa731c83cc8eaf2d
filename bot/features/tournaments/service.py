"""One method for each thing that a person can do with a tournament."""

import asyncio
from collections.abc import Mapping
from functools import partial

from bot.core import Core
from bot.features.feature import CHANNEL_LOST, ERASING, EXPORTING, Feature
from bot.features.tournaments import entries, job, privacy, spreadsheet, views
from bot.features.tournaments.entries import TournamentChange
from bot.features.tournaments.model import Bracket, Tournament
from bot.features.tournaments.views import Title
from bot.matches.actions.challenges import Terms
from bot.matches.actions.lobby import PLACES_KEPT
from bot.people.actor import Actor
from bot.people.downloads import File
from bot.people.events import EVENT


class TournamentService:
    feature = Feature(
        job.lanes,
        [
            EXPORTING.calls(privacy.export),
            ERASING.calls(privacy.erase),
            CHANNEL_LOST.calls(job.lose_channel),
            PLACES_KEPT.calls(entries.places_kept),
            EVENT.calls(views.event),
        ],
    )

    def __init__(self, core: Core) -> None:
        self._core = core

    async def open(
        self,
        actor: Actor,
        ladder: str,
        form: str,
        terms: Terms,
        wishes: Mapping[str, object],
        name: str | None = None,
    ) -> Bracket:
        """`wishes` are for the game's own options."""
        return Bracket(await self._core.write(entries.open_new, actor, ladder, form, terms, wishes, name))

    async def unfinished(self, guild: int) -> list[Tournament]:
        return await self._core.scan(views.unfinished, guild)

    async def entered(self, user: int) -> list[Tournament]:
        return await self._core.read(views.entered, user)

    async def details(self, actor: Actor, tournament_id: int, season: int, level: int) -> Bracket:
        return await self._core.scan(views.details, tournament_id, actor.user, season, level)

    async def champions(self, guild: int, channel: int | None = None) -> list[Title]:
        return await self._core.scan(views.champions, guild, channel)

    async def titles_of(self, guild: int, user: int) -> list[Title]:
        return await self._core.scan(views.titles_of, guild, user)

    async def results(self, actor: Actor, tournament_id: int, locale: str) -> File:
        async def make() -> File:
            found = await self._core.scan(spreadsheet.read, tournament_id, actor)
            return await asyncio.to_thread(spreadsheet.write, found, locale)

        # The asker is part of the key: nobody may share a run that someone else was let in for.
        return await self._core.heavy.run(actor.user, ("results", actor.user, tournament_id), make)

    async def note_message(self, tournament_id: int, message: int) -> None:
        await self._core.write(entries.note_message, tournament_id, message)

    async def join(self, actor: Actor, tournament_id: int) -> Bracket:
        return await self._change(tournament_id, partial(entries.join, user=actor.user))

    async def start(self, actor: Actor, tournament_id: int) -> Bracket:
        return await self._change(tournament_id, partial(entries.start, user=actor.user))

    async def withdraw(self, actor: Actor, tournament_id: int) -> Bracket:
        return await self._change(tournament_id, partial(entries.withdraw, user=actor.user))

    async def call_off(self, actor: Actor, tournament_id: int) -> Bracket:
        return await self._change(tournament_id, partial(entries.call_off, actor=actor))

    async def check_withdrawal(self, actor: Actor, tournament_id: int) -> None:
        entries.check_withdrawal(await self._core.read(entries.load, tournament_id), actor.user)

    async def check_calling_off(self, actor: Actor, tournament_id: int) -> None:
        entries.check_calling_off(await self._core.read(entries.load, tournament_id), actor)

    async def _change(self, tournament_id: int, decide: TournamentChange) -> Bracket:
        return await self._core.write(lambda tx: views.bracket(tx, entries.change(tx, tournament_id, decide)))
