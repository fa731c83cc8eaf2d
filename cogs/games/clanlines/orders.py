"""A player's standing orders, which only they ever see."""

from discord import ButtonStyle

from bot import limits
from bot.client import Interaction
from bot.errors import Stale
from bot.features.plans.orders import Standing
from bot.games.clanlines import CLAN_LINES
from bot.games.clanlines.orders import Give, KeepCards, dice_of
from bot.games.clanlines.words import dice, dice_button
from bot.locales import _, ngettext
from bot.matches.actions.finding import ById
from bot.matches.game.parts import Orders
from cogs.match.screens.planned import why_stopped
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Screen, lines, route, small
from rules.clanlines.moves import Roll, read_move
from rules.clanlines.parts import Die
from rules.clanlines.state import ROLLS


def _cards_held(now: Standing) -> int:
    return len(now.match.of(CLAN_LINES).state.hands[now.seat])


def _dice_row(now: Standing, passing: bool) -> Block:
    chosen = now.orders and now.orders.roll
    return [
        Button(
            dice_button(roll),
            route("orders-give", now.match.id, int(passing), roll),
            ButtonStyle.success if str(roll) == chosen else ButtonStyle.secondary,
        )
        for roll in ROLLS
    ]


def _none_yet(now: Standing, passing: bool, note: str | None) -> Screen:
    what = _(
        "I can roll for you as your turn begins, and pass rolls that are of no use, so that you "
        "need to come back less often. Only you see your orders."
    )
    ask = _("**Which two dice shall I roll?**")
    return Screen([lines(_("### Standing orders"), note, what), ask, _dice_row(now, passing)], accent=None)


def _in_force(now: Standing, orders: Orders) -> Screen:
    match, held = now.match, _cards_held(now)
    rolling = _("🎲 As your turn begins, I roll **{dice}**.", dice=dice(dice_of(orders)))
    if orders.passing:
        passing = _(
            "⏭️ I pass a roll that can't add to your line, take from a rival's or win a card, "
            "at most {most} times running.",
            most=limits.PASSES_BY_ORDERS,
        )
    else:
        passing = _("✋ You decide what to do with every roll.")
    stops = _(
        "I stop and ask if a piece of yours is taken or nudged, a rival gets four in line, or you can play "
        "a card. I carry on once you roll these dice yourself."
    )
    switch = Button(
        _("Ask me about every roll") if orders.passing else _("Pass useless rolls"),
        route("orders-give", match.id, int(not orders.passing), orders.roll),
        ButtonStyle.secondary if orders.passing else ButtonStyle.primary,
    )
    return Screen(
        [
            lines(_("### Standing orders"), rolling, passing, _on_cards(orders, held), small(stops)),
            _when(now, orders),
            _dice_row(now, orders.passing),
            [switch],
            [*_card_switch(now, orders, held), Button(_("Drop orders"), route("orders-drop", match.id))],
        ],
        # In a frame, the dice would not fit one line of a phone.
        accent=None,
    )


def _on_cards(orders: Orders, held: int) -> str | None:
    kept = ngettext(
        "🃏 I don't stop for the {count} card that you hold, only for a new one.",
        "🃏 I don't stop for the {count} cards that you hold, only for a new one.",
        held,
    )
    return kept if 0 < held <= orders.cards_kept else None


def _card_switch(now: Standing, orders: Orders, held: int) -> list[Button]:
    if held > orders.cards_kept:
        return [Button(_("Don't stop for my cards"), route("orders-keep", now.match.id, held))]
    return [Button(_("Stop for my cards"), route("orders-keep", now.match.id, 0))] if held else []


def _when(now: Standing, orders: Orders) -> str | None:
    if orders.stop:
        reason = why_stopped(now.match.kind, orders.stop)
        return _("⏸️ **Stopped.** {reason} Pick dice to carry on.", reason=reason)
    return (
        _("This turn is yours to play. I start with your next.")
        if now.seat == now.match.state.to_move
        else None
    )


async def _show(
    interaction: Interaction, now: Standing, note: str | None = None, passing: bool = False
) -> None:
    await replies.show(
        interaction, _in_force(now, now.orders) if now.orders else _none_yet(now, passing, note)
    )


async def plan(
    interaction: Interaction, ref: ById, first: Die | None, second: Die | None, passing: bool | None
) -> None:
    """With no option, it only shows them."""
    plans, who = interaction.client.app.plans, actor(interaction)
    if (first, second, passing) == (None, None, None):
        await _show(interaction, await plans.orders(who, ref))
        return
    now = await plans.give_orders(who, ref, Give(first, second, passing))
    await _show(interaction, now, _("Nothing is saved yet: I need both dice."), bool(passing))


class StandingOrders(Cog):
    @action("orders")
    async def look(self, interaction: Interaction, match_id: int) -> None:
        await _show(interaction, await self.app.plans.orders(actor(interaction), ById(match_id)))

    @action("orders-give")
    async def give(self, interaction: Interaction, match_id: int, passing: int, notation: str) -> None:
        roll = read_move(notation)
        if not isinstance(roll, Roll):
            raise Stale
        given = Give(roll.first, roll.second, bool(passing))
        await _show(interaction, await self.app.plans.give_orders(actor(interaction), ById(match_id), given))

    @action("orders-keep")
    async def keep_cards(self, interaction: Interaction, match_id: int, cards: int) -> None:
        kept = KeepCards(cards)
        await _show(interaction, await self.app.plans.give_orders(actor(interaction), ById(match_id), kept))

    @action("orders-drop")
    async def drop(self, interaction: Interaction, match_id: int) -> None:
        now = await self.app.plans.drop_orders(actor(interaction), ById(match_id))
        await _show(interaction, now, _("✅ Your orders are dropped."))
