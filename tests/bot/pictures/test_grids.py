import re
import unicodedata

from bot.pictures import clanlines, lineoffour
from bot.pictures.clans import CLANS
from rules.clanlines import State as ClanLinesState
from rules.clanlines.moves import Roll
from rules.clanlines.parts import DECK, LETTERS, Die
from rules.grid import Square
from rules.lineoffour import Cover, State

KEYS = list(CLANS)


def assert_fits_a_phone(grid):
    assert len(grid.encode("utf-16-le")) // 2 <= 1500
    for line in grid.splitlines():
        shown = re.sub(r"^-# |`|\*\*|\N{VARIATION SELECTOR-16}", "", line)
        assert sum(2 if unicodedata.east_asian_width(sign) == "W" else 1 for sign in shown) <= 29, line


def table_lines(grid):
    return grid.split("```")[1].strip("\n").splitlines()


def entries(line):
    return [line[start : start + 4].strip() for start in range(0, 24, 4)]


def test_line_of_four_grids_fit_and_read_back_as_the_position(lineoffour_games):
    for state in (state for states in lineoffour_games for state in states):
        grid = lineoffour.grid(state)
        assert_fits_a_phone(grid)
        shown = [entry for line in table_lines(grid) for entry in entries(line)]
        assert [entry.strip("[]()*~ ") for entry in shown] == [
            {"X": "B", "O": "W"}.get(cell, str(number))
            for cell, number in zip(state.cells, state.board, strict=True)
        ]
        assert {int(entry[1:-1]) for entry in shown if "[" in entry} == {c.product for c in state.covers()}


def test_clan_lines_grids_fit_and_read_back_as_the_position(clanlines_games):
    for state in (state for states in clanlines_games for state in states[::-3]):
        clans = KEYS[: len(state.pieces)]
        grid = clanlines.grid(state, clans)
        assert_fits_a_phone(grid)
        lines = table_lines(grid)
        for row, (left, right) in enumerate(zip(lines[2:14], lines[17:], strict=True), start=1):
            for column, entry in enumerate(entries(left[3:]) + entries(right[3:]), start=1):
                seat, piece = state.occupants.get(Square(row, column), (None, None))
                expected = str(row * column) if seat is None else clans[seat][:2] + LETTERS[piece]
                assert entry.lstrip("*>#") == expected
                assert entry.startswith("*") == (Square(row, column) in state.targets())


def test_practice_grids_mark_nothing():
    grid = lineoffour.grid(State().apply(Cover(4, 7)), marks=False)
    assert not {"[", "🟨"} & set(grid)

    rolled = ClanLinesState.new(2, DECK).apply(Roll(Die.HIGH, Die.LOW, (9, 4)))
    grid = clanlines.grid(rolled, KEYS[:2], marks=False)
    assert "**9 × 4**" in grid
    assert not {"=", "🟨", "*"} & set(grid.replace("**", ""))
