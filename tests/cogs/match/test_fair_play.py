"""The coach gives no help in an unfinished game between people, by any route."""

import pytest
from msgspec.structs import replace

from bot.errors import Refusal
from bot.games.lineoffour.puzzle_service import PuzzleService
from bot.games.lineoffour.typed_moves import Typed
from bot.matches.actions.finding import ById
from bot.matches.game.reviewing import Learner, Line, Reader
from bot.matches.model import Seat, Team
from bot.matches.rows import matches
from tests.support.coaching import actor_of, finished_after, under_way
from tests.support.games import FIRST_PLAYER_WINS
from tests.support.shortcuts import resign

READER = Reader(["ann", "bob"])


async def refusal_of(asking):
    with pytest.raises(Refusal) as refusal:
        await asking
    return refusal.value.code


async def withheld(world, actor, match):
    _match, review = await world.app.coach.review(actor, match.id)
    return [i for i in range(len(review.states)) if "opinion to myself" in review.comment(i, READER)]


async def test_no_button_helps_in_the_game_itself_whatever_a_client_claims(world):
    await world.start("lineoffour")
    match, board = await world.match(), world.board()
    assert not {"Hint", "Review"} & set(board.labels)
    for claimed, cause in (
        (f"hint:{match.id}:{match.version}:1", "against the computer"),
        (f"review:{match.id}:-1", "once it is over"),
        (f"review:{match.id}:0", "once it is over"),
        (f"proof:{match.id}:0:better:0", "once it is over"),
        (f"retry:{match.id}:0", "once it is over"),
    ):
        button = board.raw.components[-1]["components"][-1]
        button["custom_id"] = f"fl:{claimed}"
        assert (await world.ann.tap(button["label"], board)).refuses(cause)


@pytest.mark.parametrize(
    ("game", "live", "copy"),
    [
        ("lineoffour", ["4x7", "1x4"], ["4x7", "1x4"]),
        ("lineoffour", ["1x1", "1x9", "1x2", "1x8"], ["1x2", "1x9", "1x1", "1x8"]),
        ("lineoffour", ["4x7"], ["4x7", "1x4"]),
        (
            "clanlines",
            ["roll:low:low:2x3", "place:2x3:A", "skip"],
            ["roll:low:low:3x2", "place:2x3:A", "skip"],
        ),
    ],
    ids=["the same", "in another order", "a move on", "clans"],
)
async def test_no_hint_for_a_position_copied_to_a_game_against_the_computer(world, game, live, copy):
    ann = actor_of(world, world.ann)
    against_bob = await under_way(world, live, game=game)
    against_computer = await under_way(world, copy, [world.ann.id, "easy"], game=game, channel=3)
    ref = ById(against_computer.id, against_computer.version)
    assert await refusal_of(world.app.coach.hint(ann, ref)) == "live-position"
    await world.app.write(resign, against_bob, world.bob.id)
    assert (await world.app.coach.hint(ann, ref))[1].reason


async def test_the_computer_will_not_answer_a_copy_of_their_opponents_move(world):
    ann = actor_of(world, world.ann)
    await under_way(world, FIRST_PLAYER_WINS[:4])
    mirror = await under_way(world, FIRST_PLAYER_WINS[:3], ["perfect", world.ann.id], channel=3)
    copying = world.app.matches.play(ann, ById(mirror.id), Typed(FIRST_PLAYER_WINS[3]))
    assert await refusal_of(copying) == "live-position"
    await world.app.matches.play(ann, ById(mirror.id), Typed("5x8"))
    assert (await world.look(mirror.id)).match.log[3:] == ("5x8",)


@pytest.mark.parametrize("shared", [2, 4])
async def test_a_review_withholds_only_the_position_that_a_new_game_has_reached(world, shared):
    ann, cat = actor_of(world, world.ann), actor_of(world, world.cat)
    copy = await finished_after(world, FIRST_PLAYER_WINS[:6])
    await world.app.coach.review(ann, copy.id)
    await under_way(world, FIRST_PLAYER_WINS[:shared])
    assert await withheld(world, ann, copy) == [shared, shared + 1]
    assert await refusal_of(world.app.coach.try_again(ann, copy.id, shared)) == "no-position"
    assert (await world.app.coach.try_again(ann, copy.id, 6)).match.head_start == 6
    assert await withheld(world, cat, copy) == []


async def test_a_game_that_has_only_begun_hides_just_its_own_positions(world):
    ann = actor_of(world, world.ann)
    old = await finished_after(world, ["1x1", "1x9", "1x2", "1x8", "1x3", "1x7"])
    assert (await world.app.coach.review(ann, old.id))[1].can_retry(0)
    await under_way(world, [])
    _match, review = await world.app.coach.review(ann, old.id)
    for index in (0, 1):
        assert "opinion to myself" in review.comment(index, READER)
        assert not review.proof(index, Line.BETTER, READER)
        assert await refusal_of(world.app.coach.try_again(ann, old.id, index)) == "no-position"
    assert review.lessons(Learner(0, [0]))[0] == 6


async def test_no_puzzle_from_an_old_game_that_a_new_one_has_reached(world):
    service, ann = PuzzleService(world.app), actor_of(world, world.ann)
    await finished_after(world, [*FIRST_PLAYER_WINS[:-1], "1x9"])
    opened = await service.begin(ann, "missed")
    await under_way(world, FIRST_PLAYER_WINS[:-1])
    assert await refusal_of(service.give_up(ann, opened.serial)) == "live-position"
    assert await refusal_of(service.try_move(ann, opened.serial, opened.state.covers()[0])) == "live-position"
    assert await refusal_of(service.begin(ann, "missed")) == "no-missed-wins"


async def test_holding_a_teams_role_counts_as_playing(world):
    copy = await finished_after(world, FIRST_PLAYER_WINS[:6])
    live = await under_way(world, FIRST_PLAYER_WINS[:4])
    seats = tuple(Seat(team=Team(key, role=role)) for key, role in (("Sun", 71), ("Moon", 72)))
    await world.change(live.id, lambda tx, match: replace(match, seats=seats))
    member = actor_of(world, world.cat, roles=(72,))
    assert await withheld(world, member, copy) == [4, 5]


async def test_the_check_reads_no_match_of_strangers_in_the_server(world, monkeypatch):
    copy = await finished_after(world, FIRST_PLAYER_WINS[:6])
    live = await under_way(world, FIRST_PLAYER_WINS[:4])
    read, decode = [], matches.decode
    monkeypatch.setattr(matches, "decode", lambda body: read.append(decode(body)) or read[-1])
    await world.app.coach.review(actor_of(world, world.cat, roles=(72,)), copy.id)
    assert copy.id in {match.id for match in read}
    assert live.id not in {match.id for match in read}
