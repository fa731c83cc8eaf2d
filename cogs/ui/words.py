"""Small pieces of message text. People are only ever named by mention, so no name can carry markup."""

from collections.abc import Iterable

from bot.matches.model import Match, Seat


def person(user: int | None) -> str:
    return f"<@{user}>" if user and user > 0 else "a former player"


def name(seat: Seat) -> str:
    if seat.team:
        return f"<@&{seat.team.role}>" if seat.team.role else seat.team.name
    return f"Computer ({seat.level})" if seat.level else person(seat.user)


def listing(items: Iterable[str], last: str = "and") -> str:
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def opponents(match: Match, user: int | None) -> str:
    others = [name(seat) for seat in match.seats if user not in seat.people]
    return listing(others) if others else "whoever joins"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def soon(moment: float) -> str:
    return f"<t:{int(moment)}:R>"


def on(moment: float) -> str:
    """In each reader's own time zone."""
    return f"<t:{int(moment)}:f>"


def when(moment: float) -> str:
    return f"{on(moment)} ({soon(moment)})"


def link(match: Match, text: str) -> str:
    place = f"https://discord.com/channels/{match.guild or '@me'}/{match.channel}"
    return f"[{text}]({place}/{match.board})" if match.board else f"[{text}]({place})"


def fact(a: int, b: int, *, conceal: bool = False) -> str:
    return f"{a} × {b}" if conceal else f"{a} × {b} = {a * b}"
