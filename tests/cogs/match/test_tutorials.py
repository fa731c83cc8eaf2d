import pytest

from bot.matches.game.game import lesson_position
from bot.matches.game.registry import GAMES
from rules.clanlines.moves import ChooseNumber, Place, PlayMultiplier
from rules.clanlines.parts import NUMBERS, Die, Off
from rules.lineoffour.typed import understand

LESSONS = {key: game.tutorial.lessons() for key, game in GAMES.items()}


@pytest.mark.parametrize("game", GAMES)
async def test_a_tutorial_is_tapped_through_to_a_first_game(world, game):
    panel = (await world.ann.slash("help")).message
    await world.ann.tap(f"Learn {GAMES[game].title}", panel)
    for step, lesson in enumerate(LESSONS[game][:-1], start=1):
        right = lesson.choices[lesson.right]
        await world.ann.tap(next(label for label in panel.labels if label != right), panel)
        assert f"Step {step} of" in panel.text and lesson.retry in panel.text
        (onwards,) = (route for label, route, _ in panel.controls if label == right)
        await world.ann.tap(onwards.removeprefix("fl:"), panel)
    assert panel.private and "Winning line" in panel.alt and world.messages() == []

    await world.ann.tap("Play the computer", panel)
    assert [seat.level for seat in (await world.match()).seats] == [None, "auto"]
    assert f"{world.ann.name}, your turn" in panel.text and world.messages() == []


@pytest.mark.parametrize("game", GAMES)
async def test_a_tutorial_without_pictures_shows_a_grid(world, game):
    await world.deny("attach_files")
    panel = (await world.ann.slash(f"{game} rules")).message
    await world.ann.tap("Learn by playing", panel)
    assert panel.alt is None and ("🔸81" if game == "lineoffour" else "🔟") in panel.text


def test_line_of_fours_lessons_offer_only_legal_moves_and_play_the_right_one():
    course = LESSONS["lineoffour"]
    for index, lesson in enumerate(course[:-1]):
        state = lesson_position(GAMES["lineoffour"], index)
        assert all(understand(state, choice) in state.covers() for choice in lesson.choices)
        assert str(understand(state, lesson.choices[lesson.right])) == course[index + 1].moves.split()[0]


def test_clan_lines_teaches_every_kind_of_move():
    game, course = GAMES["clanlines"], LESSONS["clanlines"]
    answers = {type(game.rules.read_move(each.moves.split()[0])).__name__ for each in course if each.moves}
    assert answers == {"Roll", "Place", "Nudge", "Pass", "PlayMultiplier", "ChooseNumber"}
    assert {"My cards", *"ABCDE"} <= {choice for lesson in course for choice in lesson.choices}
    assert any(Off.RETURNING in lesson_position(game, index).pieces[0] for index in range(len(course)))


def test_clan_lines_marks_no_winning_answer_wrong():
    def wins(state):
        return any(state.apply(move).outcome for move in state.legal_moves() if isinstance(move, Place))

    def winning_numbers(state):
        return {str(number) for number in NUMBERS if wins(state.apply(ChooseNumber(number)))}

    game, course = GAMES["clanlines"], LESSONS["clanlines"]
    before_the_card, after_it = (lesson_position(game, len(course) - back) for back in (4, 3))
    assert not any(
        winning_numbers(before_the_card.apply(PlayMultiplier(Die.LOW, face))) for face in Die.LOW.faces
    )
    lesson = course[-3]
    assert winning_numbers(after_it) & set(lesson.choices) == {lesson.choices[lesson.right]}
