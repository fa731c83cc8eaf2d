"""The news of requests, in words."""

from bot.features.pairing.news import Cause, DroppedOut, Paired
from bot.locales import N_, _
from bot.matches.game.registry import LADDERS
from bot.matches.model import Match
from cogs.match.wording import news_text
from cogs.ui.words import game_with

_CAUSES = {
    Cause.TIME: N_("Your time ran out, so I've stopped finding you games of {title}."),
    Cause.LAPSED: N_("I haven't seen you for a while, so I've stopped finding you games of {title}."),
    Cause.CHANNEL: N_(
        "You can't play in the channel where you asked, so I've stopped finding you games of {title}."
    ),
}
_NOBODY_CAME = N_("I found nobody for a quick game of {title}, so I've stopped looking.")


@news_text(Paired)
def _paired(piece: Paired, match: Match, reader: int | None) -> str:
    assert reader is not None
    return _("🔎 I found you a game: {game}.", game=game_with(match, reader))


@news_text(DroppedOut)
def _dropped_out(piece: DroppedOut, thing: None, reader: int | None) -> str:
    why = _NOBODY_CAME if piece.cause is Cause.LAPSED and piece.pool.is_quick else _CAUSES[piece.cause]
    return _(why, title=LADDERS[piece.ladder]) + " " + _("You can ask again with `/play`.")
