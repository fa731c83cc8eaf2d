from collections import Counter

import pytest

from bot import limits
from bot.clock import DAY, HOUR
from bot.matches import changes, turns
from bot.matches.model import Ending, Status
from bot.matches.rows.matches import open_in_server
from bot.notices import thread_ration
from tests.support.classes import sheet
from tests.support.cups import Cup
from tests.support.games import play_line, play_on
from tests.support.remote import Remote, dms, pings
from tests.support.shortcuts import resign
from tests.support.world import START

TIME_OUT = HOUR + 60


async def cup_of(world, size, **options):
    players = [world.person(f"player{number}") for number in range(size)]
    return await Cup.open(world, world.ann, players, clock="1h", **options)


def pinged_so_far(world):
    posts = [each.json or {} for each in world.env.http_requests if each.method == "POST"]
    return [int(user) for post in posts for user in post.get("allowed_mentions", {}).get("users", ())]


def users(match):
    return [seat.user for seat in match.seats]


async def test_a_knockout_of_nine_with_a_no_show_a_draw_and_a_restart(world):
    cup = await cup_of(world, 9)
    opener, absent, drawn, other = started = await cup.in_play()
    assert "Bye:" in cup.message.text
    assert opener.game_options.opening == "swap" and opener.parent == world.channel.id
    assert f"<#{opener.channel}>" in cup.message.text
    await world.wait(120)
    assert sorted(pinged_so_far(world)) == sorted(user for match in started for user in users(match))
    await play_line(world, opener, people=cup.players.values())

    *_, last = quarter_finals = await cup.in_play()
    assert len({each.channel for each in quarter_finals}) == 4
    for match in (other, last):
        await cup.resign(match)
    await cup.draw(drawn)
    _, replay = await cup.in_play()
    assert users(replay) == users(drawn)[::-1] and "(replay)" in cup.message.text
    await world.restart(down=30)
    await cup.draw(replay)
    await world.wait(TIME_OUT - 120)

    late, punctual = cup.seated(absent)
    assert any(late.id in notice.pings for _, notice in world.notices)
    assert f"{punctual.name} beat {late.name} (no-show)" in cup.message.text
    assert "(by lot)" in cup.message.text and "Semi-finals" in cup.message.text
    await cup.play_out()

    final = await world.match()
    assert f"{cup.seated(final)[0].name} wins the tournament!" in cup.message.text
    assert cup.message.text.count(" beat ") == 8 and cup.message.labels == ["Details"]
    assert sum("🏆 Line of Four knockout" in message.text for message in world.messages()) == 1
    assert "Rematch" not in world.board_of(final).labels


async def test_a_round_robin_of_five_with_a_no_show_a_draw_and_a_restart(world):
    cup = await cup_of(world, 5, format="round-robin", game="clanlines")
    drawn, absent = await cup.in_play()
    assert drawn.game_options.rounds == 12
    await world.wait(HOUR / 2)
    await play_on(world, drawn, moves=1, people=cup.players.values())
    await cup.draw(drawn)
    await world.wait(TIME_OUT - HOUR / 2)
    assert "2 of 10 games decided" in cup.message.text and cup.message.text.count("· ½") == 2

    world.ticks = False
    second = await cup.in_play()
    for match in second:
        await cup.resign(match)
    world.ticks = True
    await world.restart(down=30)
    assert f"{2 + len(second)} of 10 games decided" in cup.message.text
    await cup.play_out()

    games = await world.matches()
    assert len({frozenset(users(match)) for match in games}) == len(games) == 10
    assert Counter(users(match)[0] for match in games) == dict.fromkeys(cup.players, 2)
    points = dict.fromkeys(cup.players, 2.0)
    for match, gain in ((drawn, 0.5), (absent, 1)):
        points[users(match)[0]] -= gain
        points[users(match)[1]] += gain
    for user, score in points.items():
        assert f"{cup.players[user].name} · {f'{score:g}'.replace('.5', '½')}" in cup.message.text
    assert f"{cup.seated(absent)[1].name} wins the tournament!" in cup.message.text


async def test_withdrawing_resigns_the_game_in_hand_and_gives_away_the_rest(world):
    cup = await cup_of(world, 4, format="round-robin", game="lineofsix")
    match = (await cup.in_play())[0]
    leaver, stayer = cup.seated(match)
    assert match.game_options.variant == "six"
    assert (await world.bob.tap("Withdraw", cup.message)).refuses("not playing")

    await cup.confirm(leaver, "Withdraw")
    assert f"{stayer.name} wins!" in world.board_of(match).text
    assert f"{leaver.name} is out of the tournament" in world.board_of(match).text
    assert f"{stayer.name} · 1" in cup.message.text
    assert (await leaver.tap("Withdraw", cup.message)).refuses("already out")
    await cup.play_out()
    assert f"{leaver.name} · 0 (withdrew)" in cup.message.text and "It's over" in cup.message.text
    assert len(await world.matches()) == 4


async def test_a_knockout_in_which_nobody_moves_ends_by_itself_with_no_winner(world):
    cup = await cup_of(world, 3)
    await world.wait(2 * TIME_OUT)
    assert cup.message.text.count("not played") == 2 and "beat" not in cup.message.text
    assert "with no winner, since nobody made a move" in cup.message.text


@pytest.mark.parametrize(("moves", "rated"), [([], False), (["4x7"], False), (["4x7", "4x5"], True)])
async def test_a_withdrawal_is_rated_only_once_every_player_has_moved(world, moves, rated):
    cup = await cup_of(world, 3)
    (match,) = await cup.in_play()
    await play_line(world, match, moves, cup.players.values())
    await world.app.tournaments.withdraw(Remote(world).actor(cup.seated(match)[0]), match.tournament)
    result = (await world.matches())[0].result
    assert (result.winner, result.rated, bool(result.ratings)) == (1, rated, rated)


async def test_someone_who_is_knocked_out_is_not_asked_to_withdraw_and_hears_once_who_won(world):
    cup = await cup_of(world, 3)
    (match,) = await cup.in_play()
    await play_line(world, match, ["4x7"], cup.players.values())
    await cup.resign(match)
    out = cup.seated(match)[1]
    refusal = await out.tap("Withdraw", cup.message)
    assert refusal.refuses("already out") and refusal.message.labels == []

    await Remote(world).choose(out, notices="dm")
    await cup.play_out()
    announcement, finalists = world.messages()[-1], cup.seated(await world.match())
    await world.restart()
    await world.wait(HOUR)
    assert "wins the tournament" in announcement.text and str(cup.message.id) in announcement.text
    assert sorted(announcement.pings) == sorted(player.id for player in (*finalists, world.ann))
    assert world.messages()[-1].id == announcement.id
    assert ["wins the tournament" in each.text for each in dms(world, out)] == [True]


@pytest.mark.parametrize("threads", [True, False])
async def test_a_round_is_told_once_to_each_player_as_their_settings_allow(world, threads):
    if not threads:
        await world.deny("create_public_threads")
    players = loud, asleep, by_dm, silent = world.ann, world.bob, world.cat, world.dan
    for person, settings in (
        (asleep, {"quiet_hours": "22-7"}),
        (by_dm, {"notices": "dm"}),
        (silent, {"notices": "off"}),
    ):
        await Remote(world).choose(person, **settings)
    await Cup.open(world, loud, players, clock="3d")
    await world.wait(8 * HOUR)
    told = [(at - START >= 7 * HOUR, shown.pings) for at, shown in world.notices if "has begun" in shown.text]
    assert sorted(told) == [(False, [loud.id]), (False, [by_dm.id]), (True, [asleep.id])]
    assert silent.id not in pinged_so_far(world)


async def test_two_no_shows_withdraw_a_player(world):
    cup = await cup_of(world, 4, format="round-robin")
    absent = next(iter(cup.players.values()))
    for _ in range(2):
        while others := [match for match in await cup.in_play() if absent.id not in users(match)]:
            await cup.resign(others[0])
        (match,) = await cup.in_play()
        if match.mover.user != absent.id:
            await play_line(world, match, ["4x7"], cup.players.values())
        await world.wait(TIME_OUT)
    await world.wait(HOUR)
    assert f"{absent.name} · 0 (withdrew)" in cup.message.text and len(await world.matches()) == 5
    assert any("ran out twice" in text for text in pings(world, absent))


async def test_sign_up_takes_three_to_32_players(world):
    cup = await cup_of(world, 2, start=False)
    first = next(iter(cup.players.values()))
    assert (await world.ann.tap("Start", cup.message)).refuses("needs 3 players")
    assert (await first.tap("Join", cup.message)).refuses("already in")
    await first.tap("Leave", cup.message)
    assert first.name not in cup.message.text

    crowd = [world.person(f"fan{number}") for number in range(32)]
    replies = await world.at_once(*((fan, cup.message, "Join") for fan in crowd))
    assert ["is full" in reply.text for reply in replies].count(True) == 1
    await world.wait(5)
    assert "Players (32)" in cup.message.text and cup.message.pings == []
    assert (await first.tap("Start", cup.message)).refuses("Only the host")


async def test_the_host_is_told_before_a_sign_up_lapses_and_then_why(world):
    cup = await cup_of(world, 1, start=False)
    await world.wait(limits.SIGN_UP_LIFE - DAY)
    assert ["Tap **Start** by then" in text for text in pings(world, world.ann)] == [True]
    await world.wait(DAY + HOUR)
    assert "Sign-up ran out" in cup.message.text and "Sign-up ran out" in pings(world, world.ann)[-1]


async def test_only_the_host_or_a_manager_calls_it_off(world):
    cup = await cup_of(world, 3)
    assert (await world.bob.tap("Call off", cup.message)).refuses("Only the host")
    too_late = (await world.ann.tap("Call off", cup.message)).message
    await cup.confirm(world.person("mod", manages=True), "Call off")

    assert "called off" in cup.message.text
    assert (await world.match()).result.reason == Ending.CALLED_OFF
    assert (await world.ann.tap("Yes, call it off", too_late)).refuses("is over")
    await world.wait(HOUR)
    ((_, told),) = world.notices
    assert "called off" in told.text and sorted(told.pings) == sorted([*cup.players, world.ann.id])


async def test_a_deleted_message_comes_back_with_the_next_result(world):
    cup = await cup_of(world, 3)
    (match,) = await cup.in_play()
    world.env.backend.delete_message(world.channel.id, cup.message.id)
    await cup.resign(match)
    (again,) = [message for message in world.messages() if "### 🏆" in message.text]
    assert "Final" in again.text and " beat " in again.text


async def test_a_deleted_channel_calls_it_off(world):
    cup = await cup_of(world, 3)
    world.env.backend.delete_channel(world.channel.id)
    await world.tick()
    await world.wait(TIME_OUT)
    assert (await cup.stored()).cancelled
    assert all(match.status is Status.FINISHED for match in await world.matches())


async def test_it_needs_a_channel_of_a_server(world):
    thread = world.channel_of(await world.start("lineoffour", thread=True, style="emoji"))
    assert (await world.ann.slash("tournament", thread)).refuses("can't start in one")


async def test_without_the_permission_for_threads_its_games_stay_in_the_channel(world):
    await world.deny("create_public_threads")
    sign_up = (await world.ann.slash("tournament", style="emoji")).message
    for person in (world.ann, world.bob, world.cat):
        await person.tap("Join", sign_up)
    await world.ann.tap("Start", sign_up)
    assert "Create Public Threads" in world.board().text
    assert (await play_line(world, await world.match())).result.winner == 0


async def test_withdraw_can_be_cancelled(world):
    cup = await cup_of(world, 3)
    player = next(iter(cup.players.values()))
    question = (await player.tap("Withdraw", cup.message)).message
    assert "Nothing has changed" in (await player.tap("Cancel", question)).text
    assert (await cup.stored()).withdrawn == ()


async def test_a_name_stays_text_and_leads_from_boards_notices_and_games_to_the_standings(world):
    cup = await cup_of(world, 3, name=" **Big** @everyone ](x)")
    (match,) = await cup.in_play()
    await world.wait(HOUR / 4)
    (waiting,) = set(cup.players.values()) - set(cup.seated(match))
    link = r"[\*\*Big\*\* @" + "\N{ZERO WIDTH SPACE}" + r"everyone \]\(x\)](https://discord.com/channels/"
    link += f"{world.guild.id}/{world.channel.id}/{cup.message.id})"
    games = (await waiting.slash("games")).text
    for text in (world.board_of(match).text, *(shown.text for _, shown in world.notices), games):
        assert link in text
    assert len(world.notices) == 2 and "no games going" not in games


async def test_a_game_is_played_from_my_turns_until_its_thread_opens(world, monkeypatch):
    monkeypatch.setattr(thread_ration, "THREADS", 0)
    cup = await Cup.open(world, world.ann, [world.ann, world.bob, world.cat], format="round-robin")
    await world.wait(HOUR / 4)
    _standings, began = world.messages()
    assert "games have begun" in began.text and sorted(began.pings) == sorted(cup.players)
    desk = (await world.bob.tap("Play my turns", began)).message
    assert "Public board" not in desk.text and str(cup.message.id) in desk.text
    await world.bob.tap("5", desk)
    monkeypatch.undo()
    await world.wait(HOUR / 4)
    await world.bob.tap("5×6=30", desk)
    (played,) = [match for match in await cup.in_play() if match.log]
    assert played.parent == world.channel.id and "your turn" in world.board_of(played).text
    assert len([each for each in world.messages() if each.raw.type != 18]) == 2


async def test_a_league_shows_its_tables_champions_and_results(world):
    players = [world.person(name) for name in ("=1+1", *(f"player{number}" for number in range(8)))]
    cup = await Cup.open(
        world, world.ann, players, format="league", name="Club", style="picture", start=False
    )
    assert "Season 1 starts" in cup.message.text
    await world.ann.tap("Start", cup.message)
    await world.wait(5)
    assert "from the next season" in (await world.bob.tap("Join", cup.message)).text
    assert "games go on" in (await players[1].tap("Leave", cup.message)).text
    await world.app.write(
        lambda tx: [finish_played(tx, each) for each in open_in_server(tx.db, world.guild.id)]
    )
    await world.wait(5 * 60)

    top = min((await world.matches())[0:10], key=lambda match: min(users(match)))
    champion = cup.players[min(users(top))]
    assert f"{champion.name} comes first" in cup.message.text and "going down" in cup.message.text
    assert "1: won 4, drew 0, lost 0" in cup.message.alt
    assert "🏆 **1 title**\n[Club]" in (await champion.slash("stats")).text
    await champion.slash("settings", style="words")
    panel = (await champion.tap("All divisions", cup.message)).message
    assert panel.alt is None and "· 4 · beat " in panel.text and "Download results" not in panel.labels
    assert f"**{champion.name}** · [Club]" in (await champion.tap("Champions", panel)).text
    assert "going up" in (await champion.tap("Division 2", panel)).text

    panel = (await world.ann.tap("All divisions", cup.message)).message
    rows = sheet(await (await world.ann.tap("Download results", panel)).message.file())
    assert len(rows) == 10 + 6 and {row["Division"] for row in rows} == {"1", "2"}
    assert "'=1+1" in {row[side] for row in rows for side in ("Player 1", "Player 2")}
    await world.deny("attach_files")
    assert (await world.ann.tap("Download results", panel)).refuses("Attach Files")


def finish_played(tx, match):
    for _ in range(2):
        match = changes.change(tx, match.id, lambda tx, it: turns.play(tx, it, it.state.legal_moves()[0]))
    resign(tx, match, max(users(match)))


async def test_options_that_cannot_work_are_refused(world):
    assert (await world.ann.slash("tournament", format="league", clock="1h")).refuses("a day or more")
    assert (await world.ann.slash("tournament", rounds=5)).refuses("isn't played in rounds")
    assert "5 rounds" in (await world.ann.slash("tournament", game="clanlines", rounds=5)).text
    await world.deny("create_public_threads")
    assert (await world.ann.slash("tournament", format="league")).refuses("need threads")
