from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from bot.pictures import clanlines, lineoffour, replay
from bot.pictures.clans import CLANS

KEYS = list(CLANS)
ROOMY = 10_000_000


def frames(picture):
    return [
        frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(Image.open(BytesIO(picture.data)))
    ]


def test_each_frame_is_the_board_after_a_move(lineoffour_games, pixels):
    states = lineoffour_games[1]
    picture = replay.lineoffour_replay(states, limit=ROOMY)
    assert frames(picture) == [pixels(lineoffour.draw(state)).tobytes() for state in states]
    assert picture.alt.startswith(f"Replay of a Line of Six game, {len(states) - 1} moves.")


def test_it_loops_and_rests_on_the_last_position(lineoffour_games):
    gif = Image.open(BytesIO(replay.lineoffour_replay(lineoffour_games[0][:3], limit=ROOMY).data))
    assert gif.info["loop"] == 0
    assert [frame.info["duration"] for frame in ImageSequence.Iterator(gif)] == [1000, 1000, 4000]


@pytest.mark.parametrize("count", [1, 2])
def test_a_game_in_which_nothing_moved_has_a_replay(lineoffour_games, count):
    assert len(frames(replay.lineoffour_replay(lineoffour_games[0][:1] * count, limit=ROOMY))) == count


def test_a_long_match_is_shortened_to_fit_and_keeps_its_start_and_ending(clanlines_games, pixels):
    game = clanlines_games[2]
    states = [state for state in game for _ in range(50)] + game[-2:]
    picture = replay.clanlines_replay(states, KEYS, limit=400_000)
    shown = frames(picture)
    assert len(picture.data) <= 400_000
    assert [shown[0], *shown[-2:]] == [
        pixels(clanlines.draw(state, KEYS)).tobytes() for state in (game[0], *game[-2:])
    ]
    assert f"shortened to {len(shown)} positions" in picture.alt
    assert "wins" in picture.alt


def test_a_limit_too_small_for_one_frame_is_refused(lineoffour_games):
    with pytest.raises(ValueError, match="1000 bytes"):
        replay.lineoffour_replay(lineoffour_games[0], limit=1000)
