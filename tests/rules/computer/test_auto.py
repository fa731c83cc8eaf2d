from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from rules import clanlines
from rules.clanlines.parts import Off
from rules.computer import clanauto, lineauto, lineoffour, tactics
from rules.grid import Square
from rules.lineoffour import Opening, State, read_move
from rules.strength import FIRST, STRONGEST, WEAKEST, Fit, rung_for_a_move
from tests.support.games import FIRST_PLAYER_WINS


def after(notations):
    state = State()
    for notation in notations:
        state = state.apply(read_move(notation))
    return state


def score_against_random_taps(strength, line, games):
    score = 0
    for game in range(games):
        state, rng = State(line=line), Random(game)
        while not state.outcome:
            is_auto = state.to_move == game % 2
            seed = rng.getrandbits(32)
            state = state.apply(
                lineauto.choose(state, strength, seed) if is_auto else rng.choice(state.covers())
            )
        score += 0.5 if state.outcome.winner is None else state.outcome.winner == game % 2
    return score / games


@pytest.mark.parametrize("line", [4, 6])
def test_the_scale_starts_below_random_taps_and_rises(line):
    assert score_against_random_taps(WEAKEST, line, 150) < 0.5
    assert score_against_random_taps(25, line, 30) > 0.7


def test_a_move_gets_the_attention_of_the_rungs_around_it_in_proportion():
    rungs, rng = {"low": 1, "middle": 21, "high": 100}, Random(1)
    assert {rung_for_a_move(rungs, 21, rng) for _ in range(50)} == {"middle"}
    drawn = Counter(rung_for_a_move(rungs, 6, rng) for _ in range(1000))
    assert set(drawn) == {"low", "middle"} and 200 < drawn["middle"] < 300


@pytest.mark.parametrize("level", ["beginner", "easy", "medium"])
def test_at_a_named_levels_strength_it_is_that_level(level):
    state = after(FIRST_PLAYER_WINS[:3])
    for seed in range(3):
        assert lineauto.choose(state, lineauto.RUNGS[level], seed) == lineoffour.choose(state, level, seed)


def test_it_thinks_long_only_nearest_to_the_top_level():
    for strength in range(WEAKEST, STRONGEST + 1):
        unhurried = lineauto.Attention("perfect") in {
            lineauto.attention(strength, seed) for seed in range(20)
        }
        assert unhurried == (lineauto.level_near(strength) == "perfect")


def test_without_numba_the_scale_ends_at_medium_and_never_needs_the_kernel(monkeypatch):
    monkeypatch.setattr(lineoffour, "numba_installed", lambda: False)
    top = lineauto.strongest()
    assert {lineauto.attention(top, seed).rung for seed in range(20)} == {"medium"}
    assert Fit(95).after(True, top=top).strength == top


def test_the_weakest_takes_a_win():
    state = after(FIRST_PLAYER_WINS[:-1])
    assert all(lineauto.choose(state, WEAKEST, seed) in tactics.winning_moves(state) for seed in range(20))


@pytest.mark.parametrize("opening", Opening)
def test_the_weakest_knows_every_opening(opening):
    state = State(opening=opening)
    for seed in range(3):
        state = state.apply(lineauto.choose(state, WEAKEST, seed))
    assert state.turn == 3


@pytest.mark.parametrize("strength", [WEAKEST, 20, 36, 50])
def test_in_clan_lines_every_strength_takes_a_win_that_it_has_rolled(strength):
    start = clanlines.start(clanlines.deal({}, 2, Random(1)))
    four = (*(Square(3, column) for column in range(1, 5)), Off.FRESH)
    state = replace(start, pieces=(four, start.pieces[1]), roll=(3, 5))
    for seed in range(5):
        assert state.apply(clanauto.choose(state.view(0), strength, seed)).outcome.winner == 0


def test_in_clan_lines_it_asks_for_dice_but_never_names_their_faces():
    rng, view = Random(1), clanlines.start(clanlines.deal({}, 2, Random(1))).view(0)
    assert all(
        clanauto.choose(view, strength, rng.getrandbits(32)) in view.legal_moves() for strength in (1, 36, 60)
    )


@pytest.mark.parametrize("skill", [6, 30, 60, 90])
@pytest.mark.parametrize("seats", [2, 4])
def test_a_level_settles_where_its_player_wins_their_share(skill, seats):
    rng, wins = Random(skill), []
    for _career in range(40):
        fit = Fit()
        for game in range(30):
            odds = 10 ** ((skill - fit.strength) / 24)
            won = rng.random() < odds / (odds + seats - 1)
            fit = fit.after(won, seats)
            wins += [won] * (game >= 10)
    assert 0.8 < seats * sum(wins) / len(wins) < 1.2


def test_a_settled_level_catches_up_with_a_player_who_has_improved():
    fit = Fit()
    for game in range(10):
        fit = fit.after(game % 2 == 0)
    assert fit.after(True).strength - fit.strength == 3
    for _ in range(10):
        fit = fit.after(True)
    assert fit.strength > FIRST + 70
