from dataclasses import replace

import pytest
from PIL import ImageChops

from bot.pictures import table
from bot.pictures.clanlines import draw, warm_up
from bot.pictures.clans import CLANS
from rules.clanlines import State
from rules.clanlines.moves import Leave, Place, Roll
from rules.clanlines.parts import DECK, Card, Die, Off
from rules.grid import Square

KEYS = list(CLANS)
TWO = KEYS[:2]
NEW = State.new(2, DECK)
ROLLED = NEW.apply(Roll(Die.HIGH, Die.LOW, (9, 4)))
PLACED = ROLLED.apply(Place(Square(9, 4), 0))


def changed_squares(one, other):
    difference = ImageChops.difference(one, other)
    corners = {square: table.corner(square) for square in table.SQUARES}
    return {
        square
        for square, (x, y) in corners.items()
        if difference.crop((x, y, x + table.CELL, y + table.CELL)).getbbox()
    }


def with_first_clan(state, *places):
    return replace(state, pieces=((*places, *[Off.FRESH] * (5 - len(places))), *state.pieces[1:]))


def test_whole_games_give_small_pictures_that_show_nothing_secret(clanlines_games):
    warm_up()
    for states in clanlines_games:
        clans = KEYS[: len(states[0].pieces)]
        for state in states[::-7]:
            picture = draw(state, clans)
            assert len(picture.data) < 100_000
            assert picture == draw(state.view(None), clans)
        assert "Winning line" in draw(states[-1], clans).alt


def test_a_roll_marks_its_squares(pixels):
    assert changed_squares(pixels(draw(NEW, TWO)), pixels(draw(ROLLED, TWO))) == {(9, 4), (4, 9)}


def test_a_picked_square_alone_stays_lit(pixels):
    picked = draw(ROLLED, TWO, picked=Square(4, 9))
    assert changed_squares(pixels(draw(NEW, TWO)), pixels(picked)) == {(4, 9)}


def test_a_roll_on_ones_own_piece_marks_the_squares_beside_it(pixels):
    state = with_first_clan(NEW, Square(1, 1))
    rolled = state.apply(Roll(Die.LOW, Die.LOW, (1, 1)))
    marked = changed_squares(pixels(draw(state, TWO)), pixels(draw(rolled, TWO)))
    assert marked == {(1, 1), (1, 2), (2, 1), (2, 2)}


def test_in_practice_a_roll_changes_only_the_dice(pixels):
    picture = draw(ROLLED, TWO, marks=False)
    _, top, _, _ = ImageChops.difference(pixels(draw(NEW, TWO)), pixels(picture)).getbbox()
    assert top >= table.SIDE
    assert "Dice: 9 × 4." in picture.alt
    assert "36" not in picture.alt
    assert "reach" not in picture.alt


def test_in_practice_the_product_is_not_under_the_dice(pixels):
    under_the_dice = (0, table.SIDE + 60, 140, table.SIDE + 110)
    states = (ROLLED, replace(ROLLED, roll=(9, 5)))
    for marks, looks in ((True, 2), (False, 1)):
        assert (
            len({pixels(draw(s, TWO, marks=marks)).crop(under_the_dice).tobytes() for s in states}) == looks
        )


def test_the_last_move_shows_where_a_piece_came_from_and_went(pixels):
    full = with_first_clan(ROLLED, *(Square(1, column) for column in (1, 3, 5, 7, 9)))
    moved = full.apply(Place(Square(9, 4), 1))
    forgotten = replace(moved, recent=())
    assert changed_squares(pixels(draw(moved, TWO)), pixels(draw(forgotten, TWO))) == {(1, 3), (9, 4)}


@pytest.mark.parametrize(
    "other",
    [
        with_first_clan(NEW, Off.RETURNING),
        replace(NEW, hands=((Card.NUDGE,), ())),
        replace(NEW, to_move=1),
        replace(NEW, lone_die=8),
        NEW.apply(Leave(1)),
    ],
)
def test_what_is_off_the_board_shows_in_picture_and_alt_text(other):
    assert draw(other, TWO).data != draw(NEW, TWO).data
    assert draw(other, TWO).alt != draw(NEW, TWO).alt


def test_alt_text_gives_the_position():
    assert draw(PLACED, ["eagle", "salmon"]).alt == (
        "Clan Lines board. It is Salmon's turn. Last move: Eagle A to row 9, column 4. "
        "Eagle: A on row 9, column 4; B C D E not on yet; 0 cards. Salmon: A B C D E not on yet; 0 cards."
    )


def test_alt_text_fits_when_the_most_squares_are_within_reach():
    mine = tuple(Square(*square) for square in ((2, 12), (3, 8), (6, 4), (8, 3), (12, 2)))
    others = [tuple(Square(row, column) for column in range(8, 13)) for row in (10, 11, 12)]
    state = replace(State.new(4, DECK, anywhere=True), pieces=(mine, *others), roll=(12, 2))
    assert len(draw(state, KEYS).alt) <= 1024
