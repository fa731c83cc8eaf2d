from msgspec.structs import replace

from tests.support.shortcuts import history


async def test_a_rematch_keeps_the_options_lets_the_next_player_start_and_shows_the_score(world):
    ann, bob = world.ann, world.bob
    await history(world, (bob, ann), (ann, bob), (ann, world.cat))
    await history(world, (bob, ann), variant="six")
    first = await world.start("lineoffour", opening="swap", clock="1h", style="emoji", rated=False)
    await bob.slash("lineoffour resign")
    assert (await world.cat.tap("Rematch")).refuses("Only its players")

    invitation = await ann.tap("Rematch")
    assert f"{bob.name} · **1**\n{ann.name} · **2**" in invitation.text
    assert invitation.message.pings == [bob.id]
    await bob.tap("Accept")
    second = await world.match()
    assert second.mover.user == bob.id and replace(second.options, first="me") == first.options

    await ann.slash("lineoffour draw")
    await bob.slash("lineoffour draw")
    assert f"{ann.name} · **2**\n{bob.name} · **1**\n1 draw" in (await bob.tap("Rematch")).text


async def test_both_tapping_rematch_makes_one_game(world):
    await world.start("lineoffour", style="emoji")
    await world.bob.slash("lineoffour resign")
    final = world.board()
    await world.at_once((world.ann, final, "Rematch"), (world.bob, final, "Rematch"))

    _, rematch = await world.matches()
    assert rematch.mover.user == world.bob.id
    assert [message.id for message in world.messages()] == [final.id, rematch.board]
    assert "your turn" in world.board().text
    assert (await world.ann.tap("Rematch", final)).refuses("already on")


async def test_a_declined_rematch_can_be_asked_for_again(world):
    await world.start("lineoffour", style="emoji")
    await world.bob.slash("lineoffour resign")
    final = world.board()
    await world.ann.tap("Rematch")
    await world.bob.tap("Decline")
    assert "Accept" in (await world.bob.tap("Rematch", final)).message.labels


async def test_three_clans_keep_their_clans_and_move_up_one_seat(world):
    first = await world.start("clanlines", world.ann, world.bob, world.cat, style="emoji")
    for person in (world.bob, world.cat):
        await person.slash("clanlines resign")
    invitation = await world.cat.tap("Rematch")
    assert f"{world.bob.name} · **0**\n{world.cat.name} · **0**\n{world.ann.name} · **1**" in invitation.text
    for person in (world.ann, world.bob):
        await person.tap("Accept")

    second = await world.match()
    assert second.playing == [0, 1, 2]
    assert [(seat.user, seat.emblem) for seat in second.seats] == [
        (seat.user, seat.emblem) for seat in (*first.seats[1:], first.seats[0])
    ]


async def test_the_computer_accepts_at_once(world):
    await world.ann.slash("lineoffour computer", first="me", style="emoji")
    await world.ann.slash("lineoffour resign")
    await world.ann.tap("Rematch")
    match = await world.match()
    assert match.seats[0].level == "auto" and len(match.log) == 1
