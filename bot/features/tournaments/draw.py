"""Who meets whom in each round, who moves first, and who leads."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from bot.features.tournaments.model import KNOCKOUT, Pairing, Tournament
from bot.people.person import Person


def next_round(tournament: Tournament, rng: Random) -> list[Pairing]:
    number = tournament.round + 1
    groups = _knockout(tournament, rng) if tournament.format == KNOCKOUT else _round_robin(tournament, number)
    return [Pairing(number, players) for players in groups]


def _round_robin(tournament: Tournament, number: int) -> list[tuple[Person, ...]]:
    """The circle method. With an odd number of players, whoever meets the empty place has a bye."""
    entrants, turning = tournament.entrants, tournament.rounds
    circle = [turning, *((place + number) % turning for place in range(turning))]
    groups = []
    for index in range(len(circle) // 2):
        low, high = sorted((circle[index], circle[-1 - index]))
        # By the parity of their places, everyone moves first in half of their games, give or take one.
        order = (low, high) if (low + high) % 2 else (high, low)
        groups.append(tuple(entrants[place] for place in order if place < len(entrants)))
    return groups


def _knockout(tournament: Tournament, rng: Random) -> list[tuple[Person, ...]]:
    if tournament.pairings:
        winners = [pairing.winner for pairing in tournament.in_round(tournament.round)]
        groups = [
            [user for user in winners[at : at + 2] if user is not None] for at in range(0, len(winners), 2)
        ]
    else:
        # Dealing the players out in turn gives every pairing one before any gets two, so byes come only now.
        pairings = 2 ** (tournament.rounds - 1)
        groups = [list(tournament.entrants[index::pairings]) for index in range(pairings)]
    lead: Counter[Person] = Counter()
    for played in tournament.pairings:
        if played.match and not played.replayed:
            lead.update({played.players[0]: 1, played.players[1]: -1})
    return [tuple(sorted(group, key=lambda user: (lead[user], rng.random()))) for group in groups]


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    user: Person
    points: float


def standings(tournament: Tournament) -> list[Standing]:
    """A win is 1 and a draw ½. Ties are split by the points of those beaten, and otherwise shared."""
    earned = [
        (user, other, 1.0 if pairing.winner == user else 0.5 if pairing.settled == "draw" else 0.0)
        for pairing in tournament.pairings
        if len(pairing.players) == 2
        for user, other in (pairing.players, pairing.players[::-1])
    ]
    points = {user: sum(score for who, _, score in earned if who == user) for user in tournament.entrants}
    merit = {
        user: (points[user], sum(score * points[other] for who, other, score in earned if who == user))
        for user in tournament.entrants
    }
    ranked = sorted(tournament.entrants, key=lambda user: merit[user], reverse=True)
    return [
        Standing(1 + sum(merit[other] > merit[user] for other in ranked), user, points[user])
        for user in ranked
    ]


def champions(tournament: Tournament) -> list[Person]:
    if all(
        pairing.idle or (pairing.match is None and not pairing.replayed) for pairing in tournament.pairings
    ):
        return []
    if tournament.format == KNOCKOUT:
        winner = tournament.pairings[-1].winner
        return [] if winner is None else [winner]
    return [standing.user for standing in standings(tournament) if standing.place == 1 and standing.points]
