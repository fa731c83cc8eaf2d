import math
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.features.tournaments import divisions, draw
from bot.features.tournaments.divisions import Claim
from bot.features.tournaments.model import (
    FEWEST,
    KNOCKOUT,
    MOST,
    MOST_IN_A_LEAGUE,
    ROUND_ROBIN,
    Bracket,
    Division,
    Pairing,
    Tournament,
)
from bot.games.lineoffour.options import LineOptions
from bot.matches.model import Options, Status
from cogs.features.tournaments.bracket import bracket_screen

LONGEST_ID = 10**19
SIZES = range(FEWEST, MOST + 1)


def entered(form, entrants):
    options = Options(practice=True, rated=False), LineOptions(opening="swap")
    return Tournament(1, "lineoffour", form, 1, 1, LONGEST_ID, 0, *options, Status.ACTIVE, entrants=entrants)


def stages(form, size, settled="played", at_once=1, rng=None):
    """The tournament after each start of games. They end in any order."""
    rng, tournament = rng or Random(size), entered(form, tuple(range(LONGEST_ID, LONGEST_ID + size)))
    while True:
        pairings = [*tournament.pairings, *draw.new_pairings(tournament, rng)]
        byes = [index for index, each in enumerate(pairings) if len(each.players) == 1 and not each.settled]
        for index in byes:
            pairings[index] = replace(pairings[index], settled="bye", winner=pairings[index].players[0])
        for index in [] if byes else draw.startable(pairings, at_once, {}):
            pairings[index] = replace(pairings[index], match=index + 1)
        tournament = replace(tournament, pairings=tuple(pairings))
        if byes:
            continue
        yield tournament
        if not (in_play := list(tournament.in_play)):
            return
        for match in rng.sample(in_play, rng.randint(1, len(in_play))):
            game = pairings[match - 1]
            pairings[match - 1] = replace(game, settled=settled, winner=rng.choice(game.players))
        tournament = replace(tournament, pairings=tuple(pairings))


def played_out(form, size):
    *_, tournament = stages(form, size)
    return tournament, [each.players for each in tournament.games]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(FEWEST, MOST), st.sampled_from([1, 2, 7, 12]), st.integers())
def test_nobody_is_over_their_limit_and_no_game_waits_without_need(size, at_once, seed):
    for tournament in stages(ROUND_ROBIN, size, at_once=at_once, rng=Random(seed)):
        busy = Counter(user for each in tournament.in_play.values() for user in each.players)
        assert max(busy.values(), default=0) <= at_once
        assert all(at_once in map(busy.get, each.players) for each in tournament.pairings if each.is_waiting)
    assert sorted(tuple(sorted(each.players)) for each in tournament.games) == list(
        combinations(tournament.entrants, 2)
    )
    assert all(each.settled for each in tournament.pairings)


def test_a_round_robin_that_was_drawn_round_by_round_gets_the_rest_of_the_same_draw():
    whole = draw.new_pairings(fresh := entered(ROUND_ROBIN, (1, 2, 3, 4, 5)), Random())
    begun = replace(fresh, pairings=tuple(each for each in whole if each.round <= 2))
    assert [*begun.pairings, *draw.new_pairings(begun, Random())] == whole


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(FEWEST, MOST_IN_A_LEAGUE), st.integers(0, 20), st.integers())
def test_divisions_are_at_most_eight_and_promotion_holds_whoever_joins_or_leaves(size, churn, seed):
    rng = Random(seed)
    dealt = divisions.deal({user: Claim.of_newcomer(-user) for user in range(size)})
    assert [user for each in dealt for user in each] == list(range(size))
    assert len(dealt) == math.ceil(size / 8) and len(dealt[0]) - len(dealt[-1]) <= 1

    claims = {}
    for level, players in enumerate(dealt, start=1):
        division = Division(1, 1, level, len(dealt))
        claims |= divisions.claims(replace(entered(ROUND_ROBIN, tuple(players)), division=division))
    for user in rng.sample(range(size), min(rng.randint(0, churn), size - FEWEST)):
        del claims[user]
    claims |= {size + user: Claim.of_newcomer(1500) for user in range(rng.randint(0, churn))}
    again = divisions.deal(claims)
    assert sorted(user for each in again for user in each) == sorted(claims)
    assert len(again) == math.ceil(len(claims) / 8) and all(FEWEST <= len(each) <= 8 for each in again)
    for level, players in enumerate(again, start=1):
        assert all(level <= claims[user].level for user in players if claims[user].is_promotion)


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
@pytest.mark.parametrize("style", ["picture", "words"])
def test_the_message_of_32_players_stays_within_discords_limit(form, style):
    every = list(stages(form, MOST, settled="walkover", at_once=12))
    options = replace(every[0].options, style=style)
    some = [replace(each, withdrawn=each.entrants, options=options) for each in (*every[:2], *every[-2:])]
    sign_up = replace(some[0], status=Status.WAITING)
    for tournament in (sign_up, *some, replace(some[-1], status=Status.FINISHED)):
        threads = dict.fromkeys(tournament.in_play, LONGEST_ID)
        blocks = bracket_screen(Bracket(tournament, threads), pictures=False).blocks
        assert sum(len(block) for block in blocks if isinstance(block, str)) <= 4000
