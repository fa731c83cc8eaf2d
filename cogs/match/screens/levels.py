"""What a board says of the level `auto`. Only the player's own copy has its number."""

from bot.locales import _
from bot.matches.model import Match
from cogs.ui.screen import Button, route, small
from rules.strength import WEAKEST


def _is_theirs(match: Match, seat: int | None) -> bool:
    return seat is not None and match.is_solo


def played_at(match: Match, seat: int | None) -> list[str]:
    shown = match.strength and _is_theirs(match, seat) and not match.result
    return [_("level {number}", number=match.strength)] if shown else []


def how_it_moved(match: Match, seat: int | None) -> str | None:
    result = match.result
    if result is None or (refit := result.refit) is None:
        return None
    won = result.winner is not None and not match.seats[result.winner].level
    if won and (match.hinted or match.took_back):
        return small(_("A win with a hint or a takeback doesn't raise your level."))
    if not _is_theirs(match, seat):
        if refit.after == refit.before:
            return None
        return small(_("The next game will be harder.") if won else _("The next game will be easier."))
    if refit.after == refit.before:
        return _("Your level stays at **{number}**.", number=refit.after)
    arrow = "📈" if refit.after > refit.before else "📉"
    return f"{arrow} " + _("Your level: {before} → **{after}**", before=refit.before, after=refit.after)


def around(rematch: Button, match: Match, seat: int | None) -> list[Button]:
    """**Easier** and **Harder** start the next game too."""
    refit, fitting = match.result and match.result.refit, match.fitting
    assert refit and fitting
    # On a public board a missing button would give the level away.
    known = refit.after if _is_theirs(match, seat) else None
    easier = [] if known == WEAKEST else [Button(_("Easier"), route("refit", match.id, 0))]
    harder = [] if known == fitting.strongest else [Button(_("Harder"), route("refit", match.id, 1))]
    return [*easier, rematch, *harder]


def offer_of_practice(match: Match) -> list[Button]:
    is_due = match.result and match.result.refit and match.result.refit.first_win and match.kind.practice
    return [Button(_("Hide the products"), route("products", 1, match.id))] if is_due else []
