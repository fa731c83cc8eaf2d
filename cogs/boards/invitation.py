"""A match's message before it has a board: the invitation, the open table, or why it never started."""

from discord import ButtonStyle

from bot import limits
from bot.clock import spell_length
from bot.games import CLAN_LINES
from bot.matches.model import Match, Seat
from bot.pictures.clans import CLANS
from cogs.boards.registry import PRESENTERS
from cogs.ui.screen import Block, Button, Menu, Row, Screen, route
from cogs.ui.words import counted, listing, name, person, soon
from rules.computer.clanlines import LEVELS

SHOWN_MEMBERS = 30


def terms(match: Match) -> list[str]:
    """All that differs from the plainest game."""
    options = match.options
    notes = PRESENTERS[match.game].variant_notes(match)
    notes += ["practice mode"] if options.practice else []
    return notes if options.rated or match.has_computer or match.has_teams else [*notes, "unrated"]


def join_buttons(match: Match) -> Row:
    teams = [seat.team for seat in match.seats if seat.team and seat.team.role is None]
    return [Button(f"Join {team.name}", route("side", match.id, team.name)) for team in teams]


def invitation_screen(match: Match) -> Screen:
    clock = match.options.clock
    small_print = [*terms(match), "no clock" if clock == "off" else f"{spell_length(clock)} a turn"]
    small_print += ["in its own thread"] if match.wants_thread else []
    footer = f"-# {' · '.join(small_print)} · closes {soon(match.created + limits.INVITATION_LIFE)}"
    if match.has_teams:
        return Screen([f"### {match.title}: team game\n{_sides(match)}", footer, *_team_controls(match)])
    host, guests = person(match.host), [name(seat) for seat in match.seats if seat.user != match.host]
    if match.open_table:
        call = f"{host} has opened a table. Anyone can join!"
    elif match.options.first == "seated":
        call = f"{host} asks {listing(guests)} for a rematch!"
    else:
        call = f"{host} challenges {listing(guests)}!"
    seats = "\n".join(map(_seat_line, match.seats)) if match.game == CLAN_LINES.key else None
    return Screen([f"### {match.title}\n{call}", _score(match), seats, footer, *_controls(match)])


def _seat_line(seat: Seat) -> str:
    clan = f" · {CLANS[seat.clan].emoji} {CLANS[seat.clan].name}" if seat.clan else ""
    return f"{'✅' if seat.accepted else '⏳'} {name(seat)}{clan}"


def _score(match: Match) -> str | None:
    if not match.score:
        return None
    *wins, draws = match.score
    lines = [f"{name(seat)} · **{won}**" for seat, won in zip(match.seats, wins, strict=True)]
    return "\n".join(["**Wins so far**", *lines, *([counted(draws, "draw")] if draws else [])])


def _controls(match: Match) -> list[Block]:
    start = Button("Start", route("start", match.id), ButtonStyle.primary)
    if match.open_table:
        join = Button("Join", route("join", match.id), ButtonStyle.success)
        row = [join, start, Button("Leave", route("decline", match.id))]
    else:
        accept = Button("Accept", route("accept", match.id), ButtonStyle.success)
        row = [
            accept,
            Button("Decline", route("decline", match.id)),
            Button("Withdraw", route("withdraw", match.id)),
        ]
    if match.game != CLAN_LINES.key:
        return [row]
    free = [clan for clan in CLANS.values() if all(seat.clan != clan.key for seat in match.seats)]
    clans = [Button(clan.name, route("clan", match.id, clan.key), emoji=clan.emoji) for clan in free]
    computers = [
        Button(f"Computer ({level})", route("fill", match.id, len(match.seats), level), emoji="🤖")
        for level in LEVELS
    ]
    return [
        row,
        Menu("Pick your clan (optional)", clans) if clans else None,
        Menu("Host: add a computer", computers) if match.open_table else None,
    ]


def _sides(match: Match) -> str:
    how = "Each side's captain moves for it." if match.options.captains else "Each side votes on its moves."
    lines = [f"{person(match.host)} is hosting. {how}"]
    for seat in match.seats:
        if seat.team and seat.team.role:
            lines.append(f"- Everyone in {name(seat)}")
            continue
        shown = [person(member) for member in seat.people[:SHOWN_MEMBERS]]
        shown += [f"{len(seat.people) - SHOWN_MEMBERS} more"] if len(seat.people) > SHOWN_MEMBERS else []
        lines.append(f"- **{name(seat)}:** {listing(shown) if shown else 'nobody yet'}")
    return "\n".join(lines)


def _team_controls(match: Match) -> list[Block]:
    start = Button("Start", route("start", match.id), ButtonStyle.primary)
    return [join_buttons(match), [start, Button("Withdraw", route("withdraw", match.id))]]
