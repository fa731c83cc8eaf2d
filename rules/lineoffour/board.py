"""The 6×6 board. A cell is an index from 0 to 35, row by row."""

from rules.grid import Direction, Square

SIDE = 6
CELLS = SIDE * SIDE
DIGITS = range(1, 10)
STANDARD_BOARD = tuple(sorted({a * b for a in DIGITS for b in DIGITS}))

FREE = "."
BLACK = "X"
"""The side of the first checker placed."""
WHITE = "O"


def _ray(cell: int, direction: Direction) -> tuple[int, ...]:
    cells = []
    square = Square(*divmod(cell, SIDE)).step(direction)
    while 0 <= square.row < SIDE and 0 <= square.column < SIDE:
        cells.append(square.row * SIDE + square.column)
        square = square.step(direction)
    return tuple(cells)


RAYS = tuple(tuple(_ray(cell, direction) for direction in Direction) for cell in range(CELLS))
"""For each cell, the cells outwards in each direction. Rays i and 7 - i are opposite."""


def _run(cells: str, ray: tuple[int, ...], colour: str) -> tuple[int, ...]:
    length = 0
    while length < len(ray) and cells[ray[length]] == colour:
        length += 1
    return ray[:length]


def lines_through(cells: str, cell: int, length: int) -> list[tuple[int, ...]]:
    """The runs of at least `length` like checkers that include this one, each from end to end."""
    rays, colour = RAYS[cell], cells[cell]
    found = (
        (*reversed(_run(cells, rays[axis], colour)), cell, *_run(cells, rays[7 - axis], colour))
        for axis in range(4)
    )
    return [line for line in found if len(line) >= length]


def enclosed(cells: str, cell: int, colour: str) -> tuple[int, ...]:
    """The opposing checkers that a new checker here turns in Line of Six."""
    turned: list[int] = []
    for ray in RAYS[cell]:
        run = _run(cells, ray, WHITE if colour == BLACK else BLACK)
        if len(run) < len(ray) and cells[ray[len(run)]] == colour:
            turned += run
    return tuple(sorted(turned))
