import pickle
import re
from dataclasses import replace
from functools import reduce
from random import Random

import pytest

from rules import lineoffour
from rules.computer.coach import Verdict, hint, review
from rules.computer.explain import explain
from rules.computer.kernel import numba_installed
from rules.computer.lineoffour import choose
from rules.computer.solver import Solver
from rules.computer.tactics import squares_needed
from rules.lineoffour import Cover, Opening, State, Swap, read_move

solves_an_early_position = pytest.mark.skipif(
    not numba_installed(), reason="plain Python can't solve so early a position within the coach's time limit"
)


def after(notations, opening=Opening.STANDARD):
    return reduce(State.apply, map(read_move, notations.split()), State(opening=opening))


def game(start, levels, seed):
    states, moves, rng = [start], [], Random(seed)
    while not states[-1].outcome:
        moves.append(choose(states[-1], levels[states[-1].to_move], rng.getrandbits(32)))
        states.append(states[-1].apply(moves[-1]))
    return states, moves


def test_a_hint_points_at_a_win_without_naming_it():
    found = hint(after("1x1 1x9 1x2 1x8 1x3 1x7"))
    assert found.move == Cover(1, 4)
    assert "win right now" in found.nudge
    assert "4" not in found.nudge
    assert found.reason.startswith("1 × 4 = 4.")


def test_a_hint_names_the_threatened_square():
    found = hint(after("1x1 1x9 1x2 1x8 1x3"))
    assert found.nudge.startswith("They threaten 4: which factors make it?")
    assert not Solver(State()).wins_within(after(f"1x1 1x9 1x2 1x8 1x3 {found.move}"), 0, 1)


@solves_an_early_position
def test_a_concealed_hint_leaves_out_the_product():
    found = hint(after("1x1 1x9 1x2 1x8 1x3"), conceal=True)
    assert found.move == Cover(1, 4)
    assert found.nudge == "They threaten a square: which factors make it?"
    assert found.reason == "Try 1 × 4. Cover it yourself, and their line is blocked."
    assert pickle.loads(pickle.dumps(found)).reason.values["why"].template.startswith("Cover it")


def test_a_hint_names_every_square_that_would_win(random_position):
    states = [random_position(seed, 14) for seed in range(40)]
    checked = 0
    for state, move in ((each, move) for each in states for move in each.covers()):
        if "you need only" in (reason := explain(state, move).reason):
            needed = {state.board[cell] for cell in squares_needed(state.apply(move), state.to_move)}
            assert set(map(int, re.findall(r"\d+", reason.partition("only")[2]))) == needed
            checked += bool(squares_needed(state, state.to_move))
    assert checked


def test_a_hint_covers_the_special_openings():
    assert hint(after("4x7", Opening.SWAP)).move == Swap()
    assert "times table" in hint(State(opening=Opening.SPLIT)).reason


def test_a_hint_in_line_of_six_takes_a_win(random_position):
    states = (random_position(seed, 28, variant="six") for seed in range(100))
    state = next(s for s in states if any(s.apply(move).winning_lines for move in s.covers()))
    assert state.apply(hint(state).move).winning_lines


@pytest.mark.parametrize("variant", ["four", "six"])
@pytest.mark.parametrize("opening", list(Opening))
def test_every_move_gets_short_words_whose_nudge_keeps_it_secret(variant, opening):
    start = lineoffour.start(lineoffour.deal({"variant": variant, "opening": opening}, 2, Random(1)))
    for state in game(start, ("beginner", "beginner"), 2)[0]:
        for move in state.legal_moves():
            nudge, reason, *_cells = explain(state, move)
            assert "×" not in nudge
            assert 0 < len(nudge) < 120
            assert 0 < len(reason) < 120


@solves_an_early_position
def test_a_review_finds_the_move_that_threw_the_game():
    states, moves = game(after("4x7 4x5"), ("beginner", "hard"), 1)
    states, moves = [State(), after("4x7"), *states], [Cover(4, 7), Cover(4, 5), *moves]
    found = review(State(), moves)
    assert len(found.verdicts) == len(moves) + 1
    assert found.verdicts[0] == Verdict(0, True, 19)
    assert found.verdicts[-1] == Verdict(1, True, 0)
    assert found.turning_point == found.mistakes[-1]
    assert found.turning_point.seat == 0
    changes = [i for i in range(len(moves)) if found.verdicts[i].winner != found.verdicts[i + 1].winner]
    assert [mistake.index for mistake in found.mistakes] == changes
    for mistake in found.mistakes:
        instead = states[mistake.index].apply(mistake.better)
        assert Solver(instead).solve(instead).winner == found.verdicts[mistake.index].winner
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_game_won_from_the_start_has_no_turning_point():
    found = review(State(), game(State(), ("perfect", "easy"), 1)[1])
    assert (found.mistakes, found.turning_point) == ((), None)


def test_a_review_follows_the_seats_through_a_swap():
    start = State(opening=Opening.SWAP)
    assert review(start, [Cover(4, 7), Swap()]).verdicts[1:] == (Verdict(1, True, 19), Verdict(1, True, 18))
    assert review(start, [Cover(4, 7), Cover(4, 5)]).turning_point.better == Swap()


def test_a_review_without_time_blames_nobody_for_what_it_does_not_know():
    found = review(replace(State(), board=State().board[::-1]), [Cover(1, 5), Cover(1, 1)], seconds=0)
    assert found.verdicts[0] == Verdict(None, False, None)
    assert (found.mistakes, found.turning_point) == ((), None)
