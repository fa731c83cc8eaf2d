"""A stored position spares a replay, and the log stays the truth."""

from random import Random
from unittest.mock import patch

import msgspec
import pytest
from msgspec.structs import replace

from bot.errors import Damaged
from bot.matches import play as play_module
from bot.matches import turns
from bot.matches.game.registry import GAMES
from bot.matches.model import Ending
from bot.matches.play import Play
from bot.matches.rows.bodies import decode_match, encode_match
from rules.clanlines.moves import Leave, Skip
from tests.support.loopback.seeding import played
from tests.support.players import line_builder


def _plays(game, options, seats, seed):
    rng = Random(seed)
    play = Play.dealt(GAMES[game], options, seats, rng)
    while not play.state.outcome and len(play.log) < 200:
        yield play
        state = play.state
        move = rng.choice(state.legal_moves())
        if game == "clanlines" and rng.random() < 0.7:
            referees = [Skip(), *([Leave(rng.choice(state.playing))] if len(state.playing) > 2 else [])]
            move = rng.choice(referees) if rng.random() < 0.03 else line_builder(state, rng)
        play = play.after(play.rules.throw(move, rng))


@pytest.mark.parametrize(
    ("game", "options", "seats"),
    [
        ("lineoffour", {"opening": "split", "board": "scrambled"}, 2),
        ("lineoffour", {"opening": "swap", "variant": "six"}, 2),
        ("clanlines", {}, 4),
        ("clanlines", {"squares": "anywhere", "rounds": "30"}, 2),
    ],
)
def test_every_position_comes_back_whole_without_a_replay(game, options, seats):
    match = played(game, 0)
    for seed in range(3):
        for play in _plays(game, options, seats, seed):
            body = encode_match(replace(match, play=play))
            with patch.object(play_module, "replay", side_effect=AssertionError):
                loaded = decode_match(body).state
            assert loaded == play.state
            # Unlike ==, this tells a square from a plain tuple.
            assert repr(getattr(loaded, "recent", loaded)) == repr(getattr(play.state, "recent", loaded))


def _edited(match, **changes):
    return decode_match(msgspec.json.encode(msgspec.json.decode(encode_match(match)) | changes).decode())


@pytest.mark.parametrize("game", ["lineoffour", "clanlines"])
def test_a_position_that_is_not_its_logs_is_passed_over(game):
    match, earlier = played(game, 6), played(game, 4)
    assert _edited(match, log=earlier.log).state == earlier.state
    assert _edited(match, position=earlier.started.checkpoint().packed).state == match.state
    assert _edited(match, position="nonsense", seal=None).state == match.state
    with pytest.raises(Damaged):
        _edited(match, log=["nonsense", *match.log[1:]]).state  # noqa: B018


def test_a_finished_match_keeps_only_its_log():
    match = turns.cancel(played("clanlines", 6), Ending.MODERATOR)
    assert "position" not in msgspec.json.decode(encode_match(match))
