from random import Random

import pytest

from bot.errors import Refusal
from bot.features.account import privacy
from bot.matches.actions.teams import REDRAW_DELAY
from bot.matches.model import Ending
from bot.matches.turns import FORCED_DELAY
from rules.lineoffour import State
from tests.support.games import FIRST_PLAYER_WINS, reload
from tests.support.remote import Remote
from tests.support.sides import cast, join_late, slips_of, team_game

SUN, MOON = "Join Team Fox", "Join Team Owl"


@pytest.fixture
def teacher(world):
    return world.person("teacher")


async def begin(world, teacher, sun=(), moon=(), **options):
    await teacher.slash("lineoffour teams", **{"first": "me", "style": "emoji", **options})
    joins = [(each, world.board(), side) for side, team in ((SUN, sun), (MOON, moon)) for each in team]
    assert all(reply.private for reply in await world.at_once(*joins))
    await teacher.tap("Start")
    await world.wait(REDRAW_DELAY)
    return await world.match()


async def two_a_side(world, teacher, **options):
    """Ann and bob against cat and dan. Ann is a captain, and so is cat."""
    match = await begin(world, teacher, [world.ann], [world.cat], **options)
    await join_late(world.bob, "Team Fox")
    await join_late(world.dan, "Team Owl")
    return match


async def vote(person, notation):
    return await person.slash("lineoffour move", factors=notation)


async def log(world):
    return (await world.match()).log


def edits(world):
    """With the bot's token or an interaction's."""
    return sum(each.method == "PATCH" for each in world.env.http_requests)


async def test_a_game_of_thirty_who_tap_at_once_with_a_restart_in_mid_vote(world, teacher):
    pupils = [world.person(f"pupil{number}") for number in range(30)]
    sides = pupils[:15], pupils[15:]
    match = await begin(world, teacher, *sides)
    assert [len(seat.people) for seat in match.seats] == [15, 15]

    # The first move takes two taps, and the second is on a private panel.
    before = edits(world)
    panels = await world.at_once(*((pupil, world.board(), "4") for pupil in sides[0]))
    taps = [(pupil, panel.message, "4x7") for pupil, panel in zip(sides[0], panels, strict=True)]
    await world.at_once(*taps[:7])
    await world.at_once(*taps[7:14])
    await world.wait(REDRAW_DELAY)
    assert edits(world) == before + 1 and "**14 of 15 votes** in" in world.board().text
    await world.at_once(taps[14])

    before, board = edits(world), world.board()
    taps = [(pupil, board, "1x4" if number % 3 else "7x7") for number, pupil in enumerate(pupils)]
    replies = await world.at_once(*taps[:29])
    assert all(reply.refuses("not your turn") for reply in replies[:15])
    assert all(reply.private and "You voted for" in reply.text for reply in replies[15:])
    await world.restart()
    await world.wait(REDRAW_DELAY)
    assert edits(world) <= before + 2 and "**14 of 15 votes** in" in board.text
    await world.wait(60)
    assert await log(world) == FIRST_PLAYER_WINS[:2] and "won 9 of 14 votes" in board.text

    await world.at_once(*((pupil, board, "4x8") for pupil in (*sides[1], *sides[0])))
    for turn in range(3, 7):
        await world.at_once(*((pupil, board, FIRST_PLAYER_WINS[turn]) for pupil in sides[turn % 2]))
    match = await reload(world, match)
    assert match.log == FIRST_PLAYER_WINS and not match.result.rated
    assert "Team Fox wins!" in board.text and board.exists


async def test_a_vote_is_private_and_can_be_changed(world, teacher):
    await two_a_side(world, teacher)
    assert (await vote(world.ann, "6x6")).private
    assert "4 × 7" in (await vote(world.ann, "4x7")).text
    await world.wait(REDRAW_DELAY)
    assert "**1 of 2 votes** in" in world.board().text and "4 × 7" not in world.board().text
    assert "4x7" not in str(await (await world.bob.slash("lineoffour export")).message.json())
    await vote(world.bob, "4x7")
    assert await log(world) == ("4x7",) and "won 2 of 2 votes" in world.board().text


async def test_a_tie_is_drawn_by_lot_and_says_so(world, teacher):
    await two_a_side(world, teacher)
    await vote(world.ann, "6x6")
    await vote(world.bob, "4x7")
    assert await log(world) in [("6x6",), ("4x7",)] and "drawn by lot" in world.board().text


async def test_only_the_host_closes_a_vote_and_only_once_one_is_in(world, teacher):
    await two_a_side(world, teacher)
    assert "Close vote" not in world.board().labels
    with pytest.raises(Refusal, match="Nobody has voted"):
        await Remote(world).do(teacher, "close_vote", await world.match())
    await vote(world.ann, "4x7")
    await world.wait(10)
    assert (await world.ann.tap("Close vote")).refuses("Only the host")
    await teacher.tap("Close vote")
    assert await log(world) == ("4x7",)


async def test_an_empty_vote_is_extended_once_and_then_falls_to_the_clock(world, teacher):
    match = await begin(world, teacher, [world.ann], [world.bob], clock="1h")
    await vote(world.ann, "4x7")
    await vote(world.bob, "1x4")
    await world.wait(61)
    assert "Extended" in world.board().text
    await world.wait(60)
    assert "No votes yet" in world.board().text
    await world.wait(3600)

    result = (await reload(world, match)).result
    assert (result.winner, result.reason) == (1, Ending.TIME)
    *calls, news = (notice.pings for _, notice in world.notices)
    assert calls and all(call == [world.ann.id] for call in calls)
    assert news == [world.ann.id, world.bob.id]


async def test_a_late_vote_starts_a_last_countdown(world, teacher):
    await two_a_side(world, teacher)
    await world.wait(200)
    await vote(world.ann, "4x7")
    await world.wait(59)
    assert await log(world) == ()
    await world.wait(2)
    assert await log(world) == ("4x7",)


async def test_a_vote_whose_time_ran_out_while_the_bot_was_down_gets_it_back(world, teacher):
    await two_a_side(world, teacher)
    await vote(world.ann, "4x7")
    await world.restart(down=300)
    await world.wait(59)
    assert await log(world) == () and "**1 of 2 votes** in" in world.board().text
    await world.wait(2)
    assert await log(world) == ("4x7",)


async def test_late_joiners_are_welcome_but_nobody_plays_on_both_sides(world, teacher):
    await begin(world, teacher, [world.ann], [world.cat])
    assert (await world.bob.tap("4")).refuses("Join one")
    opened_before = (await world.bob.tap("More…")).message
    await join_late(world.bob, "Team Fox")
    assert (await world.bob.tap(MOON, opened_before)).refuses("both sides")
    assert "Your side: ann and bob" in (await world.bob.tap("More…")).text
    await vote(world.bob, "6x6")

    await world.bob.slash("lineoffour resign")
    assert "no games going" in (await world.bob.slash("games")).text
    assert (await join_late(world.bob, "Team Owl")).refuses("both sides")
    await join_late(world.bob, "Team Fox")
    match = await world.match()
    assert match.seats[0].people == (world.ann.id, world.bob.id) and match.ballot.votes == {}


async def test_sides_can_be_changed_until_the_start_which_needs_someone_on_each(world, teacher):
    await teacher.slash("lineoffour teams", first="me", style="emoji")
    await world.ann.tap(SUN)
    await world.bob.tap(SUN)
    assert (await teacher.tap("Start")).refuses("At least two sides")
    await world.bob.tap(MOON)
    await teacher.tap("Start")
    assert [seat.people for seat in (await world.match()).seats] == [(world.ann.id,), (world.bob.id,)]


@pytest.fixture
def roles(world):
    return {"role1": world.guild.create_role("red"), "role2": world.guild.create_role("blue")}


async def test_roles_are_checked_at_each_tap_and_their_host_needs_neither(world, teacher, roles):
    red, blue = (world.person(name, roles=[role]) for name, role in roles.items())
    both = world.person("both", roles=list(roles.values()))
    await begin(world, teacher, **roles)
    assert SUN not in (await world.ann.tap("More…")).message.labels

    for outsider in (world.ann, teacher):
        assert (await outsider.tap("4")).refuses(*(f"<@&{role.id}>" for role in roles.values()))
    assert (await blue.tap("4")).refuses("not your turn")
    await vote(red, "4x7")
    await vote(both, "4x7")
    await world.wait(10)
    assert await log(world) == ()
    await teacher.tap("Close vote")
    assert await log(world) == ("4x7",)

    assert (await both.tap("1x4")).refuses("not your turn")
    await both.slash("lineoffour resign")
    assert (await both.tap("1x4")).refuses("not your turn")
    await blue.tap("1x4")
    await world.wait(60)
    world.env.backend.get_member(world.guild.id, red.id).role_ids.remove(roles["role1"].id)
    assert (await red.tap("4x8")).refuses("no longer have the role")


async def test_two_different_roles_are_needed(world, teacher, roles):
    red = roles["role1"]
    for named in ({}, {"role2": red}, {"role2": world.guild.default_role}):
        assert (await teacher.slash("lineoffour teams", role1=red, **named)).refuses("two different roles")
    assert (await teacher.slash_in_dm("lineoffour teams")).refuses("only in a server")
    assert await world.matches() == []


async def test_a_captain_moves_for_the_side_and_can_hand_over(world, teacher):
    await two_a_side(world, teacher, captains=True)
    assert (await vote(world.bob, "4x7")).refuses("captain", world.ann.name)
    await vote(world.ann, "4x7")
    assert f"captain {world.cat.name}" in world.board().text

    assert (await world.ann.slash("lineoffour captain", player=world.dan)).refuses("that side's captain")
    assert (await world.cat.slash("lineoffour captain", player=teacher)).refuses("isn't on a side")
    await world.cat.slash("lineoffour captain", player=world.dan)
    await world.dan.tap("1x4")
    assert await log(world) == ("4x7", "1x4")


async def test_the_host_names_a_roles_captain_who_has_not_tapped_yet(world, teacher, roles):
    eager, chosen = (world.person(name, roles=[roles["role1"]]) for name in ("eager", "chosen"))
    await begin(world, teacher, captains=True, **roles)
    await teacher.slash("lineoffour captain", player=chosen)
    assert (await vote(eager, "6x6")).refuses(chosen.name)
    await vote(chosen, "4x7")
    assert await log(world) == ("4x7",)


async def test_a_game_without_teams_has_no_captain(world):
    await world.start("lineoffour", style="emoji")
    assert (await world.ann.slash("lineoffour captain", player=world.bob)).refuses("Only team games")


async def test_in_practice_mode_a_vote_counts_once_its_product_is_given(world, teacher):
    await two_a_side(world, teacher, practice=True)
    anns, bobs = await vote(world.ann, "4x7"), await vote(world.bob, "4x7")
    assert (await world.bob.fill(bobs, 27)).refuses("Not quite")
    assert (await world.ann.fill(anns, 28)).refuses("Yes", "You voted")
    assert list((await world.match()).ballot.votes) == [world.ann.id]
    await vote(world.bob, "28")
    assert await log(world) == ("4x7",)


async def test_a_captain_concedes_and_a_rematch_keeps_the_sides(world, teacher):
    await two_a_side(world, teacher)
    for person in (world.bob, world.ann):
        menu = (await person.tap("More…")).message
        await person.tap("Resign", menu)
        await person.tap("Resign for my side", menu)
        assert ("Team Owl wins!" in world.board().text) == (person is world.ann)
    await teacher.tap("Rematch")
    await teacher.tap("Start")
    assert (await world.match()).mover.people == (world.cat.id, world.dan.id)


async def test_the_last_voter_is_told_when_their_move_lost_the_lot(world, teacher, monkeypatch):
    await two_a_side(world, teacher)
    monkeypatch.setattr(world.rng, "choice", lambda moves: moves[0])
    await vote(world.ann, "4x7")
    panel = (await world.bob.tap("6")).message
    assert (await world.bob.tap("6x6", panel)).refuses("voted for **6 × 6", "lot fell on **4 × 7")
    assert await log(world) == ("4x7",) and "drawn by lot" in world.board().text


async def test_the_last_voter_is_told_when_they_were_outvoted(world):
    ann, bob, cat, dan = world.ann, world.bob, world.cat, world.dan
    match = await team_game(world, "lineoffour", [dan], [ann, bob, cat], log=["4x7"], practice=True)
    for member in (ann, bob):
        await vote(member, "1x4=4")
    receipt = await cat.fill(await cat.tap("7x7"), 49)
    assert receipt.refuses("Yes", "voted for **7 × 7", "your side chose **1 × 4")
    assert (await reload(world, match)).log[-1] == "1x4" and "won 2 of 3 votes" in world.board().text


async def test_a_tie_on_the_last_move_is_reported(world, monkeypatch):
    *opening, winning = FIRST_PLAYER_WINS
    match = await team_game(world, "lineoffour", [world.ann, world.bob], [world.cat], log=opening)
    other = next(str(move) for move in match.state.legal_moves() if str(move) != winning)
    monkeypatch.setattr(world.rng, "choice", lambda moves: winning)
    await cast(world, match, world.ann, winning)
    await cast(world, match, world.bob, other)
    await world.tick()
    assert "Team Fox wins!" in world.board().text and "drawn by lot" in world.board().text


async def test_anyone_can_look_up_who_is_on_each_side(world, teacher):
    await two_a_side(world, teacher)
    await world.wait(REDRAW_DELAY)
    more = (await teacher.tap("More…")).message
    assert "Team Fox (ann and bob)" in more.text and "Team Owl (cat and dan)" in more.text
    assert world.board().pings == more.pings == []


async def test_the_lobby_can_be_left_and_its_host_goes_on_hosting(world, teacher):
    await teacher.slash("lineoffour teams")
    assert (await world.ann.tap("Leave")).refuses("not on a side")
    for person in (world.ann, teacher):
        await person.tap(SUN)
        await person.tap("Leave")
    await world.wait(REDRAW_DELAY)
    match = await world.match()
    assert match.result is None and match.seats[0].people == ()
    assert world.board().text.count("nobody yet") == 2


async def test_a_voter_keeps_one_receipt_and_only_until_the_vote_is_decided(world, teacher):
    await two_a_side(world, teacher)
    for notation in ("6x6", "4x7"):
        await world.ann.tap(notation, (await world.ann.tap(notation[0])).message)
    await vote(world.bob, "4x7")
    for member in (world.cat, world.dan):
        await member.tap("1x4")
    for notation in ("4x4", "4x6", "4x8"):
        latest = await world.ann.tap(notation)
    assert [each.id for each in slips_of(world, world.ann)] == [latest.message.id]
    assert slips_of(world, world.cat) == slips_of(world, world.dan) == []

    await world.wait(60)
    assert len(await log(world)) == 3 and slips_of(world, world.ann) == []


@pytest.mark.parametrize("command", ["lineoffour resign", "erasing"])
async def test_a_vote_closes_when_the_one_that_it_waited_for_leaves(world, teacher, command):
    await two_a_side(world, teacher)
    await vote(world.ann, "4x7")
    if command == "erasing":
        await world.app.write(privacy.erase_some, world.bob.id)
        await world.tick()
    else:
        await world.bob.slash(command)
    assert await log(world) == ("4x7",) and "Team Owl, vote" in world.board().text


async def test_a_side_with_one_move_is_shown_it_and_has_no_vote(world):
    chance, played, state = Random(0), [], State()
    while len(moves := state.legal_moves()) != 1:
        move = chance.choice(moves) if moves else None
        played, state = ([*played, str(move)], state.apply(move)) if move else ([], State())
    await team_game(world, "lineoffour", [world.ann, world.bob], [world.cat, world.dan], log=played)
    assert "only one move" in world.board().text
    await world.wait(FORCED_DELAY)
    assert (await log(world))[len(played)] == str(moves[0])


async def test_a_captain_who_has_handed_over_cannot_play_by_answering(world, teacher):
    await two_a_side(world, teacher, captains=True, practice=True)
    form = await vote(world.ann, "4x7")
    await teacher.slash("lineoffour captain", player=world.bob)
    assert (await world.ann.fill(form, 28)).private and await log(world) == ()
