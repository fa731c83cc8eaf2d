from random import Random
from string import Formatter

import pytest

from bot.locales import _, duration, listing, speaking, worded
from bot.pictures.clans import CLANS
from rules import clanlines, lineoffour
from rules.clanlines import refusals, typed
from rules.clanlines.moves import PlayAgain
from rules.clanlines.parts import Card, Die
from rules.computer.explain import explain
from rules.errors import IllegalMove, RulesError
from rules.grid import Direction
from rules.lineoffour import Opening, State
from rules.lineoffour.position import read_position
from rules.lineoffour.state import Why
from rules.lineoffour.typed import understand
from tests.rules.clanlines.games import SCATTERED, play, position
from tests.support.pseudo import PSEUDO, untranslated


def assert_translates(phrase):
    assert worded(phrase) == phrase
    with speaking(PSEUDO):
        assert untranslated(worded(phrase)) == []


def test_the_pseudo_language_shows_up_only_what_missed_the_catalogue():
    with speaking(PSEUDO):
        text = _(
            "Play {game} with `/play`, {who}, in {time}.",
            game="Clan Lines",
            who=listing(["<@1>", "friend"]),
            time=duration(60),
        )
    assert untranslated(text) == ["friend"]
    assert "`/play`" in text


def test_names_translate():
    for phrase in [*(card.heading for card in Card), *(clan.name for clan in CLANS.values())]:
        assert_translates(phrase)
    for each in [*Direction, *Die]:
        assert each.label == str(each)
        assert_translates(each.label)


def test_every_reason_to_refuse_a_move_translates():
    for reason in [*Why, *refusals.Why]:
        values = {part[1]: 5 for part in Formatter().parse(reason.value) if part[1]}
        assert_translates(IllegalMove(reason, **values).args[0])


@pytest.mark.parametrize(
    ("read", "arguments"),
    [
        (understand, (State(), "12")),
        (understand, (State(), "4x7=27")),
        (understand, (State(), "?")),
        (understand, (State(opening=Opening.SPLIT), "?")),
        (lineoffour.read_move, ("?",)),
        (read_position, (". 0 0",)),
        (read_position, ("X" * 36 + " 0 0",)),
        (clanlines.read_move, ("?",)),
        (position().apply, (PlayAgain(),)),
        (typed.understand_place, (play(position(), "3x7"), "21")),
        (typed.understand_place, (play(position(), "3x7"), "22")),
        (typed.understand_place, (play(position(SCATTERED), "3x7"), "7x3")),
        (typed.understand_nudge, (play(position("3x7 7x3"), "3x7"), Direction.UP)),
        (typed.understand_faces, (Die.LOW, Die.LOW, "?")),
    ],
)
def test_an_error_translates_with_its_values(read, arguments):
    with pytest.raises(RulesError) as raised:
        read(*arguments)
    assert_translates(raised.value.args[0])


@pytest.mark.parametrize("line", [4, 6])
@pytest.mark.parametrize("opening", Opening)
def test_every_hint_translates(line, opening):
    state, rng = State(line=line, opening=opening), Random(line)
    while not state.outcome:
        for move in state.legal_moves():
            for phrase in explain(state, move, conceal=rng.random() < 0.5)[:2]:
                assert_translates(phrase)
        state = state.apply(rng.choice(state.legal_moves()))
