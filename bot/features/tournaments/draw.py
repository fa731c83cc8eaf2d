"""Who meets whom, who moves first, which games may start, and who leads."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from bot.features.tournaments.model import KNOCKOUT, Pairing, Tournament
from bot.people.person import Person


def new_pairings(tournament: Tournament, rng: Random) -> list[Pairing]:
    """Those whose players have become known."""
    if tournament.format == KNOCKOUT:
        return list(_knockout(tournament, rng))
    drawn = max((each.round for each in tournament.pairings), default=0)
    return [
        Pairing(number, players)
        for number in range(drawn + 1, tournament.rounds + 1)
        for players in _round_robin(tournament, number)
    ]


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


def by_slot(tournament: Tournament, number: int) -> dict[int, Pairing]:
    """A knockout's round, from the top of the bracket down."""
    listed = enumerate(tournament.in_round(number))
    return dict(sorted((index if each.slot is None else each.slot, each) for index, each in listed))


def _seeds(rounds: int) -> list[int]:
    """From the top of the bracket down, so that the best meet last and get the byes."""
    seeds = [0]
    for _round in range(rounds):
        seeds = [seed for better in seeds for seed in (better, 2 * len(seeds) - 1 - better)]
    return seeds


def _knockout(tournament: Tournament, rng: Random) -> Iterator[Pairing]:
    lead: Counter[Person] = Counter()
    for played in tournament.pairings:
        if played.match and not played.replayed:
            lead.update({played.players[0]: 1, played.players[1]: -1})
    entrants, seeds = tournament.entrants, _seeds(tournament.rounds)
    through = {at: entrants[seed] if seed < len(entrants) else None for at, seed in enumerate(seeds)}
    for number in range(1, tournament.rounds + 1):
        drawn = by_slot(tournament, number)
        for slot in range(len(seeds) >> number):
            if slot not in drawn and 2 * slot in through and 2 * slot + 1 in through:
                players = (each for each in (through[2 * slot], through[2 * slot + 1]) if each is not None)
                yield Pairing(
                    number, tuple(sorted(players, key=lambda it: (lead[it], rng.random()))), slot=slot
                )
        through = {slot: each.winner for slot, each in drawn.items() if each.settled}


def startable(pairings: Sequence[Pairing], at_once: int, elsewhere: Mapping[Person, int]) -> list[int]:
    """The indexes of the waiting pairings whose players both have a place free, the earliest first."""
    busy = Counter(elsewhere)
    busy.update(user for each in pairings if each.match and not each.settled for user in each.players)
    chosen = []
    for index, each in enumerate(pairings):
        if each.is_waiting and all(busy[user] < at_once for user in each.players):
            busy.update(each.players)
            chosen.append(index)
    return chosen


def scores(tournament: Tournament) -> dict[Person, dict[Person, float]]:
    """What each player has taken from each opponent so far: 1 for a win, and ½ for a draw."""
    taken: dict[Person, dict[Person, float]] = {user: {} for user in tournament.entrants}
    for game in tournament.games:
        for user, other in (game.players, game.players[::-1]) if game.settled else ():
            taken[user][other] = 1.0 if game.winner == user else 0.5 if game.settled == "draw" else 0.0
    return taken


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    user: Person
    points: float


def standings(tournament: Tournament) -> list[Standing]:
    """Ties are split by the points of those beaten, and otherwise shared."""
    taken = scores(tournament)
    points = {user: sum(theirs.values(), 0.0) for user, theirs in taken.items()}
    merit = {
        user: (points[user], sum(score * points[other] for other, score in theirs.items()))
        for user, theirs in taken.items()
    }
    ranked = sorted(tournament.entrants, key=lambda user: merit[user], reverse=True)
    return [
        Standing(1 + sum(merit[other] > merit[user] for other in ranked), user, points[user])
        for user in ranked
    ]


def nobody_moved(tournament: Tournament) -> bool:
    return all(each.idle or (each.match is None and not each.replayed) for each in tournament.pairings)


def champions(tournament: Tournament) -> list[Person]:
    """Of a tournament that has been played to its end."""
    if nobody_moved(tournament):
        return []
    if tournament.format == KNOCKOUT:
        winner = tournament.pairings[-1].winner
        return [] if winner is None else [winner]
    return [standing.user for standing in standings(tournament) if standing.place == 1 and standing.points]
