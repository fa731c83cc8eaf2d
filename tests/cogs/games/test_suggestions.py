"""Discord sometimes sends a suggestion's label in place of its value, so both must mean the same."""

from datetime import date
from random import Random

import pytest

from bot import calendar
from bot.games.clanlines.requests import AimCard, NudgeOwnPiece, PutPiece
from bot.games.clanlines.typed_squares import piece_in_english, piece_labels, square_in_english, square_label
from bot.games.lineoffour import LINE_OF_FOUR
from bot.games.lineoffour.typed_moves import Typed
from bot.locales import speaking
from bot.locales.languages import in_language, languages
from rules.clanlines import moves as m
from rules.clanlines.parts import LETTERS
from tests.support.games import person_to_move
from tests.support.pseudo import PSEUDO
from tests.support.shortcuts import set_log


async def offers(world, person, *asked, **filled):
    """Each language's code, with the labels and values that its readers are offered."""
    found = {}
    for code in languages():
        world.locales[person.id] = {"en": "en-GB", "es": "es-ES"}.get(code, code)
        found[code] = await person.suggestions(*asked, **filled)
        assert found[code]
    return found


def misread(offered, read):
    def differs(code, label, value):
        with in_language(code):
            return read(label) != read(value)

    return [(code, *each) for code in offered for each in offered[code].items() if differs(code, *each)]


def reading(match, request):
    return request.read(match.state, match.game_options, practising=False).moves


@pytest.mark.parametrize("options", [{}, {"opening": "split"}, {"opening": "swap"}, {"practice": True}])
async def test_moves_in_line_of_four(world, options):
    match = await world.start("lineoffour", style="emoji", **options)
    for _ in range(3):
        offered = await offers(world, person_to_move(world, match), "lineoffour move", "factors")
        assert not misread(offered, lambda text, match=match: reading(match, Typed(text)))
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
    offered = await offers(world, person_to_move(world, match), f"clanlines {command}", option, **filled)
    assert not misread(offered, lambda text: reading(match, request_for(move, text)))


async def test_pieces_narrow_by_what_is_typed_in_any_language(world):
    match, move = await where_one_may(world, m.Place)
    person, letter = person_to_move(world, match), LETTERS[move.piece]
    for typed, meant in {f"pieza {letter}": [letter], letter.lower(): [letter], "z": []}.items():
        assert list((await person.suggestions("clanlines place", "piece", typed)).values()) == meant, typed


async def test_days(world):
    offered = await offers(world, world.ann, "settings", "away_until")
    assert offered["de"].keys() != offered["en"].keys()
    assert not misread(
        offered, lambda text: calendar.is_off(text) or calendar.read_date(text, date(2026, 1, 1))
    )


@pytest.mark.parametrize("typed", ["", "new y", "spring", "são", "ist", "utc+5", "europe/"])
async def test_time_zones(world, typed):
    assert not misread(
        {"en": await world.ann.suggestions("settings", "time_zone", typed)}, calendar.read_zone
    )


async def test_countries(world):
    assert not misread(await offers(world, world.ann, "settings", "time_zone", "ital"), calendar.read_zone)


async def test_labels_are_read_however_they_are_translated(world):
    match, move = await where_one_may(world, m.Place)
    with speaking(PSEUDO):
        assert square_in_english(square_label(move.square)) == str(move.square)
        for label, letter in piece_labels(match.state):
            assert piece_in_english(match.state, label) == letter
        assert calendar.is_off(calendar.away_suggestions("", date(2026, 1, 1), 1)[0][0])
    match = await world.start("lineoffour", style="emoji", opening="split")
    with speaking(PSEUDO):
        for move in match.state.legal_moves():
            assert reading(match, Typed(LINE_OF_FOUR.label(move, conceal=False))) == [move]
