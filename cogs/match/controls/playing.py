"""The controls on a board in play, for every game."""

from dataclasses import replace

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.learning.hints import read_product
from bot.locales import _
from bot.matches.actions import voting
from bot.matches.actions.agreements import awaiting
from bot.matches.actions.finding import ById
from bot.matches.actions.moves import Confirmed, Tapped
from bot.matches.actions.outcomes import MayVote
from bot.matches.model import Match, Status
from cogs.match.controls import moving
from cogs.match.controls.game_commands import rules_screen
from cogs.match.presenter import MatchView
from cogs.match.screens import ballots, offers
from cogs.match.screens.board import details
from cogs.match.screens.buttons import analysis_buttons, orders_buttons
from cogs.match.screens.endings import remarked
from cogs.match.screens.invitation import join_buttons
from cogs.match.surfaces.choice import show_match, surface_of
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import GREY, Block, Button, Screen, Style, route, rows, small
from cogs.ui.words import link, members

_MEMBERS_LISTED = 15


def _more(match: Match, user: int, about: str, *, practises: bool) -> Screen:
    buttons = [Button(_("Rules"), route("rules", match.game), emoji="📖")]
    if match.log:
        buttons.append(Button(_("Moves so far"), route("frame", match.id, len(match.log)), emoji="⏪"))
    buttons += analysis_buttons(match)
    if match.status_for(user) is Status.ACTIVE and match.seat_of(user) is not None:
        buttons += [] if practises else orders_buttons(match)
        buttons += offers.open_to(match, user)
        buttons.append(Button(_("Resign"), route("resign", match.id), emoji="🏳️"))
    return Screen([about, *_sides(match, user), *rows(buttons, 2)], accent=None, short_names=match.has_teams)


def _sides(match: Match, user: int) -> list[Block]:
    """Who is on the reader's side, or else the sides that they can join."""
    if not match.has_teams or match.status is not Status.ACTIVE:
        return []
    if (seat := match.seat_of(user)) is None:
        return rows(join_buttons(match), 2)
    side = match.seats[seat]
    return [small(_("Your side: {members}", members=members(side, _MEMBERS_LISTED)))]


def _really_resign(match: Match) -> Screen:
    if match.has_teams:
        question = _("Leave your team? Its captain can also resign for the whole side.")
        buttons = [
            Button(_("Leave my team"), route("give-up", match.id), ButtonStyle.danger),
            Button(_("Resign for my side"), route("concede", match.id), ButtonStyle.danger),
        ]
    else:
        question = _("Resign this game? It counts as a loss.")
        buttons = [Button(_("Yes, resign"), route("give-up", match.id), ButtonStyle.danger)]
    return Screen([question, [*buttons, Button(_("Keep playing"), route("more", match.id))]])


class Playing(Cog):
    @action("play")
    async def play(self, interaction: Interaction, match_id: int, version: int, notation: str) -> None:
        outcome = await self.app.matches.play(actor(interaction), ById(match_id, version), Tapped(notation))
        await moving.show_outcome(interaction, outcome)

    @action("confirm")
    async def confirm(self, interaction: Interaction, match_id: int, version: int, notation: str) -> None:
        outcome = await self.app.matches.play(
            actor(interaction), ById(match_id, version), Confirmed(notation)
        )
        await moving.show_outcome(interaction, outcome)

    @action("step")
    async def step(self, interaction: Interaction, match_id: int, version: int, step: str) -> None:
        """A choice on the way to a move, such as the first of two markers."""
        stepped = await self.app.matches.take_step(actor(interaction), ById(match_id, version), step)
        if stepped.match.ballot is None:
            await show_match(interaction, stepped)
            return
        await replies.show(interaction, await ballots.paper(interaction, stepped, step))
        await surface_of(interaction, stepped.match).keep_receipt(stepped.match)

    @action("ask")
    async def ask(self, interaction: Interaction, match_id: int) -> None:
        question = await self.app.matches.question(actor(interaction), ById(match_id))
        if isinstance(question, MayVote):
            await moving.show_outcome(interaction, question)
        else:
            await moving.ask_product(interaction, match_id, question)

    @action("answer")
    async def answer(self, interaction: Interaction, match_id: int, a: int, b: int) -> None:
        product = read_product(replies.typed(interaction))
        outcome = await self.app.matches.answer(actor(interaction), ById(match_id), product, (a, b))
        await moving.show_outcome(interaction, outcome)

    @action("count")
    async def close_vote(self, interaction: Interaction, match_id: int, version: int) -> None:
        counted = await self.app.matches.close_vote(actor(interaction), ById(match_id, version))
        await show_match(interaction, counted)

    @action("more")
    async def more(self, interaction: Interaction, match_id: int) -> None:
        seen = await self.app.matches.look(actor(interaction), ById(match_id))
        match, user = seen.match, interaction.user.id
        about = f"**{match.title}**"
        if match.status is Status.ACTIVE:
            about = details(
                seen, await MatchView.for_reader(interaction, match), place.own_seat(interaction, match)
            )
        practises = (await self.app.people.settings(user)).practice
        await surface_of(interaction, match).show_privately(
            match, _more(match, user, about, practises=practises)
        )

    @action("in-words")
    async def in_words(self, interaction: Interaction, match_id: int) -> None:
        seen = await self.app.matches.look(actor(interaction), ById(match_id))
        match = voting.as_seen_by(seen.match, interaction.user.id)
        view = MatchView(match, Style.WORDS, place.own_seat(interaction, match))
        await replies.show(
            interaction, Screen([view.board(conceal=view.conceals(replace(seen, match=match)))])
        )

    @action("aside-close")
    async def close_panel(self, interaction: Interaction, match_id: int) -> None:
        seen = await self.app.matches.look(actor(interaction), ById(match_id))
        if seen.match.private:
            await show_match(interaction, seen)
            return
        text = _("Nothing was played. {link}", link=link(seen.match, _("Go to the board")))
        await replies.show(interaction, Screen([text], GREY))

    @action("rules")
    async def rules(self, interaction: Interaction, game: str) -> None:
        await replies.show(interaction, rules_screen(game))

    @action("resign")
    async def resign(self, interaction: Interaction, match_id: int) -> None:
        seen, _seat = await self.app.matches.look_as_player(actor(interaction), ById(match_id))
        await replies.show(interaction, _really_resign(seen.match))

    @action("give-up")
    async def give_up(self, interaction: Interaction, match_id: int) -> None:
        resigned = await self.app.matches.resign(actor(interaction), ById(match_id))
        await show_match(interaction, resigned, _("You're out of this game. Thanks for playing!"))

    @action("concede")
    async def concede(self, interaction: Interaction, match_id: int) -> None:
        conceded = await self.app.matches.concede(actor(interaction), ById(match_id))
        await show_match(interaction, conceded, _("Your side has resigned. Thanks for playing!"))

    @action("propose")
    async def propose(self, interaction: Interaction, match_id: int, kind: str) -> None:
        match = (await self.app.matches.look(actor(interaction), ById(match_id))).match
        # The panel may be older than someone else's offer, which this tap did not mean to accept.
        if crossed := [each for each in awaiting(match, interaction.user.id) if each.kind == kind]:
            await replies.show(interaction, offers.really_agree(match, crossed[0]))
            return
        proposed = await self.app.matches.propose(actor(interaction), ById(match_id), kind)
        await show_match(interaction, proposed, offers.receipt(proposed.match, kind))

    @action("offers")
    async def see_offers(self, interaction: Interaction, match_id: int) -> None:
        match = (await self.app.matches.look(actor(interaction), ById(match_id))).match
        await replies.show(interaction, offers.offers_screen(match, interaction.user.id))

    @action("consider")
    async def consider(self, interaction: Interaction, match_id: int, serial: int) -> None:
        match, proposal = await self.app.matches.consider(actor(interaction), ById(match_id), serial)
        await replies.show(interaction, offers.really_agree(match, proposal))

    @action("agree")
    async def agree(self, interaction: Interaction, match_id: int, serial: int) -> None:
        _match, proposal = await self.app.matches.consider(actor(interaction), ById(match_id), serial)
        agreed = await self.app.matches.agree(actor(interaction), ById(match_id), serial)
        await show_match(interaction, agreed, offers.receipt(agreed.match, proposal.kind))

    @action("refuse")
    async def refuse(self, interaction: Interaction, match_id: int, serial: int) -> None:
        declined = await self.app.matches.turn_down(actor(interaction), ById(match_id), serial)
        await show_match(interaction, declined, remarked(declined.match))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Playing(bot))
