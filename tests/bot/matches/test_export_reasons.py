from bot.matches.export import REASONS
from bot.matches.model import Ending


def test_a_match_can_be_exported_however_it_ended():
    assert set(REASONS) == set(Ending) - {Ending.PLAYED_OUT}
