"""How hard a puzzle a player can usually solve.

A slip costs as much as three clean solves earn, so a grade stays put where three puzzles in four go well.
"""

from rules.computer.puzzles import LENGTHS

_GRADES_OF_A_LENGTH = 4
_COST_OF_A_SLIP = 3
_TOP = _GRADES_OF_A_LENGTH * max(LENGTHS) - 1
FIRST = _GRADES_OF_A_LENGTH - 1
"""A win in one, but a single clean solve leads on to a win in two."""


def length_for(grade: int) -> int:
    return 1 + grade // _GRADES_OF_A_LENGTH


def after_solving(grade: int, win_in: int) -> int:
    """With no wrong try and no help. An easier puzzle proves nothing, and a harder one its own length."""
    if win_in < length_for(grade):
        return grade
    return min(max(grade + 1, (win_in - 1) * _GRADES_OF_A_LENGTH), _TOP)


def after_slipping(grade: int, win_in: int) -> int:
    """A harder puzzle, such as today's may be, costs nothing."""
    return grade if win_in > length_for(grade) else max(grade - _COST_OF_A_SLIP, 0)
