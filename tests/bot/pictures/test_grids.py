import re
import unicodedata
from dataclasses import replace

from bot.pictures import clanlines, lineoffour, table
from bot.pictures.clans import CLANS
from rules.clanlines import State as ClanLinesState
from rules.clanlines.moves import Place, Roll
from rules.clanlines.parts import DECK, LETTERS, Die
from rules.grid import Square
from rules.lineoffour import Cover, State

KEYS = list(CLANS)


def assert_fits_a_phone(grid, columns):
    """An emoji takes two columns. Only the board itself must never wrap."""
    assert len(grid.encode("utf-16-le")) // 2 <= 1500
    for line in (line for line in grid.splitlines() if not re.search("[a-z×]", line)):
        shown = re.sub(r"^-# |__|\*\*|\N{VARIATION SELECTOR-16}", "", line)
        assert sum(2 if unicodedata.category(sign) == "So" else 1 for sign in shown) <= columns, line


def test_line_of_four_grids_fit_and_read_back_as_the_position(lineoffour_games):
    for state in (state for states in lineoffour_games for state in states):
        grid = lineoffour.grid(state)
        assert_fits_a_phone(grid, 29)
        shown = re.findall(r"([🌚⚪🔹🔸⭐])[_*]*(\d+)", grid)
        assert tuple(int(number) for _sign, number in shown) == state.board
        winning = {cell for line in state.winning_lines for cell in line}
        within_reach = {state.cell_of(cover) for cover in state.covers()}
        for cell, (sign, _number) in enumerate(shown):
            plain = {"X": "🌚", "O": "⚪", ".": "🔹"}[state.cells[cell]]
            assert sign == ("⭐" if cell in winning else "🔸" if cell in within_reach else plain)


def clan_rows(grid):
    """Each numbered row's twelve signs."""
    found = re.findall(r"^-# (\S{12}) (\d+)$", grid.replace("\N{VARIATION SELECTOR-16}", ""), re.MULTILINE)
    return {int(number): signs for signs, number in found}


def test_clan_lines_grids_fit_and_read_back_as_the_position(clanlines_games):
    for state in (state for states in clanlines_games for state in states[-2::-3]):
        clans = KEYS[: len(state.pieces)]
        grid = clanlines.grid(state, clans)
        assert_fits_a_phone(grid, 27)
        rows = clan_rows(grid)
        assert list(rows) == list(range(1, 13)) and "🔟11 12" in grid
        for square in table.SQUARES:
            seat, piece = state.occupants.get(square, (None, None))
            if square in state.targets():
                expected = "🟨" if seat is None else "🎯"
            else:
                expected = "▫" if seat is None else CLANS[clans[seat]].emoji
            assert rows[square.row][square.column - 1] == expected
            if seat == state.to_move and state.roll:
                where = f"{LETTERS[piece]} on row {square.row}, column {square.column}"
                assert re.search(rf"{CLANS[clans[seat]].emoji} .*{where}\b", grid.replace("\xa0", " "))


def test_a_clan_lines_grid_says_what_a_picture_has_in_its_tray():
    state = ClanLinesState.new(2, DECK).apply(Roll(Die.HIGH, Die.LOW, (9, 4))).apply(Place(Square(9, 4), 0))
    grid = clanlines.grid(replace(state, hands=((), DECK[:2])), KEYS[:2]).replace("\xa0", " ")
    assert grid.endswith("-# Off the board: 🟥 B C D E · 🟣 A B C D E\n-# Cards: 🟣 2")


def test_a_clan_lines_grid_marks_a_capture_and_the_winning_line(clanlines_games):
    roll = Roll(Die.HIGH, Die.LOW, (9, 4))
    state = ClanLinesState.new(2, DECK).apply(roll).apply(Place(Square(9, 4), 0)).apply(roll)
    rows = clan_rows(clanlines.grid(state, KEYS[:2]))
    assert (rows[9][3], rows[4][8]) == ("🎯", "🟨")
    assert "".join(clan_rows(clanlines.grid(clanlines_games[0][-1], KEYS[:2])).values()).count("⭐") == 5


def test_practice_grids_mark_nothing():
    grid = lineoffour.grid(State().apply(Cover(4, 7)), marks=False)
    assert "🔸" not in grid

    rolled = ClanLinesState.new(2, DECK).apply(Roll(Die.HIGH, Die.LOW, (9, 4)))
    grid = clanlines.grid(rolled, KEYS[:2], marks=False)
    assert "**9 × 4**" in grid
    assert not {"=", "🟨", "*"} & set(grid.replace("**", ""))
