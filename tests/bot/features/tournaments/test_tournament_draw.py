from collections import Counter
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from bot.features.tournaments import draw
from bot.features.tournaments.model import FEWEST, KNOCKOUT, MOST, ROUND_ROBIN, Bracket, Pairing, Tournament
from bot.games.lineoffour.options import LineOptions
from bot.matches.model import Options, Status
from cogs.features.tournaments.bracket import bracket_screen

LONGEST_ID = 10**19
SIZES = range(FEWEST, MOST + 1)


def entered(form, entrants):
    options = Options(practice=True, rated=False), LineOptions(opening="swap")
    return Tournament(1, "lineoffour", form, 1, 1, LONGEST_ID, 0, *options, Status.ACTIVE, entrants=entrants)


def rounds(form, size, settled="played"):
    """The tournament as each round is drawn, and again once it is settled."""
    rng, tournament = Random(size), entered(form, tuple(range(LONGEST_ID, LONGEST_ID + size)))
    while tournament.round < tournament.rounds:
        earlier = tournament.pairings
        drawn = [replace(each, match=len(each.players) - 1) for each in draw.next_round(tournament, rng)]
        yield replace(tournament, pairings=(*earlier, *drawn))
        ended = [replace(each, settled=settled, winner=rng.choice(each.players)) for each in drawn]
        tournament = replace(tournament, pairings=(*earlier, *ended))
        yield tournament


def played_out(form, size):
    *_, tournament = rounds(form, size)
    return tournament, [each.players for each in tournament.pairings if len(each.players) == 2]


def test_in_a_round_robin_everyone_meets_once_and_moves_first_in_half_their_games():
    for size in SIZES:
        tournament, games = played_out(ROUND_ROBIN, size)
        assert sorted(tuple(sorted(game)) for game in games) == list(combinations(tournament.entrants, 2))
        for number in range(1, tournament.rounds + 1):
            seated = [user for each in tournament.in_round(number) for user in each.players]
            assert sorted(seated) == list(tournament.entrants)
        firsts = Counter(first for first, _ in games)
        assert {firsts[user] for user in tournament.entrants} <= {(size - 1) // 2, size // 2}


def test_a_knockout_has_byes_only_in_round_one_and_leaves_one_player_unbeaten():
    for size in SIZES:
        tournament, games = played_out(KNOCKOUT, size)
        assert len(games) == size - 1
        assert all(len(each.players) == 2 or each.round == 1 for each in tournament.pairings)
        beaten = {user for each in tournament.pairings for user in each.players if user != each.winner}
        assert list(set(tournament.entrants) - beaten) == draw.champions(tournament)


def test_in_a_knockout_the_first_move_goes_to_whoever_has_had_less_of_it():
    for size in SIZES:
        lead = Counter()
        for first, second in played_out(KNOCKOUT, size)[1]:
            assert lead[first] <= lead[second]
            lead.update({first: 1, second: -1})


def table_of(*results):
    pairings = [
        Pairing(1, (a, b), match=1, settled="played" if won else "draw", winner=a if won else None)
        for a, b, won in results
    ]
    entrants = tuple(sorted({user for each in pairings for user in each.players}))
    return replace(entered(ROUND_ROBIN, entrants), pairings=tuple(pairings))


def test_level_points_are_split_by_whom_they_came_from():
    tournament = table_of((2, 1, True), (1, 3, True), (1, 4, True), (2, 3, True), (4, 2, True), (3, 4, True))
    assert [(each.user, each.points) for each in draw.standings(tournament)] == [
        (2, 2),
        (1, 2),
        (4, 1),
        (3, 1),
    ]
    assert draw.champions(tournament) == [2]


def test_players_whom_nothing_splits_share_the_title():
    tournament = table_of((1, 2, False), (1, 3, True), (2, 3, True))
    assert [(each.place, each.points) for each in draw.standings(tournament)] == [(1, 1.5), (1, 1.5), (3, 0)]
    assert draw.champions(tournament) == [1, 2]


@pytest.mark.parametrize("form", [KNOCKOUT, ROUND_ROBIN])
def test_there_is_no_winner_unless_someone_has_moved(form):
    tournament, _ = played_out(form, 4)
    first, *others = (replace(each, idle=True) for each in tournament.pairings)
    assert draw.champions(replace(tournament, pairings=(first, *others))) == []
    assert draw.champions(replace(tournament, pairings=(replace(first, idle=False), *others)))


@pytest.mark.parametrize("form", [KNOCKOUT, ROUND_ROBIN])
def test_the_message_of_32_players_stays_within_discords_limit(form):
    stages = list(rounds(form, MOST, settled="walkover"))
    stages = [replace(each, withdrawn=each.entrants) for each in (*stages[:2], *stages[-3:])]
    sign_up = replace(stages[0], status=Status.WAITING)
    for tournament in (sign_up, *stages, replace(stages[-1], status=Status.FINISHED)):
        blocks = bracket_screen(Bracket(tournament, {1: LONGEST_ID})).blocks
        assert sum(len(block) for block in blocks if isinstance(block, str)) <= 4000
