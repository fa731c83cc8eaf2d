from random import Random

import pytest

from rules import lineoffour


@pytest.fixture
def random_position():
    """Makes an unfinished position with so many turns played at random."""

    def make(seed, turns, **options):
        rng = Random(seed)
        while True:
            state = lineoffour.start(lineoffour.deal(options, 2, rng))
            while state.turn < turns and not state.outcome:
                state = state.apply(rng.choice(state.legal_moves()))
            if not state.outcome:
                return state

    return make
