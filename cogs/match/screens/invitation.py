"""A match's message before it has a board: the invitation, the open table, or a team game's sides."""

from discord import ButtonStyle

from bot import limits
from bot.clock import spell_length
from bot.locales import _, listing, ngettext, pgettext, worded
from bot.locales.signs import separator
from bot.matches.actions.teams import team_name
from bot.matches.game.game import Game, GameOptions
from bot.matches.model import Match, Options, Seat
from bot.people.person import mention
from cogs.match.presenter import presenter_of
from cogs.ui.screen import Block, Button, Menu, Row, Screen, lines, route, small
from cogs.ui.words import computer_name, members, name, soon

SHOWN_MEMBERS = 60
"""Of all sides together."""


def notes_on(game: Game, options: Options, game_options: GameOptions, *, could_be_rated: bool) -> list[str]:
    """All that differs from the plainest game."""
    notes = game.notes(game_options) + ([_("quiz mode")] if options.practice else [])
    return [*notes, _("unrated")] if could_be_rated and not options.rated else notes


def terms(match: Match) -> list[str]:
    between_people = not (match.has_computer or match.has_teams)
    return notes_on(match.kind, match.options, match.game_options, could_be_rated=between_people)


def clock_note(options: Options) -> str:
    return (
        _("no clock") if options.clock == "off" else _("{length} a turn", length=spell_length(options.clock))
    )


def join_buttons(match: Match) -> Row:
    return [
        Button(
            _("Join {team}", team=team_name(seat.team.key)),
            route("side", match.id, seat.team.key),
            emoji=match.kind.emblems[seat.emblem].emoji if seat.emblem else None,
        )
        for seat in match.seats
        if seat.team and seat.team.role is None and seat.left_at is None
    ]


def invitation_screen(match: Match, warning: str | None) -> Screen:
    notes = [*terms(match), clock_note(match.options)]
    notes += [_("in its own thread")] if match.wants_thread else []
    notes.append(_("closes {when}", when=soon(match.created + limits.INVITATION_LIFE)))
    footer = lines(small(separator().join(notes)), small(warning))
    if match.has_teams:
        heading = _("{title}: team game", title=match.title)
        return Screen([f"### {heading}\n{_sides(match)}", footer, *_team_controls(match)])
    host = mention(match.host)
    guests = listing(name(match, seat) for seat in match.seats if seat.user != match.host)
    if match.open_table:
        call = _("{host} has opened a table. Anyone can join!", host=host)
    elif match.options.first == "seated":
        call = _("{host} asks {guests} for a rematch!", host=host, guests=guests)
    else:
        call = _("{host} challenges {guests}!", host=host, guests=guests)
    listed = match.kind.most_seats > 2 or match.kind.emblems
    seats = lines(*(_seat_line(match, seat) for seat in match.seats)) if listed else None
    return Screen([f"### {match.title}\n{call}", _score(match), seats, footer, *_controls(match)])


def _seat_line(match: Match, seat: Seat) -> str:
    line = f"{'✅' if seat.accepted else '⏳'} {name(match, seat)}"
    emblem = match.kind.emblems[seat.emblem] if seat.emblem else None
    return f"{line}{separator()}{emblem.emoji} {worded(emblem.name)}" if emblem else line


def _score(match: Match) -> str | None:
    if not match.score:
        return None
    *wins, draws = match.score
    return lines(
        _("**Wins so far**"),
        *(f"{name(match, seat)}{separator()}**{won}**" for seat, won in zip(match.seats, wins, strict=True)),
        ngettext("{count} draw", "{count} draws", draws) if draws else None,
    )


def _start(match: Match) -> Button:
    return Button(_("Start"), route("start", match.id), ButtonStyle.primary)


def _withdraw(match: Match) -> Button:
    return Button(pgettext("an invitation", "Withdraw"), route("withdraw", match.id))


def _controls(match: Match) -> list[Block]:
    game, decline = match.kind, route("decline", match.id)
    if match.open_table:
        join = Button(_("Join"), route("join", match.id), ButtonStyle.success)
        row = [join, _start(match), Button(_("Leave"), decline)]
    else:
        accept = Button(_("Accept"), route("accept", match.id), ButtonStyle.success)
        row = [accept, Button(_("Decline"), decline), _withdraw(match)]
    emblems = [
        Button(worded(emblem.name), route("clan", match.id, key), emoji=emblem.emoji)
        for key, emblem in game.emblems.items()
        if key not in match.emblems
    ]
    # At a table for two, a computer would be the whole opposition, and that has a command of its own.
    levels = game.computer.levels if game.computer and match.open_table and game.most_seats > 2 else ()
    computers = [
        Button(computer_name(game, level), route("fill", match.id, len(match.seats), level), emoji="🤖")
        for level in levels
    ]
    return [
        row,
        Menu(presenter_of(match.game).emblem_prompt(), emblems) if emblems else None,
        Menu(_("Host: add a computer"), computers) if computers else None,
    ]


def _sides(match: Match) -> str:
    how = (
        _("Each side's captain moves for it.")
        if match.options.captains
        else _("Each side votes on its moves.")
    )
    sides = [_("{host} is hosting.", host=mention(match.host)) + f" {how}"]
    for seat in match.seats:
        bullet = match.kind.emblems[seat.emblem].emoji if seat.emblem else "-"
        if seat.team and seat.team.role:
            sides.append(f"{bullet} " + _("Everyone in {role}", role=name(match, seat)))
        else:
            who = members(seat, SHOWN_MEMBERS // len(match.seats)) or _("nobody yet")
            sides.append(f"{bullet} " + _("**{team}:** {members}", team=name(match, seat), members=who))
    return lines(*sides)


def _team_controls(match: Match) -> list[Block]:
    joins = join_buttons(match)
    leave = [Button(_("Leave"), route("leave-side", match.id))] if joins else []
    return [joins, [_start(match), *leave, _withdraw(match)]]


def offer_to_block(declined: Match, user: int) -> Screen | None:
    """For someone who has just declined. The same control also leaves a table."""
    host = declined.host
    if declined.open_table or host == user or not isinstance(host, int):
        return None
    offer = _("Want no more challenges from {player}? They won't be told.", player=mention(host))
    return Screen([offer, [Button(_("Block"), route("block", host))]], accent=None)
