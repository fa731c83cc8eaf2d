import pickle

import pytest

from rules.clanlines.parts import Card
from rules.clanlines.refusals import Why
from rules.errors import AmbiguousMove, IllegalMove, MalformedMove, WrongProduct
from rules.lineoffour import Cover
from rules.phrases import Either, Phrase


@pytest.mark.parametrize(
    "error",
    [
        IllegalMove(Why.CARD_NOT_HELD, card=Card.AGAIN.heading),
        WrongProduct(4, 7, 27),
        AmbiguousMove(Phrase("{ways}?", ways=Either([1, 2])), [Cover(2, 6), Cover(3, 4)]),
        MalformedMove(Phrase("Not {number}.", number=5)),
    ],
)
def test_an_error_comes_back_whole_from_a_worker(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
    assert (copy.args[0].template, copy.args[0].values) == (error.args[0].template, error.args[0].values)
