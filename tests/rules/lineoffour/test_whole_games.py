from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import lineoffour
from rules.errors import IllegalMove
from rules.game import replay
from rules.grid import Square, runs
from rules.lineoffour import Cover, SetMarker, Swap
from rules.lineoffour.position import read_position, write_position
from tests.rules.strategies import seeded, seeds

EVERY_MOVE = {Swap(), *map(SetMarker, range(11)), *(Cover.of(a, b) for a in range(11) for b in range(11))}


def random_game(seed, **options):
    rng = Random(seed)
    setup = lineoffour.deal(options, 2, rng)
    states, log = [lineoffour.start(setup)], []
    while not states[-1].outcome:
        move = lineoffour.throw(rng.choice(states[-1].legal_moves()), rng)
        log.append(str(move))
        states.append(states[-1].apply(move))
    return setup, log, states


def games(*variants):
    return st.builds(
        random_game,
        seeds,
        variant=st.sampled_from(variants),
        opening=st.sampled_from(["standard", "split", "swap"]),
        board=st.sampled_from(["standard", "scrambled"]),
    )


@seeded(15)
@given(games("four", "six"))
def test_every_offered_move_applies_and_any_other_is_refused(game):
    for state in game[2]:
        offered = state.legal_moves()
        assert len(set(offered)) == len(offered)
        for move in offered:
            assert state.apply(move).to_move != state.to_move
        for move in EVERY_MOVE - set(offered):
            with pytest.raises(IllegalMove):
                state.apply(move)


@seeded(40)
@given(games("four", "six"))
def test_each_cover_adds_one_checker_and_changes_only_those_it_turns(game):
    states = game[2]
    for before, after in pairwise(states):
        changed = {cell for cell in range(36) if before.cells[cell] != after.cells[cell]}
        covered = isinstance(after.last_move, Cover)
        assert changed == ({after.last_cell, *after.turned} if covered else set())
        assert before.cells.count(".") - after.cells.count(".") == covered
        assert all(after.cells[cell] == before.colour_of(before.to_move) for cell in changed)


@seeded(40)
@given(games("four", "six"))
def test_a_seat_has_won_exactly_when_it_has_a_line(game):
    for state in game[2]:
        for seat in (0, 1):
            held = [Square(*divmod(i, 6)) for i in range(36) if state.cells[i] == state.colour_of(seat)]
            assert any(runs(held, state.line)) == bool(state.outcome and state.outcome.winner == seat)


@seeded(30)
@given(games("four", "six"))
def test_the_log_replays_to_the_same_states_and_nothing_is_hidden(game):
    setup, log, states = game
    assert replay(lineoffour, setup, log) == states
    assert all(state.view(None) == state for state in states)


@seeded(20)
@given(games("four"))
def test_a_written_position_reads_back_with_the_same_play(game):
    for state in game[2][1:]:
        read = read_position(write_position(state))
        assert (read.covers(), read.winning_lines) == (state.covers(), state.winning_lines)
        assert read.colour_of(read.to_move) == state.colour_of(state.to_move)
        assert bool(read.outcome) == bool(state.outcome)
