from dataclasses import replace
from importlib.resources import files
from random import Random

import pytest

from rules.computer import coach, sixbook
from rules.computer.kernel import numba_installed
from rules.computer.lineoffour import choose, decide
from rules.computer.masks import checkers
from rules.computer.sixsolver import SixSolver, look_up, solve_six
from rules.lineoffour import Cover, Opening, SetMarker, State, Swap
from tools import check_six_book as check

START = State(line=6)
FIRST = Cover(2, 3)
DATA = files("rules.computer").joinpath(sixbook.FILE_NAME).read_bytes()
KEYS = sorted(sixbook.unpack(DATA))

compiled = pytest.mark.skipif(not numba_installed(), reason="the leaves are slow in plain Python")


def following(state):
    return [state.apply(move) for move in state.covers()]


def game(pick, seed):
    """The first player moves as `pick` says. The second is `medium`, after two moves at random."""
    rng, state, moves = Random(seed), START, []
    while not state.outcome:
        if state.to_move == 0:
            moves.append(pick(state))
        else:
            moves.append(rng.choice(state.covers()) if state.turn < 4 else choose(state, "medium", seed))
        state = state.apply(moves[-1])
    return state.outcome.winner, moves


def test_is_small_and_sorted():
    assert len(DATA) < 2_000_000
    assert sixbook.pack(KEYS) == DATA


def test_the_first_player_wins_with_2x3_without_a_search():
    solver = SixSolver(START, seconds=0)
    found = solver.solve(START)
    assert (found.known, found.winner, found.move) == (True, 0, FIRST)
    assert solver.solve(START.apply(FIRST)).winner == 0
    assert [solver.wins(START, seat) for seat in (0, 1)] == [True, False]
    assert solver.nodes == 0


def test_a_key_names_its_position():
    for key in Random(0).sample(KEYS, 200) + KEYS[:1] + KEYS[-1:]:
        state = check.position_of(key)
        assert sixbook.key_of(state) == key
        assert sixbook.is_lost(state)


def test_an_early_reply_is_answered_by_the_book_or_by_a_six():
    early = [key for key in KEYS if sum(map(int.bit_count, sixbook.named_by(key)[:2])) <= 7]
    for lost in [START.apply(FIRST), *map(check.position_of, Random(0).sample(early, 40))]:
        for won in following(lost):
            assert sixbook.winning_move(won) or any(after.winning_lines for after in following(won))


@compiled
def test_the_solver_agrees_without_the_book():
    states = map(check.position_of, Random(1).sample(KEYS, 60))
    late = [state for state in states if checkers(state) >= 11]
    assert len(late) > 10
    for state in late:
        solver = SixSolver(state, use_book=False)
        assert solver.wins(state, 1 - state.to_move)
        assert solver.nodes


@compiled
@pytest.mark.parametrize("seed", range(3))
def test_the_top_level_wins_from_the_start_and_knows_it_at_every_move(seed):
    def pick(state):
        move, proved, winner = decide(state, "perfect", seed)
        assert (proved, winner) == (True, 0) or state.apply(move).winning_lines
        return move

    assert game(pick, seed)[0] == 0


@compiled
def test_the_top_level_takes_a_six_that_comes_before_it_starts_to_solve():
    states = (check.position_of(key) for key in KEYS if sixbook.named_by(key)[0].bit_count() == 5)
    won = (after for lost in states if checkers(lost) == 5 for after in following(lost))
    leaf = next(state for state in won if not sixbook.winning_move(state))
    assert leaf.apply(choose(leaf, "perfect", 0)).winning_lines
    assert leaf.apply(coach.hint(leaf).move).winning_lines


@compiled
def test_hints_win_from_the_start_and_the_review_knows_every_position():
    winner, moves = game(lambda state: coach.hint(state).move, 4)
    review = coach.review(START, moves)
    assert winner == 0
    assert {(verdict.known, verdict.winner) for verdict in review.verdicts} == {(True, 0)}
    assert not review.mistakes


def test_a_move_outside_the_book_is_not_called_a_mistake():
    review = coach.review(START, [Cover(4, 7)], seconds=0)
    assert [verdict.known for verdict in review.verdicts] == [True, False]
    assert not review.mistakes and not review.lessons


def test_under_swap_whoever_is_offered_the_winning_checker_takes_it():
    start = replace(START, opening=Opening.SWAP)
    offered = start.apply(FIRST)
    assert look_up(start) is None
    assert decide(offered, "perfect", 0) == (Swap(), True, 1)
    assert solve_six(offered.apply(Swap()), seconds=0).winner == 1
    assert all(sixbook.winning_move(state) for state in following(offered.apply(Swap())))


def test_under_split_a_marker_on_2_or_3_loses():
    start = replace(START, opening=Opening.SPLIT)
    for digit in (2, 3):
        assert decide(start.apply(SetMarker(digit)), "perfect", 0) == (FIRST, True, 1)
    assert look_up(start) is look_up(start.apply(SetMarker(4))) is None


@pytest.mark.parametrize("opening", [Opening.SPLIT, Opening.SWAP])
def test_the_top_level_makes_no_offer_that_is_proved_to_lose(opening):
    start = replace(START, opening=opening)
    assert not look_up(start.apply(choose(start, "perfect", 0)))


def test_knows_nothing_of_other_boards_or_line_of_four():
    for state in (START, START.apply(FIRST)):
        assert look_up(replace(state, line=4)) is None
        assert look_up(replace(state, board=state.board[::-1])) is None


def test_the_check_makes_a_leaf_of_every_reply_that_is_not_answered():
    first = START.apply(FIRST)
    answered, *others = following(first)
    third = answered.apply(sixbook.winning_move(answered))
    assert set(check.leaves_of({first, third})) == {*others, *following(third)}


def test_the_check_refuses_a_position_that_is_not_lost(random_position):
    states = [random_position(seed, 28, variant="six") for seed in range(30)]
    escapes = next(state for state in states if any(after.outcome for after in following(state)))
    with pytest.raises(ValueError, match="not lost"):
        list(check.leaves_of({escapes}))
    with pytest.raises(ValueError, match="not won"):
        check.prove(next(state for state in states if solve_six(state).winner != state.to_move))
