"""`/play`, private games, Challenge, the welcome, and commands that can be tapped."""

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.clock import DAY
from bot.errors import Refusal
from bot.matches.model import Ending, Status
from bot.people.actor import Actor, Venue
from bot.store import tables
from cogs.ui.outgoing import tappable
from tests.support import shortcuts
from tests.support.desks import any_move, pick_person, use_apps_menu


async def private_game(world, title="Line of Four"):
    panel = (await world.ann.slash("play")).message
    await world.ann.tap(title, panel)
    return panel


async def test_a_stranger_goes_from_play_to_a_finished_game_with_nothing_public(world):
    board = await private_game(world)
    assert board.private and board.alt
    while "Rematch" not in board.labels:
        await any_move(world.ann, board)
    match = await world.match()
    assert match.result.reason is Ending.PLAYED_OUT
    await world.wait(70 * DAY)
    assert [each.id for each in world._all_messages()] == [board.id]
    assert await world.rows(tables.jobs) == []

    assert "hasn't finished a game" in (await world.bob.slash("stats", player=world.ann)).text

    await world.ann.tap("Share", board)
    (shared,) = world.messages()
    assert shared.alt and shared.labels == ["Play"] and not shared.pings
    assert (await world.bob.tap("Play", shared)).private

    await world.ann.tap("Rematch", board)
    again = await world.match()
    assert again.private and again.id != match.id and "More…" in board.labels
    assert len(world.messages()) == 1


async def test_a_private_game_waits_in_silence_and_is_resumed_anywhere(world):
    board = await private_game(world, "Clan Lines")
    await any_move(world.ann, board)
    await world.restart()
    await world.wait(30 * DAY)
    assert len(world._all_messages()) == 1
    for command in ("play", "games"):
        panel = (await world.ann.slash_in_dm(command)).message
        assert not any(label.startswith("Play my turns") for label in panel.labels)
        await world.ann.tap(next(label for label in panel.labels if label.startswith("Resume")), panel)
        assert panel.alt
    before = (await world.match()).log
    await any_move(world.ann, panel)
    assert (await world.match()).log != before
    await world.wait(61 * DAY)
    assert (await world.match()).result.reason is Ending.IDLE
    assert world.messages() == [] and world.messages(world.ann.user.dm_channel) == []


async def test_a_board_that_a_restart_left_thinking_catches_up_at_a_tap(world):
    world.ticks = False
    board = (await world.ann.slash("lineoffour computer", private=True, first="them")).message
    assert board.private and "thinking" in board.text
    world.ticks = True
    await world.restart()
    await world.ann.tap("Refresh", board)
    assert "your turn" in board.text and world.messages() == []


async def test_the_typed_command_stays_public_and_a_private_game_does_not_block_it(world):
    await private_game(world)
    assert not (await world.ann.slash("lineoffour computer", first="me")).private
    await world.ann.slash("lineoffour move", factors="4x7")
    private, public = await world.matches()
    assert (len(private.log), len(public.log)) == (0, 2)


async def test_a_private_game_needs_nothing_of_its_channel(world):
    await world.deny("send_messages")
    await world.person("head", manages=True).slash("server", remove_channel=world.channel)
    board = await private_game(world)
    await world.ann.tap("More…", board)
    await world.ann.tap("Resign", board)
    await world.ann.tap("Yes, resign", board)
    assert (await world.ann.tap("Share", board)).private and world.messages() == []
    await world.ann.tap("Rematch", board)
    world.app.account.channel_deleted(world.guild.id, world.channel.id)
    await world.tick()
    assert (await world.match()).status is Status.ACTIVE


async def test_a_hint_keeps_the_board_in_sight_and_an_old_copy_catches_up(world):
    board = await private_game(world)
    await any_move(world.ann, board)
    copy = (await world.ann.slash("lineoffour board")).message
    await any_move(world.ann, board)
    await any_move(world.ann, copy)
    assert "moved on" in copy.text and len((await world.match()).log) == 2
    await world.ann.tap("Hint", board)
    assert board.alt and "💡" in board.text
    await world.ann.tap("Back to the board", board)
    assert "Hint" in board.labels


async def test_options_reach_the_match_and_the_players_own_style_holds(world):
    await world.ann.slash("settings", style="emoji")
    panel = (await world.ann.slash("play")).message
    for label in ("Options…", "Line of Six", "Level: medium", "Quiz mode: I work them out", "Start"):
        await world.ann.tap(label, panel)
    match = await world.match()
    assert (match.title, match.seats[1].level) == ("Line of Six", "medium")
    assert (await world.look(match.id)).practice
    assert match.clock_seconds is None and panel.alt is None


async def test_a_private_game_can_start_from_given_moves_and_counts_for_nothing(world):
    source = await world.start("lineoffour")
    bob = Actor(world.bob.id, Venue(world.guild.id, world.channel.id))
    with pytest.raises(Refusal) as refused:
        await world.app.matches.start_from(bob, source.id, [])
    assert refused.value.code == "not-over"
    await world.app.write(shortcuts.resign, source, world.ann.id)
    with pytest.raises(Refusal) as refused:
        await world.app.matches.start_from(bob, source.id, ["4x7", "2x3"])
    assert refused.value.code == "no-position"
    match = (await world.app.matches.start_from(bob, source.id, ["4x7"], "hard")).match
    assert match.private and match.log == ("4x7",)
    assert [seat.user or seat.level for seat in match.seats] == ["hard", world.bob.id]
    counted = await world.rows(tables.results)
    await world.app.write(shortcuts.resign, match, world.bob.id)
    assert await world.rows(tables.results) == counted


async def test_picking_a_person_posts_one_invitation_that_pings_them(world):
    panel = (await world.ann.slash("play")).message
    await pick_person(world.ann, panel, world.bob)
    assert "bob" in panel.text
    await world.ann.tap("1 day a turn", panel)
    await world.ann.tap("Clan Lines", panel)
    (invitation,) = world.messages()
    assert list(invitation.pings) == [world.bob.id] and panel.labels == ["Menu"]
    await world.bob.tap("Accept", invitation)
    match = await world.match()
    assert (match.game, match.options.clock, match.status) == ("clanlines", "1d", Status.ACTIVE)


async def test_the_apps_menu_challenges_people_who_can_be_challenged(world):
    await world.cat.slash("settings", challenges="nobody")
    refusals = {world.ann: "yourself", world.cat: "isn't taking", world.person("robot", bot=True): "Bots"}
    for rival, why in refusals.items():
        assert (await use_apps_menu(world.ann, "Challenge", rival)).refuses(why)
    panel = (await use_apps_menu(world.ann, "Challenge", world.bob)).message
    await world.ann.tap("Line of Six", panel)
    assert (await world.match()).people == [world.ann.id, world.bob.id]


async def test_open_tables_are_listed_only_to_those_who_can_see_them(world):
    staff = world.guild.create_role("staff")
    hidden = {
        world.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        staff: discord.PermissionOverwrite(view_channel=True),
    }
    room = world.guild.create_text_channel("staff", overwrites=hidden)
    seeing = discord.Permissions(view_channel=True).value
    world.env.backend.set_overwrite(room.id, Overwrite(world.bot.user.id, 1, seeing, 0))
    lounge = world.guild.create_text_channel("lounge")
    await world.person("head", roles=[staff]).slash("clanlines challenge", room)
    await world.bob.slash("lineoffour challenge", lounge, first="them")
    assert len(await world.matches()) == 2
    panel = (await world.ann.slash("play")).message
    assert [label for label in panel.labels if " with " in label] == ["Line of Four with bob"]
    await world.ann.tap("Line of Four with bob", panel)
    assert panel.alt and "Skip" in panel.labels and world.board(lounge).alt


async def test_the_panel_leads_to_a_puzzle_practice_and_a_tutorial(world):
    for path, text in [
        (["Today's puzzle"], "Puzzle of the day"),
        (["Learn to play", "Learn Clan Lines"], "Step 1"),
    ]:
        panel = (await world.ann.slash("play")).message
        for label in path:
            await world.ann.tap(label, panel)
        assert text in panel.text
    practice = await world.ann.tap("Practice", (await world.ann.slash("play")).message)
    assert "×" in str(practice.result.modal)


async def test_the_welcome_goes_once_to_a_channel_where_the_bot_may_speak(world):
    guild = world.env.create_guild("Club")
    silent = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    rules, general, other = (
        guild.create_text_channel("rules", overwrites=silent),
        guild.create_text_channel("general"),
        guild.create_text_channel("other"),
    )
    await world.tick()
    await world.add_bot(guild)
    (welcome,) = world.messages(general)
    assert welcome.labels == ["Play"] and not welcome.pings
    assert world.messages(rules) == world.messages(other) == []


async def test_commands_can_be_tapped_even_after_a_start_that_registers_nothing(world):
    await world.restart()
    ids = {command.name: command.id for command in await world.bot.tree.fetch_commands()}
    reply = await world.ann.slash("lineoffour board")
    assert f"</lineoffour challenge:{ids['lineoffour']}>" in reply.message.raw.content


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See `/games`.", "See </games:1>."),
        ("`/chess move 4x7` or `/games all`", "</chess move:2> `4x7` or </games:1> `all`"),
        ("`/chess` `/nothing` `4/games` /games", None),
        ("```\n`/games`\n```", None),
        ("`/games` " * 10, None),
    ],
)
def test_only_whole_known_commands_become_mentions_and_only_if_they_fit(text, expected):
    assert tappable([text], {"games": 1, "chess move": 2}, limit=100) == [expected or text]
