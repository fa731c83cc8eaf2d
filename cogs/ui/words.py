"""Small pieces of message text."""

from collections.abc import Mapping

from bot import limits
from bot.locales import _, listing, ngettext, pgettext
from bot.matches.actions.teams import team_name
from bot.matches.game.game import Game
from bot.matches.model import Match, Seat
from bot.people.events import Event
from bot.people.person import mention
from cogs.ui.names import as_text

_MEMBERS_IN_A_LINE_UP = 6
"""Of all sides together. **More…** also lists the reader's own side."""


def level_name(game: Game, level: str) -> str:
    return _(game.computer.level_names[level]) if game.computer else level


def computer_name(game: Game, level: str) -> str:
    return _("Computer ({level})", level=level_name(game, level))


def name(match: Match, seat: Seat | int) -> str:
    seat = match.seats[seat] if isinstance(seat, int) else seat
    if seat.team:
        return f"<@&{seat.team.role}>" if seat.team.role else team_name(seat.team.key)
    return computer_name(match.kind, seat.level) if seat.level else mention(seat.user)


def plain_name(match: Match, seat: Seat, names: Mapping[int, str]) -> str | None:
    """For where a mention would not show. None for someone who is not among `names`."""
    if seat.team:
        return team_name(seat.team.key)
    if seat.level:
        return computer_name(match.kind, seat.level)
    return names.get(seat.user) if isinstance(seat.user, int) else None


def members(seat: Seat, most: int) -> str:
    shown = [mention(member) for member in seat.people[:most]]
    if (hidden := len(seat.people) - most) > 0:
        shown.append(ngettext("{count} more", "{count} more", hidden))
    return listing(shown)


def line_up(match: Match, index: int) -> str:
    """Who has the seat, for a line that names its pieces. A team is given with its members."""
    seat = match.seats[index]
    if not (seat.team and seat.people):
        return name(match, seat)
    people = members(seat, _MEMBERS_IN_A_LINE_UP // len(match.seats))
    is_named_by_its_pieces = seat.emblem and not seat.team.role
    return (
        people if is_named_by_its_pieces else _("{team} ({members})", team=name(match, seat), members=people)
    )


def opponents(match: Match, user: int | None, *, briefly: bool = False) -> str:
    """While a game goes on, only those who are still in it."""
    seats = (seat for seat in match.seats if match.result or seat.left_at is None)
    others = [name(match, seat) for seat in seats if user not in seat.people]
    if briefly and len(others) > 2:
        others[1:] = [ngettext("{count} more", "{count} more", len(others) - 1)]
    return listing(others) if others else pgettext("in place of opponents, after with", "whoever joins")


def game_with(match: Match, user: int, *, briefly: bool = False) -> str:
    """A link to the board, and whom the user plays there."""
    return _(
        "{game} with {opponents}",
        game=link(match, match.title),
        opponents=opponents(match, user, briefly=briefly),
    )


def soon(moment: float) -> str:
    return f"<t:{int(moment)}:R>"


def on(moment: float) -> str:
    """In each reader's own time zone."""
    return f"<t:{int(moment)}:f>"


def when(moment: float) -> str:
    return f"{on(moment)} ({soon(moment)})"


def address(match: Match) -> str:
    channel = f"https://discord.com/channels/{match.location or '@me'}/{match.channel}"
    return f"{channel}/{match.board}" if match.board else channel


def link(match: Match, text: str) -> str:
    """A private game has no board to link to, nor has one that waits for its thread."""
    return text if match.private or match.has_no_board else f"[{text}]({address(match)})"


def event_name(event: Event) -> str:
    return as_text(event.name, limits.TOURNAMENT_NAME) if event.name else _(event.kind, game=event.game)


def event_link(event: Event) -> str:
    """To its standings."""
    channel = f"https://discord.com/channels/{event.guild}/{event.channel}"
    return f"[{event_name(event)}]({f'{channel}/{event.standings}' if event.standings else channel})"


def event_note(event: Event | None) -> str | None:
    return f"🏆 {event_link(event)}" if event else None
