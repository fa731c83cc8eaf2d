"""How a match ended, in words."""

from bot.matches.model import Ending, Match
from cogs.boards.registry import PRESENTERS
from cogs.ui.words import name

_CANCELLED = {
    Ending.DECLINED: "{cause} declined this time.",
    Ending.WITHDRAWN: "The invitation was withdrawn.",
    Ending.EXPIRED: "The invitation has expired.",
    Ending.NO_SHOW: "Time ran out before everyone had moved, so the game is cancelled. Nobody loses.",
    Ending.LEFT_SERVER: "{cause} left the server before the game got going, so it is cancelled.",
    Ending.UNWARNED: "Time ran out, but I couldn't deliver a warning. The game is cancelled: nobody loses.",
    Ending.IDLE: "Nobody moved for 60 days, so the game is closed. Nobody loses.",
    Ending.CHANNEL_GONE: "The game's channel was deleted, so it is cancelled. Nobody loses.",
    Ending.CALLED_OFF: "The tournament was called off, so this game is cancelled.",
    Ending.MODERATOR: "A moderator ended this game. Nobody loses.",
}
_HOW: dict[str, str] = {
    Ending.RESIGNED: "{cause} resigned.",
    Ending.TIME: "{cause} ran out of time.",
    Ending.LEFT_SERVER: "{cause} left the server.",
    Ending.AGREED: "Everyone agreed.",
    "no move left": "No move is left.",
    "board full": "The board is full.",
}


def ending(match: Match) -> str:
    result = match.result
    assert result is not None
    cause = "" if result.cause is None else name(match.seats[result.cause])
    if result.cancelled:
        return _CANCELLED[Ending(result.reason)].format(cause=cause)
    how = _HOW.get(result.reason, f"{result.reason.capitalize()}.").format(cause=cause)
    if result.winner is None:
        return f"🤝 **It's a draw.** {how}"
    badge = PRESENTERS[match.game].badge(match, match.state, result.winner)
    return f"🏆 {badge} **{name(match.seats[result.winner])} wins!** {how}"


def rating_changes(match: Match) -> str | None:
    if not (match.result and match.result.ratings):
        return None
    changes = [
        f"-# {name(match.seats[seat])} is now rated {after} ({after - before:+})"
        for seat, (before, after) in match.result.ratings.items()
    ]
    return "\n".join(changes)
