from dataclasses import replace

from PIL import ImageChops

from bot.pictures.lineoffour import draw, warm_up
from rules.lineoffour import Cover, Opening, SetMarker, State

OPENED = State().apply(Cover(4, 7))


def changed_numbers(one, other):
    """The numbers of the squares that differ between two pictures of a standard board."""
    difference = ImageChops.difference(one, other)
    corners = ((60 + 96 * column, 54 + 96 * row) for row in range(6) for column in range(6))
    return {
        number
        for number, (x, y) in zip(OPENED.board, corners, strict=True)
        if difference.crop((x, y, x + 96, y + 96)).getbbox()
    }


def test_every_position_gives_a_small_picture_of_its_own(lineoffour_games):
    warm_up()
    for states in lineoffour_games:
        pictures = [draw(state) for state in states]
        assert all(len(picture.data) < 70_000 and len(picture.alt) <= 1024 for picture in pictures)
        assert len({picture.data for picture in pictures}) == len({(s.cells, s.markers) for s in states})


def test_marks_are_on_exactly_the_squares_within_reach(pixels):
    marked = changed_numbers(pixels(draw(OPENED)), pixels(draw(OPENED, marks=False)))
    assert marked == {cover.product for cover in OPENED.covers()}


def test_a_covered_square_keeps_its_number(pixels):
    covered = State(cells="X" * 36)
    swapped = replace(covered, board=(2, 1, *covered.board[2:]))
    assert changed_numbers(pixels(draw(covered)), pixels(draw(swapped))) == {1, 2}


def test_the_newest_and_the_turned_checkers_stand_out(pixels):
    plain = State(line=6, cells="XXXX" + "." * 32)
    marked = replace(plain, markers=(2, 2), turned=(1, 2))
    assert changed_numbers(*(pixels(draw(state, marks=False)) for state in (plain, marked))) == {2, 3, 4}


def test_the_winning_line_stands_out(pixels):
    plain = State(cells="XXXX" + "." * 32)
    won = replace(plain, winning_lines=((0, 1, 2, 3),))
    assert changed_numbers(pixels(draw(plain)), pixels(draw(won))) == {1, 2, 3, 4}


def test_alt_text_gives_the_position():
    assert draw(OPENED.apply(Cover(4, 4))).alt.startswith(
        "Line of Four board. Black is next. Both markers on 4. Newest checker: 16, at row 3, column 2. "
        "Black covers: row 4, column 3. White covers: row 3, column 2. "
        "Within reach: 4, 8, 12, 20, 24, 32, 36. Row 1 has 1, 2, 3, 4, 5, 6."
    )
    assert "One marker on 5" in draw(State(opening=Opening.SPLIT).apply(SetMarker(5))).alt


def test_alt_text_gives_a_scrambled_board():
    assert "Row 1 has 81, 72, 64" in draw(State(board=OPENED.board[::-1])).alt


def test_alt_text_in_practice_gives_nothing_away():
    position = draw(OPENED, marks=False).alt
    assert "Markers on 4 and 7" in position and "28" not in position and "reach" not in position
