from random import Random

import pytest

from bot.errors import Refusal
from bot.matches.actions.finding import ById
from bot.matches.actions.teams import REDRAW_DELAY
from bot.matches.model import Ending, Status
from rules.clanlines.parts import POWER_CARDS, Card
from tests.support.clans import ALL_ON
from tests.support.games import reload
from tests.support.sides import acting, cast, join_late, let_in, load_dice, team_game

HIGH_LOW, LOW_LOW, HIGH_HIGH = "roll:high:low", "roll:low:low", "roll:high:high"


async def two_clans(world, **how):
    return await team_game(world, "clanlines", [world.ann, world.bob], [world.cat, world.dan], **how)


async def log(world):
    return (await world.match()).log


def names_no_card(text):
    return not any(str(card.heading) in text or f"card:{card.value}" in text for card in POWER_CARDS)


async def exported_hand(person):
    return (await (await person.slash("clanlines export")).message.json())["hand"]


async def hand_in_mydata(world, person):
    export = await person.tap("Export my data", (await person.slash("mydata")).message)
    (match,) = (await export.message.json())["matches"]
    return match["hand"]


async def test_the_lobby_seats_up_to_four_clans_and_starts_without_the_empty_ones(world):
    ann, bob, cat, dan = world.ann, world.bob, world.cat, world.dan
    await dan.slash("clanlines teams", clans=4, first="me", style="emoji")
    lobby = world.board()
    salmon = lobby.route("Join Clan Salmon").rpartition(":")[2]
    await ann.tap("Join Clan Stag")
    assert (await dan.tap("Start")).refuses("At least two sides")
    await bob.tap("Join Clan Thistle")
    await cat.tap("Join Clan Eagle")
    await dan.tap("Start")

    match = await world.match()
    assert match.emblems == ["stag", "thistle", "eagle"] and match.mover.people == (ann.id,)
    assert "Stag: ann" in (await world.ann.tap("More…")).text and "Clan Stag, vote" in world.board().text
    with pytest.raises(Refusal, match="started without"):
        await world.app.matches.join_side(acting(world, dan), ById(match.id), salmon)
    await let_in(world, dan, "Clan Eagle", by=cat)
    assert (await world.match()).seats[2].people == (cat.id, dan.id)


async def test_each_clan_needs_a_role_of_its_own_or_none_has_one(world):
    red, blue, green = (world.guild.create_role(name) for name in ("red", "blue", "green"))
    for named in ({}, {"role3": red}, {"role2": blue, "clans": 3}):
        assert (await world.ann.slash("clanlines teams", role1=red, **named)).refuses("Join buttons")
    await world.ann.slash("clanlines teams", role1=red, role2=blue, role4=green)
    assert [seat.team.role for seat in (await world.match()).seats] == [red.id, blue.id, green.id]


async def test_dice_are_thrown_once_the_vote_is_decided_and_each_step_has_its_own(world, monkeypatch):
    await two_clans(world)
    load_dice(world, monkeypatch, 9, 4)
    receipt = await world.ann.slash("clanlines roll", first="low", second="high")
    assert receipt.refuses("You voted for **Roll high × low**") and await log(world) == ()
    assert (await world.bob.slash("clanlines roll", first="high", second="low", faces="6 6")).private

    await world.bob.tap(HIGH_LOW)
    assert await log(world) == ("roll:high:low:9x4",)
    assert "won 2 of 2 votes" in world.board().text and "**0 of 2 votes** in" in world.board().text
    await world.restart()
    await world.ann.slash("clanlines place", square="4x9")
    await world.wait(61)
    assert (await log(world))[1:] == ("place:4x9:A",) and "Clan Thistle, vote" in world.board().text


async def test_a_roll_that_leaves_one_move_needs_no_second_vote(world, monkeypatch):
    match = await two_clans(world)
    load_dice(world, monkeypatch, 5, 5)
    await cast(world, match, world.ann, LOW_LOW)
    await world.wait(61)
    assert await log(world) == ("roll:low:low:5x5", "place:5x5:A")


async def test_a_turn_of_many_votes_does_not_run_out_of_time(world, monkeypatch):
    match = await two_clans(world, log=ALL_ON, cards=[Card.AGAIN], clock="1m")
    load_dice(world, monkeypatch, 8, 2, 7, 1)
    for notation in (HIGH_LOW, "card:again", "pass", HIGH_LOW, "pass"):
        await cast(world, match, world.ann, notation)
        await world.wait(20.5)
    match = await reload(world, match)
    assert match.log[-1] == "pass" and match.status is Status.ACTIVE and match.state.to_move == 1


async def test_a_multiplier_and_its_number_are_two_votes(world, monkeypatch):
    await two_clans(world, log=ALL_ON, cards=[Card.MULTIPLIER])
    load_dice(world, monkeypatch, 9)
    for member in (world.ann, world.bob):
        await member.slash("clanlines card", name="multiplier", die="high", number=6)
    match = await world.match()
    assert match.log[-1] == "card:multiplier:high:9" and match.ballot.votes == {}


async def test_only_a_clans_members_see_its_hand(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await team_game(world, "clanlines", [ann, bob, world.dan], [cat], log=ALL_ON, cards=[Card.REMOVE])
    panel = await bob.tap("My cards")
    assert panel.refuses("Remove a piece", "your vote")
    assert await exported_hand(bob) == await hand_in_mydata(world, bob) == ["remove"]
    for other in (cat, world.host):
        for reply in (await other.tap("My cards"), await other.slash("clanlines hand")):
            assert reply.private and names_no_card(reply.text)
        assert await exported_hand(other) == await hand_in_mydata(world, other) == []
        assert await other.suggestions("clanlines card", "square", name="remove") == {}

    assert (await ann.slash("clanlines card", name="remove", square="1x1")).refuses("Remove a piece")
    await world.wait(REDRAW_DELAY)
    assert "**1 of 3 votes** in" in world.board().text
    assert all(names_no_card(f"{each.text} {each.controls}") for each in world.messages())
    assert names_no_card(str(await (await cat.slash("clanlines export")).message.json()))

    await bob.slash("clanlines resign")
    assert (await join_late(bob, "Clan Thistle")).refuses("both sides")
    assert (await bob.tap("card:remove:3x7", panel.message)).refuses("not on a side")
    assert (await bob.tap("My cards")).refuses("not on a side")
    assert await hand_in_mydata(world, bob) == []


@pytest.mark.parametrize("fourth", ["card:remove:1x1", LOW_LOW])
async def test_the_count_of_a_clan_with_cards_does_not_show_how_many_moves_it_had(world, monkeypatch, fourth):
    clan = [world.ann, world.bob, world.cat, world.dan]
    match = await team_game(world, "clanlines", clan, [world.person("eve")], log=ALL_ON, cards=[Card.REMOVE])
    for member, notation in zip(clan, (HIGH_LOW, LOW_LOW, HIGH_HIGH, fourth), strict=True):
        await cast(world, match, member, notation)
    await world.tick()
    text = world.board().text
    assert (
        ("drawn by lot" in text) == (fourth != LOW_LOW) and "between" not in text and "move won" not in text
    )


async def test_a_role_shows_one_clans_hand_and_only_while_it_is_held(world):
    red, blue = (world.guild.create_role(name) for name in ("red", "blue"))
    spy = world.person("spy", roles=[red, blue])
    await team_game(world, "clanlines", roles=[red, blue], log=ALL_ON, cards=[Card.REMOVE])
    for outsider in (world.ann, world.host):
        assert (await outsider.tap("My cards")).refuses("one of those roles")
    assert (await spy.tap("My cards")).refuses("Remove a piece")
    assert (await world.match()).seats[0].people == (spy.id,) and await exported_hand(spy) == ["remove"]

    world.env.backend.get_member(world.guild.id, spy.id).role_ids.remove(red.id)
    assert (await spy.tap("My cards")).refuses("no longer have the role")
    assert (await spy.slash("clanlines card", name="remove")).refuses("no longer have the role")
    assert await spy.suggestions("clanlines card", "square", name="remove") == {}
    assert await exported_hand(spy) == await hand_in_mydata(world, spy) == []


async def test_a_clan_that_is_out_takes_nobody_and_its_members_join_no_other(world):
    match = await team_game(world, "clanlines", [world.ann, world.bob], [world.cat], [world.dan])
    await cast(world, match, world.ann, HIGH_LOW)
    await world.cat.slash("clanlines resign")
    assert "Join Clan Thistle" not in (await world.host.tap("More…")).message.labels
    assert "Join Clan Stag" not in (await world.cat.tap("More…")).message.labels
    with pytest.raises(Refusal, match="both sides"):
        await world.app.matches.join_side(acting(world, world.cat), ById(match.id), "Clan Stag")
    with pytest.raises(Refusal, match="out of the game"):
        await world.app.matches.join_side(acting(world, world.host), ById(match.id), "Clan Thistle")
    await world.dan.slash("clanlines resign")
    result = (await reload(world, match)).result
    assert (result.winner, result.reason) == (0, Ending.RESIGNED)


async def test_in_practice_mode_each_member_works_out_the_roll_and_then_votes(world, monkeypatch):
    match = await two_clans(world, practice=True)
    ann, bob, eve = world.ann, world.bob, world.person("eve")
    load_dice(world, monkeypatch, 9, 4)
    await cast(world, match, ann, HIGH_LOW)
    await bob.tap(HIGH_LOW)
    await let_in(world, eve, "Clan Stag", by=ann)
    assert (await bob.slash("clanlines place", square="9x4")).refuses("First, what is 9 × 4")

    paper = await ann.fill(await ann.tap("Answer"), 36)
    assert paper.refuses("Yes")
    assert (await ann.tap("place:9x4:A", paper.message)).refuses("You voted")
    assert "place:4x9:A" in str((await ann.tap("Answer")).message.controls)
    await world.wait(REDRAW_DELAY)
    assert "= 36" not in world.board().text and "place:" not in str(world.board().controls)

    for member in (bob, eve):
        await member.slash("clanlines answer", product="36")
    await world.wait(REDRAW_DELAY)
    await bob.tap("place:9x4:A")
    await eve.tap("place:9x4:A")
    assert (await log(world))[-1] == "place:9x4:A"


async def test_in_practice_mode_an_only_move_waits_for_answers_and_not_for_votes(world, monkeypatch):
    match = await two_clans(world, practice=True)
    load_dice(world, monkeypatch, 5, 5)
    for member in (world.ann, world.bob):
        await cast(world, match, member, LOW_LOW)
    assert (await world.ann.slash("clanlines answer", product="25")).refuses("only move")
    await world.bob.slash("clanlines answer", product="25")
    assert (await log(world))[-1] == "place:5x5:A"


async def test_a_new_captain_takes_over_the_roll_and_its_question(world, monkeypatch):
    await two_clans(world, captains=True, practice=True)
    load_dice(world, monkeypatch, 9, 4)
    assert (await world.bob.tap(HIGH_LOW)).refuses("Your captain")
    await world.ann.tap(HIGH_LOW)
    await world.ann.slash("clanlines captain", player=world.bob)
    await world.bob.fill(await world.bob.tap("Answer"), 36)
    await world.bob.tap("place:4x9:A")
    assert await log(world) == ("roll:high:low:9x4", "place:4x9:A")


@pytest.mark.parametrize("style", ["emoji", "words"])
async def test_four_large_clans_vote_their_way_through_many_turns_within_discords_limits(world, style):
    clans = [[world.person(f"{'x' * 28}{clan}{each}") for each in range(8)] for clan in range(4)]
    match = await team_game(world, "clanlines", *clans, style=style)
    chance, host = Random(3), acting(world, world.host)
    while match.state.turn < 26:
        moves = match.state.legal_moves()
        assert len(moves) > 1
        await cast(world, match, clans[match.state.to_move][0], str(chance.choice(moves)))
        match = (await world.app.matches.close_vote(host, ById(match.id))).match
    await world.tick()
    world.board().check_limits()
    assert (await world.host.tap("More…")).text.count("and 7 more") == 4


async def test_a_voter_picks_a_piece_on_a_board_of_their_own(world):
    await two_clans(world, log=[*ALL_ON, "roll:high:low:7x3"], style="picture")
    paper = (await world.ann.tap("to:7x3")).message
    assert paper.private and paper.alt and paper.labels == [*"ABCDE", "Cancel"]
