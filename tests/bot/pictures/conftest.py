from io import BytesIO
from random import Random

import pytest
from PIL import Image

from rules import clanlines, lineoffour
from tests.support.players import line_builder


def _play(game, options, seats, seed, choose):
    rng = Random(seed)
    states = [game.start(game.deal(options, seats, rng))]
    while not states[-1].outcome and len(states) < 400:
        states.append(states[-1].apply(game.throw(choose(states[-1], rng), rng)))
    return states


@pytest.fixture(scope="session")
def lineoffour_games():
    options = [{}, {"variant": "six", "opening": "split"}, {"board": "scrambled", "opening": "swap"}]
    return [
        _play(lineoffour, chosen, 2, seed, lambda state, rng: rng.choice(state.legal_moves()))
        for seed, chosen in enumerate(options)
    ]


@pytest.fixture(scope="session")
def clanlines_games():
    return [_play(clanlines, {"squares": "anywhere"}, seats, seats, line_builder) for seats in (2, 3, 4)]


@pytest.fixture
def pixels():
    return lambda picture: Image.open(BytesIO(picture.data)).convert("RGB")
