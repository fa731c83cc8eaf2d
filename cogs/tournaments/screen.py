"""A tournament's one message: the sign-up, then the standings or the bracket."""

from collections.abc import Mapping

from discord import ButtonStyle

from bot import limits
from bot.clock import spell_length
from bot.matches.model import Status
from bot.tournaments import draw
from bot.tournaments.model import FEWEST, KNOCKOUT, MOST, Pairing, Tournament
from cogs.ui.screen import GOLD, GREEN, GREY, Block, Button, Screen, route
from cogs.ui.words import listing, person, soon

_STAGES = ("Final", "Semi-finals", "Quarter-finals")
_HOW = {"played": "", "walkover": " (walkover)", "no-show": " (no-show)", "lot": " (by lot)"}


def tournament_screen(tournament: Tournament, threads: Mapping[int, int]) -> Screen:
    """`threads` has the channel of each match in play."""
    options = tournament.options
    terms = [f"Hosted by {person(tournament.host)}", f"{spell_length(options.clock)} a turn"]
    terms += [f"{options.opening} opening"] if options.opening != "standard" else []
    terms += ["practice mode"] if options.practice else []
    terms += [] if options.rated else ["unrated"]
    heading = f"### 🏆 {tournament.title}\n-# {' · '.join(terms)}"
    if tournament.cancelled:
        return Screen([heading, "This tournament was called off."], GREY)
    if tournament.status is Status.WAITING:
        return Screen([heading, *_sign_up(tournament)])
    body = _bracket(tournament, threads) if tournament.format == KNOCKOUT else _table(tournament, threads)
    if tournament.status is Status.ACTIVE:
        leave = Button("Withdraw", route("cup-confirm", tournament.id, "leave"))
        return Screen([heading, *body, [leave, _call_off(tournament)]], GOLD)
    winners = [person(user) for user in draw.champions(tournament)]
    verdict = (
        f"🎉 **{listing(winners)} {'wins' if len(winners) == 1 else 'share'} the tournament!**"
        if winners
        else None
    )
    return Screen([heading, verdict or "The tournament is over, with no winner.", *body], GREEN)


def _call_off(tournament: Tournament) -> Button:
    return Button("Call off", route("cup-confirm", tournament.id, "cancel"))


def _sign_up(tournament: Tournament) -> list[Block]:
    names = listing(map(person, tournament.entrants)) if tournament.entrants else "Nobody yet. Be the first!"
    closes = soon(tournament.created + limits.SIGN_UP_LIFE)
    return [
        f"**Players ({len(tournament.entrants)})**\n{names}\n"
        f"-# For {FEWEST} to {MOST} players. Sign-up ends {closes}.",
        [
            Button("Join", route("cup-join", tournament.id), ButtonStyle.success),
            Button("Start", route("cup-start", tournament.id), ButtonStyle.primary),
            Button("Leave", route("cup-leave", tournament.id)),
            _call_off(tournament),
        ],
    ]


def _pairing(pairing: Pairing, threads: Mapping[int, int]) -> str:
    names = " v ".join(map(person, pairing.players))
    if pairing.settled is None:
        where = f" in <#{threads[pairing.match]}>" if pairing.match and pairing.match in threads else ""
        return f"⏳ {names}{where}{' (replay)' * pairing.replayed}"
    if pairing.winner is None:
        return f"🤝 {names}: drawn" if pairing.settled == "draw" else f"➖ {names}: not played"
    loser = next(user for user in pairing.players if user != pairing.winner)
    return f"✅ {person(pairing.winner)} beat {person(loser)}{_HOW[pairing.settled]}"


def _round(tournament: Tournament, number: int, title: str, threads: Mapping[int, int]) -> str:
    pairings = tournament.in_round(number)
    lines = [_pairing(pairing, threads) for pairing in pairings if len(pairing.players) == 2]
    if byes := [person(pairing.players[0]) for pairing in pairings if len(pairing.players) == 1]:
        lines.append(f"-# Bye: {', '.join(byes)}")
    return "\n".join([f"**{title}**", *lines])


def _bracket(tournament: Tournament, threads: Mapping[int, int]) -> list[Block]:
    """The round in play comes first."""
    blocks: list[Block] = []
    for number in range(tournament.round, 0, -1):
        to_go = tournament.rounds - number
        blocks.append(
            _round(tournament, number, _STAGES[to_go] if to_go < len(_STAGES) else f"Round {number}", threads)
        )
    return blocks


def _table(tournament: Tournament, threads: Mapping[int, int]) -> list[Block]:
    lines = ["**Standings**"]
    for standing in draw.standings(tournament):
        points = f"{standing.points:g}".replace("0.5", "½", standing.points < 1).replace(".5", "½")
        gone = " (withdrew)" if standing.user in tournament.withdrawn else ""
        lines.append(f"**{standing.place}.** {person(standing.user)} · {points}{gone}")
    current = _round(
        tournament, tournament.round, f"Round {tournament.round} of {tournament.rounds}", threads
    )
    return ["\n".join(lines), current if tournament.status is Status.ACTIVE else None]
