"""Asks which match `resign` means, when someone has several of one game in a channel."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.locales import _
from bot.matches.model import Match, Status
from cogs.ui.screen import Block, Button, Screen, route
from cogs.ui.words import game_with

_MOST_LISTED = 8


def _choice(match: Match, user: int) -> list[Block]:
    game = game_with(match, user)
    if match.status is Status.ACTIVE:
        resign = Button(_("Resign this game"), route("resign", match.id), ButtonStyle.danger)
        return [_("You're playing {game}.", game=game), [resign]]
    if user == match.host:
        withdraw = Button(_("Withdraw this invitation"), route("withdraw", match.id))
        return [_("You have an invitation out: {game}.", game=game), [withdraw]]
    if match.has_teams:
        return [
            _("You have joined {game}.", game=game),
            [Button(_("Leave my team"), route("give-up", match.id))],
        ]
    label = _("Leave this table") if match.open_table else _("Decline this invitation")
    return [_("You're invited to {game}.", game=game), [Button(label, route("decline", match.id))]]


def which_one(matches: Sequence[Match], user: int) -> Screen:
    in_play_first = sorted(matches, key=lambda match: match.status is not Status.ACTIVE)
    choices = (block for match in in_play_first[:_MOST_LISTED] for block in _choice(match, user))
    return Screen([_("**Which one do you mean?** Nothing has changed yet."), *choices])
