import logging

import pytest

from bot.matches import turns
from rules.lineoffour.position import write_position
from tests.support.games import FIRST_PLAYER_WINS, answer_offer, play_line, reload


@pytest.fixture
async def match(world):
    return await world.start("lineoffour")


async def test_the_board_says_who_what_and_what_next_and_offers_only_legal_moves(world, match):
    match = await play_line(world, match, ["4x7"])
    board = world.board()
    assert f"🌚 {world.ann.name} played **4 × 7 = 28**." in board.text
    assert f"⚪ **{world.bob.name}, your turn.**\n-# Keep 4 or 7" in board.text
    offered = {route.rpartition(":")[2] for _, route, _ in board.controls if route.startswith("fl:play:")}
    assert offered == {str(move) for move in match.state.legal_moves()}
    assert "28" in board.alt and board.pings == []


async def test_a_tap_edits_the_board_with_one_request(world, match):
    await play_line(world, match, ["4x7"])
    board, before = world.board(), len(world.env.http_requests)
    await world.bob.tap("4×5=20")
    assert "4 × 5 = 20" in board.text
    assert len(world.env.http_requests) == before + 1


async def test_a_command_answers_with_a_new_board_and_retires_the_old(world, match):
    old, before = world.board(), len(world.env.http_requests)
    new = (await world.ann.slash("lineoffour move", factors="4x7")).message
    assert not old.exists and [message.id for message in world.messages()] == [new.id]
    assert len(world.env.http_requests) == before + 2

    newer = (await world.ann.slash("lineoffour board")).message
    assert not new.exists and newer.labels == new.labels


async def test_the_first_of_two_taps_can_be_cancelled(world, match):
    await world.ann.tap("4")
    assert "4×7=28" in world.board().labels
    assert (await world.bob.tap("Cancel")).refuses("not your turn")
    await world.ann.tap("Cancel")
    assert world.board().labels[:9] == list("123456789")
    assert (await world.match()).log == ()


async def test_a_stale_button_changes_nothing_and_says_so(world, match):
    world.ticks = False
    await world.ann.tap("4")
    old = world.board()
    await play_line(world, match, ["4x7", "4x5"])
    assert (await world.ann.tap("4×8=32", old)).refuses("out of date")
    assert (await world.match()).log == ("4x7", "4x5")


async def test_moves_are_read_as_people_type_them(world, match):
    for typed in ["7 × 4", "4*5", "5 6", "6,7", "7X8", "8x9=72", "81"]:
        await play_line(world, match, [typed])
    assert (await world.match()).log == ("4x7", "4x5", "5x6", "6x7", "7x8", "8x9", "9x9")


async def test_a_product_that_names_two_moves_asks_which(world, match):
    await play_line(world, match, ["2x4"])
    question = await world.bob.slash("lineoffour move", factors="12")
    assert question.private and question.message.labels == ["2 × 6 = 12", "3 × 4 = 12"]
    await world.bob.tap("3 × 4 = 12", question.message)
    assert "3 × 4 = 12" in world.board().text


async def test_bad_moves_are_refused_privately_and_change_nothing(world, match):
    match = await play_line(world, match, ["4x7", "4x5"])
    for person, typed, cause in [
        (world.bob, "4x6", "not your turn"),
        (world.cat, "4x6", "no Line of Four match in this channel"),
        (world.ann, "4x7", "already covered"),
        (world.ann, "2x3", "only one marker"),
        (world.ann, "4x6=25", "4 × 6 is **24**"),
        (world.ann, "4x12", "1 to 9"),
        (world.ann, "@everyone", "couldn't read"),
        (world.ann, "x" * 6000, "too long"),
    ]:
        reply = await person.slash("lineoffour move", factors=typed)
        assert reply.refuses(cause) and "everyone" not in reply.text
    assert (await world.cat.tap("4×6=24")).refuses("not a player")
    assert (await world.ann.slash("lineoffour swap")).refuses("swap opening")
    assert await world.match() == match


async def test_autocomplete_lists_the_legal_moves_and_narrows(world, match):
    assert len(await world.ann.suggestions("lineoffour move", "factors")) == 25
    match = await play_line(world, match, ["4x7"])
    listed = await world.bob.suggestions("lineoffour move", "factors")
    assert list(listed.values()) == [str(move) for move in match.state.legal_moves()]
    assert await world.bob.suggestions("lineoffour move", "factors", "9 × 7") == {"7 × 9 = 63": "7x9"}
    assert await world.bob.suggestions("lineoffour move", "factors", "63") == {"7 × 9 = 63": "7x9"}
    assert await world.ann.suggestions("lineoffour move", "factors") == {}
    assert await world.cat.suggestions("lineoffour move", "factors") == {}


async def test_swapping_takes_the_first_checker(world):
    await play_line(world, await world.start("lineoffour", opening="swap"), ["4x7"])
    text = (await world.bob.tap("Swap")).text
    assert f"🌚 {world.bob.name} swapped" in text and f"⚪ **{world.ann.name}, your turn" in text


async def test_matches_share_a_channel_without_mixing(world, match):
    other = await world.start("lineoffour", world.cat, world.dan)
    clans = await world.start("clanlines")
    await world.cat.slash("lineoffour move", factors="2x2")
    await world.ann.slash("lineoffour move", factors="4x7")
    assert [(await reload(world, each)).log for each in (match, other, clans)] == [("4x7",), ("2x2",), ()]
    assert len(world.messages()) == 3


async def test_resigning_by_tap_asks_first(world, match):
    panel = (await world.bob.tap("More…")).message
    await world.bob.tap("Resign", panel)
    assert (await world.match()).result is None
    await world.bob.tap("Yes, resign", panel)
    assert f"{world.ann.name} wins!** {world.bob.name} resigned." in world.board().text


async def test_a_draw_needs_both_and_lapses_when_the_other_plays_on(world, match):
    await world.ann.slash("lineoffour draw")
    assert (await world.ann.tap("Offer…")).message.labels == ["Withdraw draw offer"]
    assert (await world.cat.tap("Offer…")).message.labels == []
    await play_line(world, match, ["4x7"])
    assert "Offer…" in world.board().labels
    await play_line(world, match, ["4x5"])
    assert "Offer…" not in world.board().labels

    await world.ann.slash("lineoffour draw")
    assert "turned down" in (await answer_offer(world.bob, "No, play on")).text
    await world.ann.slash("lineoffour draw")
    assert "It's a draw" in (await world.bob.slash("lineoffour draw")).text


@pytest.mark.parametrize(("played", "left"), [(3, 2), (4, 2)])
async def test_a_takeback_by_consent_returns_to_the_askers_move(world, match, played, left):
    assert (await world.ann.slash("lineoffour takeback")).refuses("nothing to take back")
    await play_line(world, match, FIRST_PLAYER_WINS[:played])
    await world.ann.slash("lineoffour takeback")
    assert len((await world.match()).log) == played
    await answer_offer(world.bob, "Accept takeback")
    assert (await world.match()).log == FIRST_PLAYER_WINS[:left]
    assert f"{world.ann.name}, your turn" in world.board().text


async def test_export_gives_the_current_match_or_else_the_latest(world, match):
    assert (await world.cat.slash("lineoffour export")).refuses("no Line of Four match")
    await play_line(world, match, ["4x7"])
    reply = await world.ann.slash("lineoffour export")
    ann, bob = str(world.ann.id), str(world.bob.id)
    assert reply.private
    assert (await reply.message.json()).items() >= {
        "format": 1,
        "game": "lineoffour",
        "status": "active",
        "players": [ann, bob],
        "to_move": bob,
        "winner": None,
        "reason": None,
        "moves": ["4x7"],
        "position": "....................X............... 4 7",
    }.items()

    match = await play_line(world, match, FIRST_PLAYER_WINS[1:])
    document = await (await world.bob.slash("lineoffour export")).message.json()
    assert (document["status"], document["winner"], document["to_move"]) == ("finished", ann, None)
    assert (document["reason"], document["position"]) == ("four in a row", write_position(match.state))


async def test_an_unexpected_error_is_logged_with_its_match_and_answered(world, match, monkeypatch, caplog):
    monkeypatch.setattr(turns, "record", lambda *_: 1 / 0)
    await world.ann.tap("4")
    for reply in (await world.ann.tap("4×7=28"), await world.ann.slash("lineoffour move", factors="4x7")):
        assert reply.refuses("something went wrong")
    errors = [record.getMessage() for record in caplog.records if record.levelno == logging.ERROR]
    assert errors == [f"An interaction failed in match {match.id}"] * 2
    caplog.clear()


@pytest.mark.parametrize("game", ["lineoffour", "clanlines"])
async def test_the_rules_are_private_and_lead_to_the_tutorial(world, game):
    reply = await world.ann.slash(f"{game} rules")
    assert reply.refuses("How to play", "in a row") and reply.message.labels == [
        "Learn by playing",
        "Play the computer",
    ]


async def test_the_first_marker_is_on_the_board_as_soon_as_it_is_picked(world, match):
    assert "One marker on 4" in (await world.ann.tap("4")).message.alt
    assert "No marker set yet" in (await world.ann.tap("Cancel")).message.alt
