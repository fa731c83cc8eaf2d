"""Whichever request for a board Discord refuses, it is logged, and the game goes on."""

import pytest

from tests.support.games import reload

REFUSALS = [(403, 400001), (400, 50035), (403, 50001), (400, 200000)]


async def against_the_computer(world):
    await world.ann.slash("lineoffour computer", level="beginner", first="me")
    return await world.match()


@pytest.mark.parametrize(("status", "code"), REFUSALS)
async def test_a_refused_reply_comes_without_its_picture(world, caplog, status, code):
    await against_the_computer(world)
    world.env.inject_error("PATCH", "/webhooks/*", status=status, code=code)
    await world.ann.slash("lineoffour move", factors="4x7")
    (board,) = world.messages()
    assert "your turn" in board.text and board.alt is None and str(code) in caplog.text


@pytest.mark.parametrize(("status", "code"), REFUSALS)
async def test_a_board_that_takes_no_edit_is_posted_anew(world, status, code):
    await against_the_computer(world)
    world.env.inject_error("PATCH", "/*", status=status, code=code, times=None)
    thinking = (await world.ann.slash("lineoffour move", factors="4x7")).message
    (board,) = world.messages()
    assert "your turn" in board.text and not thinking.exists


@pytest.mark.parametrize("recovery", ["tap", "command"])
async def test_with_every_way_refused_the_next_tap_or_command_recovers(world, caplog, recovery):
    match = await against_the_computer(world)
    for route in ("/webhooks/*", "/channels/*"):
        world.env.inject_error("*", route, status=403, code=50001, times=None)
    await world.ann.slash("lineoffour move", factors="4x7")
    assert "thinking" in world.board().text and f"match {match.id} can't be shown" in caplog.text

    world.env.backend.faults.clear()
    await (world.ann.tap("More…") if recovery == "tap" else world.ann.slash("lineoffour board"))
    assert "your turn" in world.board_of(await reload(world, match)).text


@pytest.mark.parametrize(("status", "code"), REFUSALS)
async def test_a_refused_answer_is_given_again_more_plainly(world, status, code):
    await world.start("lineoffour")
    world.env.inject_error("POST", "/interactions/*", status=status, code=code)
    board = (await world.ann.slash("lineoffour move", factors="4x7")).message
    assert not board.private and board.alt is None and "4 × 7 = 28" in board.text


async def test_after_a_restart_the_reply_goes_by_the_bots_own_token(world):
    match = await against_the_computer(world)
    world.ticks = False
    await world.ann.slash("lineoffour move", factors="4x7")
    world.ticks, before = True, len(world.env.http_requests)
    await world.restart()
    assert len((await reload(world, match)).log) == 2 and "your turn" in world.board().text
    assert not [each for each in world.env.http_requests[before:] if each.path.startswith("/webhooks/")]


async def test_a_board_that_is_known_to_be_current_is_left_alone(world):
    match = await world.start("lineoffour")
    before = len(world.env.http_requests)
    world.app.boards.redraw(match.id)
    await world.tick()
    assert world.env.http_requests[before:] == []


@pytest.mark.parametrize(
    ("command", "options"), [("print", {"game": "lineoffour"}), ("lineoffour export", {})]
)
async def test_a_file_is_deferred_and_then_put_in_the_original(world, command, options):
    await world.start("lineoffour")
    before = len(world.env.http_requests)
    reply = await world.ann.slash(command, **options)
    deferral, upload = world.env.http_requests[before:]
    assert deferral.json["type"] == 5 and (upload.method, upload.path[-9:]) == ("PATCH", "@original")
    assert reply.private and await reply.message.file()
