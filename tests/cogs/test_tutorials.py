import pytest

from bot.games.registry import GAMES
from bot.learning.lessons import position
from rules.computer import clanlines, lineoffour
from rules.lineoffour.typed import understand

LESSONS = {key: game.tutorial.lessons() for key, game in GAMES.items()}
EASIEST = {"lineoffour": lineoffour.LEVELS[0], "clanlines": clanlines.LEVELS[0]}


@pytest.mark.parametrize("game", GAMES)
async def test_a_tutorial_is_tapped_through_to_a_first_game(world, game):
    panel = (await world.ann.slash("help")).message
    await world.ann.tap(f"Learn {GAMES[game].title}", panel)
    for step, lesson in enumerate(LESSONS[game][:-1], start=1):
        right = lesson.choices[lesson.right]
        await world.ann.tap(next(label for label in panel.labels if label != right), panel)
        assert f"Step {step} of" in panel.text and lesson.retry in panel.text
        await world.ann.tap(right, panel)
    assert panel.private and "Winning line" in panel.alt and world.messages() == []

    await world.ann.tap("Play the computer", panel)
    assert [seat.level for seat in (await world.match()).seats] == [None, EASIEST[game]]
    assert f"{world.ann.name}, your turn" in world.board().text


@pytest.mark.parametrize("game", GAMES)
async def test_a_tutorial_without_pictures_shows_a_grid(world, game):
    await world.deny("attach_files")
    panel = (await world.ann.slash(f"{game} rules")).message
    await world.ann.tap("Learn by playing", panel)
    assert panel.alt is None and "```" in panel.text


def test_line_of_fours_lessons_offer_only_legal_moves_and_play_the_right_one():
    course = LESSONS["lineoffour"]
    for index, lesson in enumerate(course[:-1]):
        state = position(GAMES["lineoffour"], index)
        assert all(understand(state, choice) in state.covers() for choice in lesson.choices)
        assert str(understand(state, lesson.choices[lesson.right])) == course[index + 1].moves.split()[0]
