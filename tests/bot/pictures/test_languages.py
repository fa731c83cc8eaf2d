from dataclasses import replace
from itertools import product

import pytest

from bot.locales import speaking
from bot.pictures import chart, clanlines, heatmap, lineoffour, replay, scene
from bot.pictures.art.colours import INK, WHITE
from bot.pictures.clans import CLANS
from bot.pictures.palette import Palette
from bot.pictures.raster import RasterPen
from rules.clanlines import State
from rules.clanlines.moves import Leave
from rules.clanlines.parts import DECK
from rules.game import Outcome
from tests.support.pseudo import PSEUDO, untranslated

KEYS = list(CLANS)
FACTS = {(a, b): (a * b % 11, 10) for a, b in product(range(1, 12), repeat=2) if a <= b}
WITH_WORDS = {
    "names": lambda: clanlines.draw(State.new(2, DECK), KEYS[:2]),
    "a leaver": lambda: clanlines.draw(State.new(3, DECK).apply(Leave(1)), KEYS[:3]),
    "heat map": lambda: heatmap.draw(FACTS, focus=[(7, 8)]),
    "chart": lambda: chart.draw([1500, 1520]),
}


def test_line_of_four_leaves_nothing_untranslated(lineoffour_games):
    states = [state for game in lineoffour_games for state in game]
    states += [replace(states[5], outcome=Outcome(None, reason)) for reason in ("board full", "no move left")]
    with speaking(PSEUDO):
        for state in states:
            grid = lineoffour.grid(state)
            assert untranslated(f"{lineoffour.describe(state, marks=True)} {grid}") == []


def test_clan_lines_leaves_nothing_untranslated(clanlines_games):
    states = [state for game in clanlines_games for state in game[::-4]]
    states += [game[-2].apply(Leave(0)) for game in clanlines_games]
    with speaking(PSEUDO):
        for state in states:
            clans = KEYS[: len(state.pieces)]
            text = clanlines.describe(state, clans, marks=True) + clanlines.grid(state, clans)
            # Only the pieces' letters stay.
            assert [word for word in untranslated(text) if word.strip("ABCDE")] == []


def test_replays_leave_nothing_untranslated(lineoffour_games, clanlines_games):
    with speaking(PSEUDO):
        whole = replay.lineoffour_replay(lineoffour_games[0][-2:], limit=10**6)
        one_frame = len(replay.clanlines_replay(clanlines_games[0][-1:], KEYS[:2], limit=10**6).data)
        shortened = replay.clanlines_replay(clanlines_games[0][-2:], KEYS[:2], limit=one_frame)
    assert untranslated(f"{whole.alt} {shortened.alt}") == []


@pytest.mark.parametrize("draw", WITH_WORDS.values(), ids=WITH_WORDS)
def test_drawn_words_follow_the_language_whatever_was_drawn_before(draw):
    english = draw()
    with speaking(PSEUDO):
        translated = draw()
    assert untranslated(translated.alt) == []
    assert translated.data != english.data
    assert draw() == english


def test_no_picture_draws_an_untranslated_word(monkeypatch):
    written = []

    def paint_every_layer(whole):
        for each in (*whole.backdrop.tiles, *whole.tiles):
            for layer in each.layers:
                layer.paint(RasterPen(whole.backdrop.palette.blank((1, 1)).convert("RGB"), 1), *layer.details)
        return b""

    monkeypatch.setattr(RasterPen, "text", lambda pen, at, words, *style: written.append(words))
    monkeypatch.setattr(scene.Scene, "png", paint_every_layer)
    with speaking(PSEUDO):
        for draw in WITH_WORDS.values():
            draw()
    assert "144" in written
    assert untranslated(" ".join(written)) == []


def test_a_label_too_wide_for_its_room_shrinks_to_fit():
    backdrop = scene.Backdrop((100, 40), Palette(INK, WHITE))
    label = scene.label((100, 40), "I" + " " * 30 + "I", 30, WHITE)
    ink = scene.Scene(backdrop, [scene.tile((0, 0), label)]).render().getbbox()
    assert 0 < ink[0] < 10 and 90 < ink[2] < 100
