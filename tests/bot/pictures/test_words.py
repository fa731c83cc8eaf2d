import re
from dataclasses import replace

import pytest

from bot.locales import speaking
from bot.pictures.clans import CLANS
from bot.pictures.text import clanlines_words, lineoffour_words
from rules import clanlines, lineoffour
from rules.clanlines.parts import DECK, Off
from rules.grid import Square
from tests.support.pseudo import PSEUDO, untranslated

KEYS = list(CLANS)


def test_a_side_needs_just_the_squares_that_would_win(lineoffour_games):
    for state in (state for game in lineoffour_games for state in game[:-1]):
        side = lineoffour_words.side_name(state.colour_of(state.to_move))
        needed = {int(each) for each in re.findall(rf"{side} needs (\d+)", lineoffour_words.in_words(state))}
        for move in state.covers():
            assert (move.product in needed) == bool(state.apply(move).winning_lines)


def test_in_line_of_six_a_line_may_be_finished_by_turning():
    state = lineoffour.State(line=6, cells="..X...XXOXXX" + "." * 24)
    assert "Black needs 18, at row 3, column 3, for a line across row 2." in lineoffour_words.in_words(state)


@pytest.mark.parametrize(
    ("held", "told"),
    [
        ([(9, 3), (9, 4)], None),
        ([(9, 1), (9, 2), (9, 6)], None),
        ([(1, 3), (2, 2), (3, 1)], None),
        ([(9, 3), (9, 4), (9, 6)], "across row 9, and needs 2 more from: row 9, columns 2, 5 and 7."),
        ([(1, 2), (2, 2), (3, 2), (4, 2)], "down column 2, and needs 1 more from: row 5, column 2."),
        ([(1, 5), (2, 4), (4, 2), (5, 1)], "down to the left, and needs 1 more from: row 3, column 3."),
    ],
)
def test_a_clans_nearly_complete_line_is_told_once(held, told):
    new = clanlines.State.new(2, DECK)
    mine = (*(Square(*square) for square in held), *[Off.FRESH] * (5 - len(held)))
    text = clanlines_words.in_words(replace(new, pieces=(mine, new.pieces[1])), KEYS[:2])
    lines = [line for line in text.splitlines() if "needs" in line]
    assert [line[-len(told or "") :] for line in lines] == ([told] if told else [])


def test_words_leave_room_in_a_message_and_nothing_untranslated(lineoffour_games, clanlines_games):
    def everything():
        yield from (lineoffour_words.in_words(state) for game in lineoffour_games for state in game)
        for state in (state for game in clanlines_games for state in game[::-5]):
            yield clanlines_words.in_words(state, KEYS[: len(state.pieces)])

    assert max(map(len, everything())) < 2000
    with speaking(PSEUDO):
        assert [word for text in everything() for word in untranslated(text) if word.strip("ABCDE")] == []


def test_in_practice_words_give_no_product_away():
    rolled = replace(clanlines.State.new(2, DECK), roll=(9, 4))
    text = clanlines_words.in_words(rolled, KEYS[:2], marks=False)
    assert "9 × 4" in text and "36" not in text and "reach" not in text
