"""Draws and takebacks that are on offer: what they mean, and the buttons that answer them."""

from discord import ButtonStyle

from bot.locales import _, listing, ngettext
from bot.matches.actions import agreements
from bot.matches.actions.agreements import DRAW, TAKEBACK
from bot.matches.model import Match, Proposal
from bot.matches.ratings import would_be_rated
from cogs.ui.screen import Block, Button, Row, Screen, lines, route, small
from cogs.ui.words import name


def offer_text(match: Match, proposal: Proposal) -> str:
    """With all that agreeing would bring."""
    who = listing(name(match, seat) for seat in proposal.agreed)
    if proposal.kind == DRAW:
        return _("🤝 {players} offered a draw.", players=who)
    asked = ngettext(
        "↩️ {players} asked to take back {count} move.",
        "↩️ {players} asked to take back {count} moves.",
        agreements.moves_undone(match, proposal.agreed[0]),
        players=who,
    )
    return f"{asked} " + _("The game would then be unrated.") if would_be_rated(match) else asked


def _clock_runs(match: Match, proposal: Proposal) -> bool:
    return match.clock_seconds is not None and match.state.to_move == proposal.agreed[0]


def _on_the_board(match: Match, proposal: Proposal) -> str:
    runs = _("The clock is still running for {player}.", player=name(match, proposal.agreed[0]))
    return lines(offer_text(match, proposal), small(runs) if _clock_runs(match, proposal) else None)


def _accept(match: Match, proposal: Proposal) -> Button:
    """Grey, unlike the moves. A draw ends the game, so accepting one asks first."""
    if proposal.kind == DRAW:
        return Button(_("Accept draw"), route("consider", match.id, proposal.serial), emoji="🤝")
    return Button(_("Accept takeback"), route("agree", match.id, proposal.serial), emoji="↩️")


def _answers(match: Match, proposal: Proposal) -> Row:
    decline = _("Decline draw") if proposal.kind == DRAW else _("Decline takeback")
    return [_accept(match, proposal), Button(decline, route("refuse", match.id, proposal.serial))]


def offer_blocks(match: Match) -> list[Block]:
    """For the foot of a board, where its words keep the buttons apart from the moves."""
    return [
        lines(*(_on_the_board(match, proposal) for proposal in match.proposals)),
        [button for proposal in match.proposals for button in _answers(match, proposal)],
    ]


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
    return lines(
        offer_text(match, proposal),
        _("It's on the board, waiting for an answer."),
        _("⏳ It's still your turn, and your clock keeps running.")
        if _clock_runs(match, proposal) and len(proposal.agreed) == 1
        else None,
    )
