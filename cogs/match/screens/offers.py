"""Draws and takebacks that are on offer: what they mean, and the buttons that answer them."""

from discord import ButtonStyle

from bot.errors import Refusal
from bot.locales import _, listing, ngettext
from bot.matches.actions import agreements
from bot.matches.actions.agreements import DRAW, TAKEBACK
from bot.matches.model import Match, Proposal
from bot.matches.ratings import would_be_rated
from cogs.ui.screen import Block, Button, Row, Screen, lines, route, small
from cogs.ui.words import name


def _offered(match: Match, proposal: Proposal, who: str) -> str:
    if proposal.kind == DRAW:
        return _("🤝 {players} offered a draw.", players=who)
    return ngettext(
        "↩️ {players} asked to take back {count} move.",
        "↩️ {players} asked to take back {count} moves.",
        agreements.moves_undone(match, proposal.agreed[0]),
        players=who,
    )


def offer_text(match: Match, proposal: Proposal) -> str:
    """With all that agreeing would bring."""
    offered = _offered(match, proposal, listing(name(match, seat) for seat in proposal.agreed))
    unrates = proposal.kind == TAKEBACK and would_be_rated(match)
    return f"{offered} " + _("The game would then be unrated.") if unrates else offered


def _clock_runs(match: Match, proposal: Proposal) -> bool:
    return match.clock_seconds is not None and match.state.to_move == proposal.agreed[0]


def summary(match: Match) -> str | None:
    """One line for the board, however many offers there are."""
    if len(match.proposals) > 1:
        return small(_("🤝 A draw and a takeback are on offer."))
    return lines(*(small(_offered(match, each, name(match, each.agreed[0]))) for each in match.proposals))


def see_offers(match: Match) -> Button:
    """A board is the same for everyone, so who may accept and who may withdraw is settled behind this."""
    label = _("Offers…") if len(match.proposals) > 1 else _("Offer…")
    return Button(label, route("offers", match.id), emoji="🤝" if agreements.on_offer(match, DRAW) else "↩️")


def _accept(match: Match, proposal: Proposal) -> Button:
    """Grey, unlike the moves. A draw ends the game, so accepting one asks first."""
    if proposal.kind == DRAW:
        return Button(_("Accept draw"), route("consider", match.id, proposal.serial), emoji="🤝")
    return Button(_("Accept takeback"), route("agree", match.id, proposal.serial), emoji="↩️")


def _answers(match: Match, proposal: Proposal) -> Row:
    decline = _("Decline draw") if proposal.kind == DRAW else _("Decline takeback")
    return [_accept(match, proposal), Button(decline, route("refuse", match.id, proposal.serial))]


def answers(match: Match, user: int) -> list[Block]:
    """For each offer that waits for this user, what accepting would bring, and the buttons."""
    return [
        block
        for each in agreements.awaiting(match, user)
        for block in (offer_text(match, each), _answers(match, each))
    ]


def offers_screen(match: Match, user: int) -> Screen:
    """Every offer, with what this user can do about it."""
    waiting = agreements.awaiting(match, user)
    blocks: list[Block] = []
    for each in match.proposals:
        if each in waiting:
            blocks += really_agree(match, each).blocks
        elif match.seat_led_by(user) is not None:
            blocks += [_awaited(match, each), [offer_button(match, user, each.kind)]]
        else:
            blocks.append(offer_text(match, each))
    return Screen(blocks or [_("That offer is no longer open. Carry on from the newest board.")])


def offer_button(match: Match, user: int, kind: str) -> Button:
    """Makes, accepts or withdraws an offer of this kind, and says which."""
    proposal, is_draw = agreements.on_offer(match, kind), kind == DRAW
    if proposal is None:
        label = _("Offer a draw") if is_draw else _("Take back")
        return Button(label, route("propose", match.id, kind), emoji="🤝" if is_draw else "↩️")
    if match.seat_of(user) in proposal.agreed:
        label = _("Withdraw draw offer") if is_draw else _("Withdraw takeback")
        return Button(label, route("refuse", match.id, proposal.serial))
    return _accept(match, proposal)


def _can_take_back(match: Match, seat: int) -> bool:
    try:
        return agreements.moves_undone(match, seat) > 0
    except Refusal:
        return False


def open_to(match: Match, user: int) -> Row:
    """A button for each kind of offer that this user could make or answer now."""
    if (seat := match.seat_led_by(user)) is None:
        return []
    possible = {
        TAKEBACK: agreements.on_offer(match, TAKEBACK) or _can_take_back(match, seat),
        DRAW: not match.is_solo,
    }
    return [offer_button(match, user, kind) for kind, is_possible in possible.items() if is_possible]


def really_agree(match: Match, proposal: Proposal) -> Screen:
    if proposal.kind == TAKEBACK:
        return Screen([offer_text(match, proposal), _answers(match, proposal)])
    agree, refuse = (route(action, match.id, proposal.serial) for action in ("agree", "refuse"))
    question = _("Accept it? Once everyone agrees, the game ends in a draw.")
    buttons = [Button(_("Yes, draw"), agree, ButtonStyle.danger), Button(_("No, play on"), refuse)]
    return Screen([lines(offer_text(match, proposal), question), buttons])


def receipt(match: Match, kind: str) -> str:
    """What came of offering or agreeing."""
    proposal = agreements.on_offer(match, kind)
    if proposal is None:
        return _("🤝 The game is drawn.") if kind == DRAW else _("↩️ That is taken back.")
    return _awaited(match, proposal)


def _awaited(match: Match, proposal: Proposal) -> str:
    return lines(
        offer_text(match, proposal),
        _("It's on the board, waiting for an answer."),
        _("⏳ It's still your turn, and your clock keeps running.")
        if _clock_runs(match, proposal) and len(proposal.agreed) == 1
        else None,
    )
