"""A desk's own buttons, and what surrounds every other tap on it."""

import asyncio
from functools import partial

from bot.client import Answer, Factorline, Interaction
from bot.errors import Damaged, NoMatch, Refusal, Stale
from bot.locales import _
from bot.matches.actions.finding import ById
from bot.matches.inbox import Place
from bot.matches.model import Status
from cogs.match.door import panel
from cogs.match.screens import buttons, desk
from cogs.match.screens import desk_address as desks
from cogs.match.screens.board import match_screen
from cogs.match.screens.desk_address import Desk, Verb
from cogs.match.surfaces import access
from cogs.match.surfaces import desk as showing
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Menu, Screen, route

_OVERTAKEN = ("not-your-turn", "not-a-player", "no-question", "offer-closed", "already-in", "not-invited")
"""Refusals that, on a desk, can only mean that the match has moved on."""


class Desks(Cog):
    async def cog_load(self) -> None:
        self.bot.around_taps.append(self._around_tap)

    @action("turns")
    async def turns(self, interaction: Interaction) -> None:
        await showing.turns(interaction, Place())

    @action(desks.ACTION)
    async def desk(self, interaction: Interaction, verb: str, text: str) -> None:
        at = Desk.read(text)
        if verb == Verb.LEAVE:
            await panel.show(interaction)
        elif verb == Verb.SKIP:
            await showing.turns(interaction, at.skipped_to or Place(), skip=at.match)
        else:
            await showing.desk(interaction, at)

    @action("resume")
    async def resume(self, interaction: Interaction, match_id: int) -> None:
        await showing.desk(interaction, Desk(match_id))

    @action("share")
    async def share(self, interaction: Interaction, match_id: int) -> None:
        place.require_audience(interaction)
        seen = await self.app.matches.result_to_share(actor(interaction), match_id)

        def result() -> Screen:
            board = match_screen(seen, place.abilities(interaction))
            shown = [block for block in board.blocks if not isinstance(block, list | Menu)]
            return Screen([*shown, desk.head_start(seen.match), [buttons.play()]])

        await replies.share(interaction, result)

    async def _around_tap(self, interaction: Interaction, tapped: str, answer: Answer) -> None:
        at = desks.tapped(interaction)
        if at is None:
            await answer()
            return
        self.app.boards.watchers.drop(at.match, interaction.user.id)
        is_about_match = str(at.match) in tapped.split(":")
        if not tapped.startswith(route(desks.ACTION, "")):
            replies.surround(interaction, partial(self._panel_on_desk, interaction, at, is_about_match))
        try:
            if is_about_match and at.skipped_to is not None:
                await self._from_afar(interaction, at, answer)
            else:
                await answer()
        except (access.OutOfReach, NoMatch, Damaged) as refusal:
            if at.skipped_to is None:
                raise
            await showing.turns(interaction, at.skipped_to, f"⚠️ {refusal}", skip=at.match)
        except Refusal as refusal:
            if not (is_about_match and (isinstance(refusal, Stale) or refusal.code in _OVERTAKEN)):
                raise
            await showing.desk(interaction, at, _("Your last tap changed nothing: its game had moved on."))

    async def _from_afar(self, interaction: Interaction, at: Desk, answer: Answer) -> None:
        match = (await self.app.matches.look(actor(interaction), ById(at.match))).match
        # The style is needed for the answer, and costs no time while Discord is being asked.
        there, _style = await asyncio.gather(
            access.actor_at(interaction, match), place.own_style(interaction)
        )
        place.act_as(interaction, there)
        with self.app.answering_first():
            await answer()

    async def _panel_on_desk(
        self, interaction: Interaction, at: Desk, with_board: bool, shown: Screen
    ) -> Screen:
        view = None
        if with_board:
            seen = await self.app.matches.look(actor(interaction), ById(at.match))
            view = await desk.own_view(interaction, seen) if seen.match.status is Status.ACTIVE else None
        return desk.panel_on_desk(shown, at, view)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Desks(bot))
