"""The surface of a private game, and of **Play my turns**: the answer is a board in a private message."""

import asyncio

from bot.client import Interaction
from bot.errors import Damaged, NoMatch, Refusal, Stale
from bot.locales import _
from bot.matches.actions.finding import ById
from bot.matches.actions.outcomes import MayVote, Moved, Outvoted, Voted
from bot.matches.inbox import QueueSpot
from bot.matches.model import Match, Status
from bot.matches.snapshot import Snapshot
from cogs.match.screens import ballots
from cogs.match.screens.desk import own_board, panel_on_desk
from cogs.match.screens.desk_address import ACTION, DeskAddress
from cogs.match.surfaces import access, desk_boards, receipts
from cogs.match.surfaces.panel import Panel
from cogs.ui import place
from cogs.ui.actions import Route
from cogs.ui.exchange import exchange
from cogs.ui.place import actor
from cogs.ui.screen import Button, Screen

_OVERTAKEN = ("not-your-turn", "not-a-player", "no-question", "offer-closed", "already-in", "not-invited")
"""Refusals that, on a desk, can only mean that the match has moved on."""


class Desk(Panel):
    def __init__(self, interaction: Interaction, address: DeskAddress) -> None:
        super().__init__(interaction)
        self.address = address
        self._route: Route | None = None

    @property
    def _is_about_its_match(self) -> bool:
        return self._route is not None and self._route.subject == self.address.match

    async def answer(self, route: Route) -> None:
        interaction, at, self._route = self.interaction, self.address, route
        self.app.boards.watchers.drop(at.match, interaction.user.id)
        try:
            if self._is_about_its_match and at.skipped_to is not None:
                await self._go_to_its_channel()
                with self.app.answering_first():
                    await super().answer(route)
            else:
                await super().answer(route)
        except (access.OutOfReach, NoMatch, Damaged) as refusal:
            if at.skipped_to is None:
                raise
            await desk_boards.turns(interaction, at.skipped_to, f"⚠️ {refusal}", skip=at.match)
        except Refusal as refusal:
            if not (self._is_about_its_match and (isinstance(refusal, Stale) or refusal.code in _OVERTAKEN)):
                raise
            await desk_boards.desk(
                interaction, at, _("Your last tap changed nothing: its game had moved on.")
            )

    async def _look(self) -> Snapshot:
        return await self.app.matches.look(actor(self.interaction), ById(self.address.match))

    async def _go_to_its_channel(self) -> None:
        match = (await self._look()).match
        # The style is needed for the answer, and costs no time while Discord is being asked.
        exchange(self.interaction).elsewhere, _style = await asyncio.gather(
            access.actor_at(self.interaction, match), place.own_style(self.interaction)
        )

    async def dress(self, panel: Screen) -> Screen:
        """A hand, a hint or a menu takes the desk's place, so it gets the board and a way back."""
        if self._route is None or self._route.action == ACTION:
            return panel
        seen = await self._look() if self._is_about_its_match else None
        in_play = seen is not None and seen.match.status is Status.ACTIVE
        return panel_on_desk(
            panel, self.address, await own_board(self.interaction, seen) if seen and in_play else None
        )

    def way_back(self, match: Match, label: str) -> list[Button]:
        return [] if self._route else super().way_back(match, label)

    async def show(self, seen: Snapshot, done: str | None = None) -> None:
        await self._show(seen, None)

    async def _show(self, seen: Snapshot, note: str | None) -> None:
        if seen.match.private:
            await desk_boards.private_game(self.interaction, seen, note)
        else:
            skipped_to = self.address.skipped_to or QueueSpot()
            await desk_boards.turns(self.interaction, skipped_to, note, last=seen.match, acted=True)

    async def announce(self, seen: Snapshot) -> None:
        await (self.show(seen) if seen.match.private else super().announce(seen))

    async def moved(self, moved: Moved) -> None:
        await self._show(moved.snapshot, ballots.verdict(moved.answered))
        await self.keep_receipt(moved.snapshot.match)

    async def voted(self, outcome: Voted | Outvoted) -> None:
        await self._show(outcome.snapshot, ballots.receipt(outcome))
        await self.keep_receipt(outcome.snapshot.match)

    async def may_vote(self, outcome: MayVote) -> None:
        await self._show(outcome.snapshot, ballots.verdict(outcome.answered))
        await self.keep_receipt(outcome.snapshot.match)

    async def keep_receipt(self, match: Match) -> None:
        """A desk stays, whatever it shows."""
        await receipts.withdraw(self.interaction, match.id)
