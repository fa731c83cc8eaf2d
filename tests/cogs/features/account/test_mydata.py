import pytest

from bot import limits
from bot.clock import DAY
from bot.errors import Refusal
from bot.learning import rows
from bot.matches.model import Ending, Status
from tests.support.cups import Cup
from tests.support.drills import acting
from tests.support.games import play_line, play_on, reload
from tests.support.remote import Remote
from tests.support.shortcuts import everything, history


async def tables_with(world, identity):
    stored = await world.app.database.read(everything)
    return {name for name, rows in stored.items() if str(identity) in str(rows)}


async def erase(person):
    panel = (await person.slash("mydata")).message
    await person.tap("Erase my data…", panel)
    return await person.tap("Yes, erase it all", panel)


async def learn_something(world, person):
    await person.slash("settings", time_zone="Paris")
    await person.slash("practice")
    await world.app.write(lambda tx: rows.record_answer(tx.db, person.id, 7, 8, False, tx.now))


async def team_game(world, host, sun, moon, *, start=True, **options):
    room = world.guild.create_text_channel("class")
    await host.slash("lineoffour teams", room, first="me", style="emoji", **options)
    for side, team in (("Fox", sun), ("Owl", moon)):
        for member in team:
            await member.tap(f"Join Team {side}", world.board(room))
    if start:
        await host.tap("Start", world.board(room))
    return room


async def test_the_export_holds_what_is_mine_and_nobodys_secrets(world):
    await learn_something(world, world.ann)
    await learn_something(world, world.cat)
    await history(world, (world.ann, world.bob))
    await play_on(world, await world.start("clanlines", style="emoji", practice=True), moves=1)
    await Cup.open(world, world.bob, [world.ann, world.bob, world.dan])

    sent = (await world.ann.tap("Export my data", (await world.ann.slash("mydata")).message)).messages[-1]
    data = await sent.json()
    assert sent.private and data["user"] == str(world.ann.id)
    assert next(iter(data)) == "summary" and all(line in sent.text for line in data["summary"][:-1])
    assert {
        "Games, with their moves and results: 2",
        "Times-table questions answered: 1",
        "Tournaments: 1",
    } <= set(data["summary"])
    assert data["players"][0]["body"]["zone"] == "Europe/Paris"
    for kind in ("facts", "solo", "records", "results", "rivals", "tournaments"):
        assert len(data[kind]) == 1
    assert {match["status"] for match in data["matches"]} == {"finished", "active"}
    assert [match["my_seat"] for match in data["matches"] if match["my_question"]] == [0]
    assert data["tournaments"][0]["rounds"][0]["round"] == 1
    assert str(world.cat.id) not in str(data) and "deck" not in str(data)


async def test_nothing_is_erased_without_the_confirmation(world):
    await learn_something(world, world.ann)
    panel = (await world.ann.slash("mydata")).message
    await world.ann.tap("Erase my data…", panel)
    assert "can't be undone" in panel.text
    await world.ann.tap("Keep it", panel)
    assert await tables_with(world, world.ann.id) == {"players", "solo", "facts"}


async def test_after_an_erase_no_table_has_the_id_whatever_they_were_in(world):
    ann, bob, cat, dan = world.ann, world.bob, world.cat, world.dan

    def room():
        return world.guild.create_text_channel("room")

    await learn_something(world, ann)
    await history(world, (ann, bob), (bob, ann), ("easy", ann))
    await ann.slash_in_dm("lineoffour computer", style="emoji")
    direct = (await world.match()).channel
    await world.start("clanlines", ann, bob, cat, channel=(three := room()), style="emoji", practice=True)
    await ann.slash("clanlines roll", three, first="low", second="low")
    await world.start("clanlines", ann, bob, cat, channel=(left := room()), style="emoji")
    await ann.slash("clanlines resign", left)
    await ann.slash("lineoffour challenge", room(), opponent=bob)
    await bob.slash("lineoffour challenge", room(), opponent=ann)
    await bob.slash("clanlines challenge", room(), opponent=ann, opponent2=cat)
    await ann.tap("Join", (await bob.slash("clanlines challenge", room())).message)

    await ann.slash("lineoffour move", await team_game(world, dan, [ann, bob], [cat]), factors="4x7")
    asking = await team_game(world, ann, [ann, bob], [cat], practice=True)
    await ann.slash("lineoffour move", asking, factors="4x7")
    await ann.slash("lineoffour resign", await team_game(world, dan, [ann, bob], [cat]))
    await team_game(world, dan, [ann], [cat])
    await team_game(world, ann, [bob], [cat])
    await team_game(world, dan, [ann], [], start=False)

    await (await Cup.open(world, ann, [ann, bob, cat])).play_out()
    running = await Cup.open(world, ann, [ann, bob, cat, dan], format="round-robin")
    await Cup.open(world, ann, [ann, bob], start=False)
    await Cup.open(world, bob, [ann], start=False)
    await world.wait(300)

    assert "Your data is erased" in (await erase(ann)).text
    assert await tables_with(world, ann.id) == set()
    await running.play_out()
    assert "no winner" in running.message.text and "A former player · 0" in running.message.text
    assert await tables_with(world, direct) == await tables_with(world, ann.id) == set()
    left = next(each for each in await world.matches() if each.channel == asking.id)
    with pytest.raises(Refusal, match="they have left"):
        await Remote(world).do(bob, "close_vote", left)
    assert not [
        message for message in world.messages(three) + world.messages(asking) if "<@-" in message.text
    ]


async def test_erasing_resigns_and_leaves_other_histories_whole(world):
    await history(world, (world.ann, world.bob))
    match = await play_line(world, await world.start("lineoffour", style="emoji"), ["4x7"])
    await erase(world.ann)

    result = (await reload(world, match)).result
    assert (result.winner, result.reason) == (1, Ending.RESIGNED)
    assert "A former player resigned" in world.board().text
    stats = await world.bob.tap("Opponents", (await world.bob.slash("stats")).message)
    games = (await world.bob.slash("games")).message
    assert "a former player" in games.text and "Rematch" not in games.labels
    assert "Against a former player: 1 won, 1 lost" in stats.text
    assert "former" not in (await world.bob.slash("leaderboard")).text
    assert "Rematch" not in world.board_of(match).labels
    with pytest.raises(Refusal, match="is gone"):  # An earlier game's board keeps its button.
        await world.app.matches.rematch(acting(world, world.bob), match.id)
    assert "A former player" in (await world.bob.tap("Replay", world.board_of(match))).text
    assert "haven't finished a game" in (await world.ann.slash("stats")).text


async def test_a_long_history_is_erased_in_batches_across_a_restart(world, monkeypatch):
    monkeypatch.setattr("bot.features.account.privacy.BATCH", 2)
    await history(world, *[(world.ann, world.bob)] * 5)
    world.ticks = False
    assert "within a few minutes" in (await erase(world.ann)).text
    world.ticks = True
    await world.restart()

    assert await tables_with(world, world.ann.id) == set()
    assert len({match.seats[0].user for match in await world.matches()}) == 1


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(world):
    await learn_something(world, world.ann)
    await history(world, (world.ann, world.bob))
    await world.start("lineoffour", style="emoji")
    await Cup.open(world, world.cat, [world.bob, world.cat, world.dan])
    await world.ann.slash_in_dm("lineoffour computer", style="emoji", first="me", clock="off")
    await world.ann.slash_in_dm("lineoffour resign")
    world.env.backend.remove_guild(world.guild.id)
    await world.tick()

    await world.wait(limits.REMOVED_SERVER_LIFE - DAY)
    await world.restart()
    assert sum(match.status is Status.ACTIVE for match in await world.matches()) == 2
    await world.wait(DAY)

    for identity in (world.guild.id, world.channel.id, world.bob.id, world.cat.id):
        assert await tables_with(world, identity) == set()
    assert {"players", "facts", "matches"} <= await tables_with(world, world.ann.id)


async def test_a_server_that_takes_the_bot_back_keeps_its_data(world):
    await history(world, (world.ann, world.bob))
    for change in (world.remove_bot, world.add_bot):
        await change(world.guild)
        await world.wait(limits.REMOVED_SERVER_LIFE - DAY)
    assert "1 won" in (await world.ann.slash("stats")).text
