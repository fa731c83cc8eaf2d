"""Players here know a position only from the text of the words style, and find buttons by their labels."""

import re
import unicodedata
from dataclasses import replace
from random import Random

import pytest

from bot.games.clanlines import words
from rules import clanlines
from rules.clanlines.moves import Nudge, Place, Roll
from rules.clanlines.parts import LETTERS, Card, Off
from rules.computer.lineoffour import choose
from rules.grid import Square
from rules.lineoffour.position import read_position
from tests.support.clans import ALL_ON, arrange
from tests.support.games import play_line
from tests.support.players import line_builder

CLANS = ("Stag", "Thistle")


def heard(message):
    """Its text, if it suits a screen reader."""
    assert message.alt is None and "```" not in message.text
    assert not set("🌚⚪🟥🟣🟨") & set(message.text + "".join(message.labels))
    for line in message.text.splitlines():
        assert sum(unicodedata.category(sign) == "So" for sign in line) <= 1, line
    return message.text


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def squares(text):
    return {(row, column) for row, *columns in map(numbers, text.split(";")) for column in columns}


def line_position(text):
    cells = ["."] * 36
    for side, sign in (("Black", "X"), ("White", "O")):
        for row, column in squares("".join(re.findall(rf"{side} covers: (row.*)\.", text)) or "0"):
            cells[(row - 1) * 6 + column - 1] = sign
    board = ",".join(re.findall(r"Row \d has ([\d, ]+)\.", text))
    markers = numbers("".join(re.findall(r"[Mm]arkers on (.*?)\.", text))) or [0]
    return read_position(f"{''.join(cells)} {markers[0]} {markers[-1]} {board}")


def key_for(move, message):
    return next(label for label in message.labels if sorted(numbers(label)[:2]) == [move.low, move.high])


def clan_position(text):
    pieces = []
    for clan in CLANS:
        (told,) = re.findall(rf"^{clan}: (.*); \d+ cards?\.$", text, re.MULTILINE)
        places = dict.fromkeys(LETTERS, Off.FRESH)
        places |= dict.fromkeys("".join(re.findall(r"([A-E ]+) sent off", told)).split(), Off.RETURNING)
        for letter, row, column in re.findall(r"([A-E]) on row (\d+), column (\d+)", told):
            places[letter] = Square(int(row), int(column))
        pieces.append(tuple(places.values()))
    roll = tuple(numbers("".join(re.findall(r"Dice: (.*?) =", text)))) or None
    mover = CLANS.index(re.search(r"It is (\w+)'s turn", text)[1])
    return replace(clanlines.State.new(2, ()), pieces=tuple(pieces), roll=roll, to_move=mover)


def clan_labels(state, move, offered):
    if isinstance(move, Roll):
        return [words.capitalised(words.dice(move))]
    if isinstance(move, Nudge):
        return [f"Nudge {LETTERS[state.occupants[move.square][1]]}", str(move.direction).capitalize()]
    if isinstance(move, Place) and words.label(move) not in offered:
        square = next(each for each in offered if re.match(rf"{words.spot(move.square)}\b", each.lower()))
        return [square, words.label(move)] if state.next_piece is None else [square]
    return [words.label(move)]


async def whole_board(world):
    return heard((await world.ann.tap("Whole board")).message)


def mover(world, text):
    return world.ann if f"{world.ann.name}, your turn" in text else world.bob


@pytest.mark.parametrize("board", ["standard", "scrambled"])
async def test_line_of_four_from_the_text_alone(world, board):
    await world.start("lineoffour", style="words", board=board)
    await world.ann.tap("5")
    await world.ann.tap("5×6=30")
    rng, numbering = Random(0), (await whole_board(world)).splitlines()[-1]
    while "your turn" in (text := heard(world.board())):
        state, truth = line_position(text + numbering), (await world.match()).state
        assert (state.cells, state.markers, state.board) == (truth.cells, truth.markers, truth.board)
        side = re.search(r"(\w+): \*\*\w+, your turn", text)[1]
        needed = numbers(" ".join(re.findall(rf"{side} needs (\d+)", text)))
        winning = [move for move in state.covers() if move.product in needed]
        await mover(world, text).tap(key_for(rng.choice(winning or state.covers()), world.board()))
        assert ("wins!" in world.board().text) == bool(winning)
    assert "Winning line" in text


async def test_clan_lines_from_the_text_alone(world):
    world.rng.seed(3)
    await world.start("clanlines", style="words")
    rng, warned, whole = Random(0), "", ""
    while "your turn" in (text := heard(world.board())):
        # Nothing moves until the turn ends, so the whole board is asked for only as it begins.
        whole = whole if "Dice:" in text else await whole_board(world)
        state, truth = (
            clan_position(whole + "".join(re.findall(r"\nDice: .*", text))),
            (await world.match()).state,
        )
        assert (state.pieces, state.roll) == (truth.pieces, truth.roll)
        if state.roll:
            keys = [label.partition("(")[0] for label in world.board().labels if label.startswith("Row")]
            assert squares(";".join(keys)) == set(truth.targets())
            assert text.count("{} × {}".format(*state.roll)) == 1
        assert len(re.findall(r"\w+", re.sub(r"<t:.*?>", "", text))) < 150
        for label in clan_labels(state, line_builder(state, rng), world.board().labels):
            await mover(world, text).tap(label)
        warned = warned if state.roll else text
    winner = re.search(r"(\w+) wins: five in a row", text)[1]
    assert re.search(rf"{winner} has .* and needs 1 more", warned)


async def test_a_puzzle_from_the_text_alone(world):
    await world.ann.slash("settings", style="words")
    panel = (await world.ann.slash("lineoffour puzzle", kind="2")).message
    for _move in range(2):
        move = choose(line_position(heard(panel)), "hard", 0)
        await world.ann.tap(key_for(move, panel), panel)
    assert "Solved" in heard(panel)


async def test_a_players_own_style_holds_in_their_private_views(world):
    await play_line(world, await world.start("lineoffour"))
    await world.ann.slash("settings", style="words")
    assert "Black covers" in heard((await world.ann.tap("Replay")).message)
    assert "Black covers" in heard((await world.ann.tap("Review")).message)
    tutorial = (await world.ann.slash("clanlines rules")).message
    await world.ann.tap("Learn by playing", tutorial)
    assert tutorial.alt is None and "It is Stag's turn" in tutorial.text
    assert (await world.ann.slash("progress")).message.alt is None
    assert world.board().alt and (await world.bob.tap("Replay")).message.alt


@pytest.mark.parametrize(("style", "sign"), [("words", "Thistle: A on row 1, column 1"), ("emoji", "🔟")])
@pytest.mark.parametrize("chosen_by", ["player", "match"])
async def test_a_cards_steps_keep_the_style(world, style, sign, chosen_by):
    await arrange(world, ALL_ON, Card.NUDGE, style=style if chosen_by == "match" else "picture")
    if chosen_by == "player":
        await world.ann.slash("settings", style=style)
    hand = (await world.ann.tap("My cards")).message
    await world.ann.tap("nudge:1x1", hand)
    assert hand.alt is None and sign in hand.text
    assert ("Up (off the board)" in hand.labels) == (style == "words")


async def test_a_picture_offers_words_to_a_mover_who_wants_them(world):
    await world.bob.slash("settings", style="words")
    match = await world.start("lineoffour")
    assert "Board in words" not in world.board().labels
    match = await play_line(world, match, ["4x7"])
    told = heard((await world.bob.tap("Board in words")).message)
    assert line_position(told).cells == match.state.cells


async def test_a_private_game_and_the_waiting_turns_are_in_the_players_own_style(world):
    await world.ann.slash("settings", style="words")
    await world.start("clanlines")
    panel = (await world.ann.slash("games")).message
    turns = await world.ann.tap(next(label for label in panel.labels if "my turns" in label), panel)
    assert "Stag: **Your turn" in heard(turns.messages[-1])
    private = await world.ann.slash("lineoffour computer", private=True, first="me")
    assert "No marker set yet" in heard(private.message)
