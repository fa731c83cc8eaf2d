from dataclasses import replace
from importlib.resources import files
from random import Random

from rules.computer import book
from rules.computer.masks import PAIRS
from rules.computer.solver import Solver
from rules.lineoffour import Cover, State


def following(state):
    return [state.apply(move) for move in state.covers()]


def test_is_under_two_megabytes():
    assert len(files("rules.computer").joinpath(book.FILE_NAME).read_bytes()) < 2_000_000


def test_the_first_player_wins_in_19_plies_after_4x7_without_a_search():
    solver = Solver(State())
    found = solver.solve(State())
    assert (found.winner, found.plies, solver.nodes) == (0, 19, 0)
    assert solver.solve(State().apply(Cover(4, 7))).plies == 18


def test_each_first_move_has_the_value_of_its_best_answer():
    def for_the_answerer(second):
        plies = book.look_up(second).plies
        return 0 if plies is None else (plies - 100 if plies % 2 else 100 - plies)

    for first in following(State()):
        entry, best = book.look_up(first), max(following(first), key=for_the_answerer)
        plies = book.look_up(best).plies
        assert entry.plies == (plies and plies + 1)
        assert {book.look_up(first.apply(move)).plies for move in entry.moves} == {plies}


def test_covers_every_reply_to_its_own_first_answer():
    for first in following(State()):
        for move in book.look_up(first).moves:
            assert all(map(book.look_up, following(first.apply(move))))


def test_agrees_with_the_search():
    seconds = [second for pair in PAIRS for second in following(State().apply(pair))]
    quick = [state for state in seconds if (book.look_up(state).plies or 36) <= 17]
    for state in Random(1).sample(quick, 6):
        entry, solver = book.look_up(state), Solver(state, use_book=False)
        assert solver.solve(state).plies == entry.plies
        assert solver.solve(state.apply(entry.moves[0])).plies == entry.plies - 1


def test_knows_nothing_of_other_boards_variants_or_later_play(random_position):
    first = State().apply(Cover(4, 7))
    assert book.look_up(replace(first, line=6)) is None
    assert book.look_up(replace(first, board=first.board[::-1])) is None
    assert book.look_up(random_position(1, 20)) is None
