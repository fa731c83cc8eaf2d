from random import Random

import pytest

from rules import lineoffour
from rules.computer import book
from rules.computer.lineoffour import LEVELS, choose, prepare, worth_preparing
from rules.computer.solver import Solver
from rules.lineoffour import Cover, Opening, State, Swap


def play(state, levels, seed):
    rng, moves = Random(seed), []
    while not state.outcome:
        moves.append(choose(state, levels[state.to_move], rng.getrandbits(32), seconds=0))
        state = state.apply(moves[-1])
    return state.outcome.winner, tuple(moves)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("variant", ["four", "six"])
@pytest.mark.parametrize("opening", list(Opening))
def test_plays_a_whole_legal_game_from_either_seat(level, variant, opening):
    for board, levels in (("standard", (level, "beginner")), ("scrambled", ("beginner", level))):
        setup = lineoffour.deal({"variant": variant, "opening": opening, "board": board}, 2, Random(1))
        assert len(play(lineoffour.start(setup), levels, 1)[1]) >= 7


@pytest.mark.parametrize("level", LEVELS[:-1])
def test_the_seed_alone_decides_and_games_vary(level):
    games = [play(State(), (level, "beginner"), seed) for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]
    assert len({choose(State(), level, seed) for seed in range(4)}) > 1


@pytest.mark.parametrize(("lower", "upper"), [("beginner", "easy"), ("easy", "medium")])
def test_a_level_beats_the_one_below(lower, upper):
    orders = ((upper, lower), (lower, upper))
    assert sum(play(State(), orders[game % 2], game)[0] == game % 2 for game in range(8)) >= 6


def test_beginner_sometimes_misses_a_win_and_the_others_never_do(random_position):
    states = (random_position(seed, 20) for seed in range(100))
    state = next(s for s in states if sum(bool(s.apply(move).winning_lines) for move in s.covers()) == 1)

    def wins(level):
        return {bool(state.apply(choose(state, level, seed)).winning_lines) for seed in range(15)}

    assert wins("beginner") == {True, False}
    assert all(wins(level) == {True} for level in LEVELS[1:])


def test_perfect_wins_from_the_start_within_19_plies():
    state = State()
    while not state.outcome:
        state = state.apply(choose(state, ("perfect", "medium")[state.to_move], state.turn))
    assert state.outcome.winner == 0
    assert state.turn <= 19


@pytest.mark.parametrize("level", ["medium", "hard", "perfect"])
def test_takes_a_winning_first_checker_and_leaves_a_losing_one(level):
    start = State(opening=Opening.SWAP)
    assert choose(start.apply(Cover(4, 7)), level, 1) == Swap()
    assert choose(start.apply(Cover(1, 3)), level, 1) != Swap()


@pytest.mark.parametrize("level", ["medium", "perfect"])
def test_without_book_or_time_takes_a_central_first_checker_and_leaves_a_corner(level):
    start = State(opening=Opening.SWAP, board=State().board[::-1])
    assert choose(start.apply(Cover(4, 7)), level, 1, seconds=0) == Swap()
    assert choose(start.apply(Cover(9, 9)), level, 1, seconds=0) != Swap()


@pytest.mark.parametrize("opening", [Opening.SPLIT, Opening.SWAP])
def test_perfect_opens_as_well_as_can_be_done(opening):
    start = State(opening=opening)
    solver = Solver(start)

    def holds_out(move):
        found = solver.solve(start.apply(move))
        return {None: 50, 0: 100 - (found.plies or 0), 1: found.plies}[found.winner]

    best = max(map(holds_out, start.legal_moves()))
    assert {holds_out(choose(start, "perfect", seed)) for seed in range(4)} == {best}
    assert solver.nodes == 0


def test_hard_offers_a_first_checker_that_takes_long_to_decide():
    start = State(opening=Opening.SWAP)
    assert all(book.look_up(start.apply(choose(start, "hard", seed))).plies > 26 for seed in range(8))


def test_refuses_an_unknown_level_and_a_finished_game():
    with pytest.raises(ValueError, match="no level"):
        choose(State(), "expert", 1)
    state = State()
    for move in play(state, ("easy", "easy"), 1)[1]:
        state = state.apply(move)
    with pytest.raises(ValueError, match="over"):
        choose(state, "easy", 1)


@pytest.mark.parametrize("opening", list(Opening))
def test_perfect_prepares_for_every_early_move_but_only_where_it_has_no_book(random_position, opening):
    for turns in (0, 1):
        state = random_position(1, turns, board="scrambled", opening=opening)
        assert set(worth_preparing(state, "perfect")) == set(map(state.apply, state.legal_moves()))
        assert not worth_preparing(state, "hard")
    assert not worth_preparing(random_position(1, 6, board="scrambled", opening=opening), "perfect")
    assert not worth_preparing(random_position(1, 1, board="scrambled", variant="six"), "perfect")
    assert not worth_preparing(State(opening=opening), "perfect")


def test_a_prepared_move_is_the_usual_one_and_preparing_can_be_stopped_in_mid_search(random_position):
    state = random_position(1, 10, board="scrambled")
    assert prepare(state, 5, lambda: None) == choose(state, "perfect", 5)
    with pytest.raises(StopIteration):
        prepare(random_position(1, 1, board="scrambled"), 5, iter(range(2)).__next__)
