"""Agreement with a separate implementation."""

import pytest

from rules.lineoffour import State
from rules.lineoffour.board import STANDARD_BOARD
from rules.lineoffour.position import read_position, write_position
from tests.rules.lineoffour.games import CASES, play


def test_the_number_of_move_sequences_of_each_length():
    # Nobody can win this early, so positions that differ only in colours go on alike and are merged.
    first, *later = CASES["move_sequences_by_length"]
    assert len(State().legal_moves()) == first
    level = [(State(), 1)]
    for expected in later:
        merged = {}
        for state, ways in level:
            for after in map(state.apply, state.legal_moves()):
                key = after.cells.replace("O", "X"), after.markers
                merged.setdefault(key, [after, 0])[1] += ways
        level = merged.values()
        assert sum(ways * len(state.legal_moves()) for state, ways in level) == expected


@pytest.mark.parametrize("game", CASES["games"])
def test_whole_games_end_alike(game):
    scrambled = game["end"].split()[3:]
    board = tuple(map(int, scrambled[0].split(","))) if scrambled else STANDARD_BOARD
    end = play(State(line=game["line"], board=board), game["moves"])
    assert write_position(end) == game["end"]
    assert end.outcome.winner == {"X": 0, "O": 1, None: None}[game["winner"]]


def test_every_solved_position_is_read_and_written_back():
    for case in CASES["solved"]:
        assert write_position(read_position(case["position"])) == case["position"]
