import asyncio
import os
import signal
from random import Random

import pytest

from bot.matches.game.registry import GAMES
from bot.workers import Busy, Pool
from rules.computer import clanlines, lineoffour
from rules.lineoffour import Cover
from tests.support.games import any_move, play_on, reload, tap_move, type_move
from tests.support.shortcuts import set_log


async def against(world, game, level, **options):
    await world.ann.slash(f"{game} computer", level=level, **{"style": "emoji", "first": "me", **options})
    return await world.match()


@pytest.mark.parametrize("level", lineoffour.LEVELS)
async def test_a_whole_game_of_line_of_four(world, level):
    match = await play_on(world, await against(world, "lineoffour", level, first="them"))

    (board,) = world.messages()
    assert match.state.outcome and not match.result.rated
    assert f"Computer ({level})" in board.text
    assert board.labels == ["Rematch", "Replay", "Review"]
    assert level != "perfect" or (match.result.winner == 0 and len(match.log) <= 19)


@pytest.mark.parametrize("level", clanlines.LEVELS)
async def test_a_whole_game_of_clan_lines(world, level):
    match = await play_on(world, await against(world, "clanlines", level), type_move)

    (board,) = world.messages()
    assert match.state.outcome and not match.result.rated
    assert "wins!" in board.text


async def test_a_whole_game_in_the_bots_dm(world):
    await world.ann.slash_in_dm("lineoffour computer", level="beginner", style="emoji", thread=True)
    match = await play_on(world, await world.match())

    assert match.guild is None and match.state.outcome
    assert "Rematch" in world.board_of(match).labels
    stats = (await world.ann.slash_in_dm("stats")).message
    assert "Against the computer" in (await world.ann.tap("Opponents", stats)).text


async def test_a_roll_with_no_match_offers_a_computer_game_even_in_a_dm(world):
    offer = await world.ann.slash_in_dm("clanlines roll", first="high", second="low")
    assert offer.message.labels == ["Play the computer"]
    await world.ann.tap("Play the computer", offer.message)
    match = await play_on(world, await world.match(), moves=2)
    assert match.state.turn == 2 and match.mover.user == world.ann.id


@pytest.mark.parametrize("opening", ["split", "swap"])
async def test_the_computer_plays_either_side_of_an_opening(world, opening):
    for first in ("me", "them"):
        options = {"opening": opening, "board": "scrambled", "first": first}
        match = await play_on(world, await against(world, "lineoffour", "medium", **options), moves=1)
        assert len(match.log) == (2 if first == "me" else 3)
        await world.ann.slash("lineoffour resign")


async def test_the_top_level_is_not_called_perfect_in_line_of_six(world):
    match = await against(world, "lineoffour", "perfect", variant="six")
    rng, state, log = Random(3), match.state, []
    while len(log) < 26:
        log.append(rng.choice(state.legal_moves()))
        state = state.apply(log[-1])
    await play_on(world, await set_log(world, match, map(str, log)))

    opponents = await world.ann.tap("Opponents", (await world.ann.slash("stats")).message)
    for text in (world.board().text, opponents.text):
        assert "strongest" in text and "perfect" not in text


async def test_three_computer_clans_each_take_their_turn(world):
    match = await play_on(world, await against(world, "clanlines", "easy", opponents=3), moves=2)
    assert match.state.turn == 4
    assert len({seat.emblem for seat in match.seats}) == 4
    assert f"{world.ann.name}, your turn" in world.board().text


async def test_the_host_fills_a_table_with_computer_clans(world):
    await world.ann.slash("clanlines challenge", first="me", style="emoji")
    await world.bob.tap("Join")
    assert (await world.bob.tap("Computer (easy)")).refuses("Only the host")
    await world.ann.tap("Computer (easy)")
    await world.ann.tap("Computer (hard)")
    match = await play_on(world, await world.match(), moves=4)

    assert [seat.level for seat in match.seats] == [None, None, "easy", "hard"]
    assert match.state.turn == 4
    assert "Hint" not in world.board().labels


async def computer_to_move(world):
    match = await against(world, "lineoffour", "easy")
    world.ticks = False
    await type_move(world, world.ann, match, "4x7")
    assert "is thinking" in world.board().text
    world.ticks = True
    return match


async def test_a_restart_on_the_computers_turn_gives_exactly_one_move(world):
    match = await computer_to_move(world)
    await world.restart(down=30)
    await world.wait(60)

    assert len((await reload(world, match)).log) == 2
    (board,) = world.messages()
    assert f"{world.ann.name}, your turn" in board.text


async def test_a_worker_that_dies_is_replaced_and_gives_exactly_one_move(world):
    match = await computer_to_move(world)
    os.kill(await world.workers.run(Pool.QUICK, os.getpid), signal.SIGTERM)
    await world.tick()
    assert len((await reload(world, match)).log) == 2


async def test_a_full_queue_only_delays_the_move(world, monkeypatch):
    match = await computer_to_move(world)
    with monkeypatch.context() as patch:
        patch.setattr("bot.workers.QUEUE_LENGTH", 0)
        with pytest.raises(Busy):
            await world.workers.run(Pool.QUICK, os.getpid)
        await world.tick()
    assert len((await reload(world, match)).log) == 1
    await world.wait(5)
    assert len((await reload(world, match)).log) == 2


async def test_others_play_on_while_it_thinks_and_a_resignation_drops_its_move(world, monkeypatch):
    other = await world.start("lineoffour", world.bob, world.cat, style="emoji")
    match = await computer_to_move(world)
    thinking, may_answer, run = asyncio.Event(), asyncio.Event(), world.workers.run

    async def slowly(*work):
        thinking.set()
        await may_answer.wait()
        return await run(*work)

    monkeypatch.setattr(world.workers, "run", slowly)
    world.ticks = False
    turn = asyncio.create_task(world.app.scheduler.tick())
    await thinking.wait()
    await tap_move(world, world.bob, other, any_move(other, Random(1)))
    await world.ann.slash("lineoffour resign")
    may_answer.set()
    await turn

    assert len((await reload(world, other)).log) == 1
    assert (await reload(world, match)).log == ("4x7",)


async def test_perfect_prepares_from_the_start_and_plays_what_it_prepared(world, monkeypatch):
    plans = []

    def ponder_at_once(match_id, thoughts):
        plans.append((match_id, len(thoughts)))
        for think, keep in thoughts:
            keep(think(None))

    monkeypatch.setattr(world.workers, "ponder", ponder_at_once)
    monkeypatch.setattr(world.workers, "run", None)
    monkeypatch.setattr(GAMES["lineoffour"].computer, "_prepared", {})
    monkeypatch.setattr(lineoffour, "prepare", lambda state, seed, heed: state.covers()[-1])
    match = await against(world, "lineoffour", "perfect", board="scrambled")
    assert plans == [(match.id, 45)]

    after = match.state.apply(Cover(4, 7))
    await type_move(world, world.ann, match, "4x7")
    state = (await reload(world, match)).state
    assert state == after.apply(after.covers()[-1])
    assert plans[1:] == [(match.id, len(state.covers()))]
