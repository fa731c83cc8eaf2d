"""A tournament's one message, and the private panel of its details. Make one with a picture in a thread."""

from discord import ButtonStyle

from bot.features.tournaments.model import FEWEST, KNOCKOUT, Bracket, Division, Seasons, Tournament
from bot.locales import _, listing, ngettext, pgettext
from bot.locales.languages import in_language
from bot.locales.signs import separator
from bot.matches.game.registry import GAMES, LADDERS
from bot.matches.model import Status
from bot.people.person import mention
from cogs.features.tournaments import standings
from cogs.features.tournaments.words import division_name, outlook, progress, sign_up_end, verdict
from cogs.match.screens.buttons import play_my_turns
from cogs.match.screens.invitation import clock_note, notes_on
from cogs.ui.screen import GOLD, GREEN, GREY, Block, Button, Menu, Row, Screen, Style, lines, route, small
from cogs.ui.words import event_name, soon

_NAMED_AT_SIGN_UP = 32


def bracket_screen(bracket: Bracket, *, pictures: bool) -> Screen:
    tournament = bracket.tournament
    with in_language(tournament.language):
        heading = lines(f"### 🏆 {event_name(tournament.event)}", _terms(tournament))
        if tournament.cancelled:
            return Screen(
                [heading, verdict(tournament), [_details(tournament)] if _has_games(bracket) else None], GREY
            )
        if tournament.status is Status.WAITING:
            return Screen([heading, *_sign_up(tournament)])
        body = _body(bracket, Style(tournament.options.style).possible(pictures=pictures))
        if tournament.seasons:
            return Screen([heading, *body, *_next_season(tournament, tournament.seasons)])
        if tournament.status is Status.FINISHED:
            return Screen([heading, *body, [_details(tournament)]], GREEN)
        leave = Button(
            pgettext("from a tournament", "Withdraw"), route("cup-confirm", tournament.id, "leave")
        )
        return Screen(
            [heading, *body, [play_my_turns(), _details(tournament)], [leave, _call_off(tournament)]], GOLD
        )


def details_screen(bracket: Bracket, style: Style, *, is_host: bool) -> Screen:
    tournament, table = bracket.tournament, bracket.table or bracket.tournament
    games = [standings.pairing_line(table.in_play[match], bracket.threads) for match in bracket.threads]
    row = [Button(_("Champions"), route("cup-champions"))]
    row += [Button(_("Download results"), route("cup-results", tournament.id))] if is_host else []
    return Screen(
        [
            f"### 🏆 {event_name(tournament.event)}",
            *_body(bracket, style),
            None if table.format == KNOCKOUT else lines(*games),
            *(_other_tables(tournament, table.division) if table.division else ()),
            row,
            # A league's own message has no room for it.
            [_call_off(tournament)] if is_host and tournament.seasons and not tournament.cancelled else None,
        ]
    )


def _has_games(bracket: Bracket) -> bool:
    return bool(bracket.table or bracket.tournament.pairings)


def _terms(tournament: Tournament) -> str | None:
    notes = notes_on(GAMES[tournament.game], tournament.options, tournament.game_options, could_be_rated=True)
    event = tournament.event
    kind = [_(event.kind, game=LADDERS[tournament.ladder])] if event.name else []
    host = _("Hosted by {host}", host=mention(tournament.host))
    return small(separator().join([*kind, host, clock_note(tournament.options), *notes]))


def _body(bracket: Bracket, style: Style) -> list[Block]:
    table = bracket.table or bracket.tournament
    ended = verdict(table) if table.status is Status.FINISHED else None
    if table.format == KNOCKOUT:
        return [ended, *standings.rounds(table, bracket.threads)]
    title = f"**{division_name(table.division)}**" if table.division else _("**Standings**")
    return [lines(title, ended or small(progress(table))), *standings.table(table, style)]


def _details(tournament: Tournament) -> Button:
    return Button(
        _("All divisions") if tournament.seasons else _("Details"), route("cup-details", tournament.id, 0, 0)
    )


def _call_off(tournament: Tournament) -> Button:
    return Button(_("Call off"), route("cup-confirm", tournament.id, "cancel"))


def _join(tournament: Tournament, style: ButtonStyle) -> Button:
    return Button(_("Join"), route("cup-join", tournament.id), style)


def _leave(tournament: Tournament) -> Button:
    return Button(_("Leave"), route("cup-leave", tournament.id))


def _next_season(league: Tournament, seasons: Seasons) -> list[Block]:
    entered = ngettext("{count} player is in.", "{count} players are in.", len(league.entrants))
    return [
        f"{outlook(seasons)} {entered}",
        [_details(league), _join(league, ButtonStyle.secondary), _leave(league)],
    ]


def _other_tables(league: Tournament, shown: Division) -> list[Block]:
    def to(label: str, season: int, level: int) -> Button:
        return Button(label, route("cup-details", league.id, season, level))

    levels = [
        to(_("Division {level}", level=level), shown.season, level) for level in range(1, shown.levels + 1)
    ]
    latest = league.seasons.number if league.seasons else shown.season
    seasons: Row = [
        to(_("Season {season}", season=season), season, 0)
        for season in (shown.season - 1, shown.season + 1)
        if 1 <= season <= latest
    ]
    return [Menu(_("Another division…"), levels) if shown.levels > 1 else None, seasons]


def _sign_up(tournament: Tournament) -> list[Block]:
    entrants, seasons = tournament.entrants, tournament.seasons
    named = [mention(user) for user in entrants[:_NAMED_AT_SIGN_UP]]
    if others := len(entrants) - len(named):
        named.append(ngettext("{count} more", "{count} more", others))
    size = {"fewest": FEWEST, "most": tournament.most_players}
    if seasons and not seasons.paused:
        rules = _("For {fewest} to {most} players, in divisions. Each season, the best go up.", **size)
    else:
        rules = _(
            "For {fewest} to {most} players. Sign-up ends {when}.", when=soon(sign_up_end(tournament)), **size
        )
    start = Button(
        _("Start"),
        route("cup-start", tournament.id),
        ButtonStyle.secondary if seasons else ButtonStyle.primary,
    )
    return [
        lines(
            _("**Players ({number})**", number=len(entrants)),
            listing(named) if named else _("Nobody yet. Be the first!"),
            outlook(seasons) if seasons else None,
            small(rules),
        ),
        [_join(tournament, ButtonStyle.success), start, _leave(tournament), _call_off(tournament)],
    ]
