"""A tournament's one message: the sign-up, then the standings or the bracket."""

from discord import ButtonStyle

from bot import limits
from bot.features.tournaments import draw
from bot.features.tournaments.model import FEWEST, KNOCKOUT, MOST, Bracket, Pairing, Tournament
from bot.features.tournaments.running import TournamentEnded
from bot.locales import N_, _, listing, ngettext, pgettext, series
from bot.locales.languages import in_language
from bot.matches.game.registry import GAMES, LADDERS
from bot.matches.model import Status
from bot.people.person import mention
from cogs.match.screens.invitation import clock_note, notes_on
from cogs.match.wording import news_text
from cogs.ui.screen import GOLD, GREEN, GREY, Block, Button, Screen, lines, route, small
from cogs.ui.words import soon

_STAGES = (N_("Final"), N_("Semi-finals"), N_("Quarter-finals"))
_WON = {
    "played": N_("✅ {winner} beat {loser}"),
    "withdrawal": N_("✅ {winner} wins: {loser} withdrew"),
    "walkover": N_("✅ {winner} wins: {loser} withdrew (walkover)"),
    "no-show": N_("✅ {winner} beat {loser} (no-show)"),
    "lot": N_("✅ {winner} beat {loser} (by lot)"),
}


def title_of(tournament: Tournament) -> str:
    game = LADDERS[tournament.ladder]
    if tournament.format == KNOCKOUT:
        return _("{game} knockout", game=game)
    return _("{game} round robin", game=game)


def bracket_link(tournament: Tournament) -> str:
    channel = f"https://discord.com/channels/{tournament.guild}/{tournament.channel}"
    return f"[{title_of(tournament)}]({f'{channel}/{tournament.message}' if tournament.message else channel})"


def verdict(tournament: Tournament) -> str:
    if tournament.cancelled:
        return _("This tournament was called off.")
    winners = [mention(user) for user in draw.champions(tournament)]
    if not winners:
        return _("The tournament is over, with no winner.")
    return ngettext(
        "🎉 **{players} wins the tournament!**",
        "🎉 **{players} share the tournament!**",
        len(winners),
        players=listing(winners),
    )


def bracket_screen(bracket: Bracket) -> Screen:
    with in_language(bracket.tournament.language):
        return _screen(bracket)


def _screen(bracket: Bracket) -> Screen:
    tournament = bracket.tournament
    notes = notes_on(GAMES[tournament.game], tournament.options, tournament.game_options, could_be_rated=True)
    terms = [_("Hosted by {host}", host=mention(tournament.host)), clock_note(tournament.options), *notes]
    heading = lines(f"### 🏆 {title_of(tournament)}", small(" · ".join(terms)))
    if tournament.cancelled:
        return Screen([heading, verdict(tournament)], GREY)
    if tournament.status is Status.WAITING:
        return Screen([heading, *_sign_up(tournament)])
    body = _rounds(bracket) if tournament.format == KNOCKOUT else _table(bracket)
    if tournament.status is Status.ACTIVE:
        leave = Button(
            pgettext("from a tournament", "Withdraw"), route("cup-confirm", tournament.id, "leave")
        )
        return Screen([heading, *body, [leave, _call_off(tournament)]], GOLD)
    return Screen([heading, verdict(tournament), *body], GREEN)


def _call_off(tournament: Tournament) -> Button:
    return Button(_("Call off"), route("cup-confirm", tournament.id, "cancel"))


def _sign_up(tournament: Tournament) -> list[Block]:
    entrants, closes = tournament.entrants, soon(tournament.created + limits.SIGN_UP_LIFE)
    return [
        lines(
            _("**Players ({number})**", number=len(entrants)),
            listing(map(mention, entrants)) if entrants else _("Nobody yet. Be the first!"),
            small(
                _(
                    "For {fewest} to {most} players. Sign-up ends {when}.",
                    fewest=FEWEST,
                    most=MOST,
                    when=closes,
                )
            ),
        ),
        [
            Button(_("Join"), route("cup-join", tournament.id), ButtonStyle.success),
            Button(_("Start"), route("cup-start", tournament.id), ButtonStyle.primary),
            Button(_("Leave"), route("cup-leave", tournament.id)),
            _call_off(tournament),
        ],
    ]


def _pairing(bracket: Bracket, pairing: Pairing) -> str:
    first, second = map(mention, pairing.players)
    pair = _("{first} v {second}", first=first, second=second)
    if pairing.settled is None:
        thread = bracket.threads.get(pairing.match) if pairing.match else None
        line = _("⏳ {pair} in {thread}", pair=pair, thread=f"<#{thread}>") if thread else f"⏳ {pair}"
        return f"{line} " + pgettext("a drawn game is played again", "(replay)") if pairing.replayed else line
    if pairing.winner is None:
        return (
            _("🤝 {pair}: drawn", pair=pair)
            if pairing.settled == "draw"
            else _("▫️ {pair}: not played", pair=pair)
        )
    loser = next(user for user in pairing.players if user != pairing.winner)
    return _(_WON[pairing.settled], winner=mention(pairing.winner), loser=mention(loser))


def _round(bracket: Bracket, number: int, title: str) -> str:
    pairings = bracket.tournament.in_round(number)
    byes = [mention(pairing.players[0]) for pairing in pairings if len(pairing.players) == 1]
    return lines(
        f"**{title}**",
        *(_pairing(bracket, pairing) for pairing in pairings if len(pairing.players) == 2),
        small(_("Bye: {players}", players=series(byes))) if byes else None,
    )


def round_title(tournament: Tournament, number: int) -> str:
    if tournament.format != KNOCKOUT:
        return _("Round {number} of {rounds}", number=number, rounds=tournament.rounds)
    to_go = tournament.rounds - number
    return _(_STAGES[to_go]) if to_go < len(_STAGES) else _("Round {number}", number=number)


def _rounds(bracket: Bracket) -> list[Block]:
    """The round in play comes first."""
    tournament = bracket.tournament
    return [
        _round(bracket, number, round_title(tournament, number)) for number in range(tournament.round, 0, -1)
    ]


def _table(bracket: Bracket) -> list[Block]:
    tournament, standings = bracket.tournament, [_("**Standings**")]
    for standing in draw.standings(tournament):
        whole, half = divmod(standing.points, 1)
        points = f"{int(whole) or ''}½" if half else str(int(whole))
        line = f"**{standing.place}.** {mention(standing.user)} · {points}"
        standings.append(
            f"{line} " + pgettext("after the name of a player", "(withdrew)")
            if standing.user in tournament.withdrawn
            else line
        )
    current = _round(bracket, tournament.round, round_title(tournament, tournament.round))
    return [lines(*standings), current if tournament.status is Status.ACTIVE else None]


@news_text(TournamentEnded)
def _tournament_ended(piece: TournamentEnded, tournament: Tournament, reader: int | None) -> str:
    return _("{game}: {what}", game=bracket_link(tournament), what=verdict(tournament))
