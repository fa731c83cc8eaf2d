"""What the coach counts in Clan Lines, worked out from the rules alone."""

from dataclasses import replace
from functools import cache
from itertools import product

from rules.grid import Square

STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))


class Here:
    """Stands in for the workers."""

    async def run(self, _pool, work, *arguments):
        return work(*arguments)


@cache
def spans(square):
    """Every five squares in a row through this one."""
    every = (
        [Square(square.row + down * step, square.column + across * step) for step in range(first, first + 5)]
        for (down, across), first in product(STEPS, range(-4, 1))
    )
    return [frozenset(span) for span in every if all(1 <= part <= 12 for part in (*span[0], *span[-1]))]


@cache
def _most(own):
    return max((len(own & span) for square in own for span in spans(square)), default=0)


def in_line(state, seat):
    """The most pieces in any five squares in a row."""
    return _most(frozenset(state.squares_of(seat)))


def results(state, throw):
    """The positions that a throw can lead to, without a card."""
    rolled = replace(state, roll=throw, lone_die=None, card_played=True, outcome=None)
    return [rolled.apply(move) for move in rolled.legal_moves()]


def throws_of(roll):
    return list(product(roll.first.faces, roll.second.faces))


def is_useful(state, after):
    """In a game of two that has no fixed end."""
    me, rival = state.to_move, 1 - state.to_move
    gain, theirs = in_line(after, me) - in_line(state, me), in_line(state, rival)
    return gain > 0 or (gain == 0 and theirs >= 3 and in_line(after, rival) < theirs)


def useful_throws(state, roll):
    return sum(any(is_useful(state, after) for after in results(state, throw)) for throw in throws_of(roll))
