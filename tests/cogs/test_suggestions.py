"""Discord sometimes sends a suggestion's label in place of its value, so both must mean the same."""

from datetime import date
from random import Random

import pytest

from bot import calendar
from bot.games.clanlines.requests import AimCard, NudgeOwnPiece, PutPiece
from bot.games.lineoffour.requests import Typed
from rules.clanlines import moves as m
from rules.clanlines.parts import LETTERS
from tests.support.games import person_to_move
from tests.support.shortcuts import set_log


def reading(match, request):
    return request.read(match.state, match.game_options, practising=False).moves


@pytest.mark.parametrize("options", [{}, {"opening": "split"}, {"opening": "swap"}, {"practice": True}])
async def test_moves_in_line_of_four(world, options):
    match = await world.start("lineoffour", style="emoji", **options)
    for _ in range(3):
        offered = await person_to_move(world, match).suggestions("lineoffour move", "factors")
        assert offered
        for label, value in offered.items():
            assert reading(match, Typed(label)) == reading(match, Typed(value)), label
        match = await set_log(world, match, [*match.log, str(match.state.legal_moves()[3])])


async def where_one_may(world, kind):
    """A match of Clan Lines in which a move of this kind is legal, and that move."""
    match, rng = await world.start("clanlines", style="emoji"), Random(3)
    rules, start, state, log = match.started.rules, match.state, match.state, []
    while not (move := next((each for each in state.legal_moves() if isinstance(each, kind)), None)):
        chosen = rules.throw(rng.choice(state.legal_moves()), rng)
        state, log = state.apply(chosen), [*log, str(chosen)]
        if state.outcome:
            state, log = start, []
    return await set_log(world, match, log), move


@pytest.mark.parametrize(
    ("kind", "command", "option", "filled", "request_for"),
    [
        (m.Place, "place", "square", {}, lambda move, text: PutPiece(text, LETTERS[move.piece])),
        (m.Place, "place", "piece", {}, lambda move, text: PutPiece(str(move.square), text)),
        (m.Nudge, "nudge", "square", {}, lambda move, text: NudgeOwnPiece(move.direction, text)),
        (m.PlayRemove, "card", "square", {"name": "remove"}, lambda move, text: AimCard(text, None)),
        (m.PlayNudge, "card", "square", {"name": "nudge"}, lambda move, text: AimCard(text, move.direction)),
    ],
)
async def test_squares_and_pieces_in_clan_lines(world, kind, command, option, filled, request_for):
    match, move = await where_one_may(world, kind)
    offered = await person_to_move(world, match).suggestions(f"clanlines {command}", option, **filled)
    assert offered
    for label, value in offered.items():
        assert reading(match, request_for(move, label)) == reading(match, request_for(move, value)), label


async def test_days(world):
    today = date(2026, 1, 1)
    back, *days = (await world.ann.suggestions("settings", "away_until")).items()
    assert all(map(calendar.is_off, back))
    assert [calendar.read_date(label, today).isoformat() for label, _ in days] == [day for _, day in days]


@pytest.mark.parametrize("typed", ["", "new y", "spring", "são", "ist", "utc+5", "europe/"])
async def test_time_zones(world, typed):
    offered = await world.ann.suggestions("settings", "time_zone", typed)
    assert offered
    for label, value in offered.items():
        assert calendar.read_zone(label) == calendar.read_zone(value), label
