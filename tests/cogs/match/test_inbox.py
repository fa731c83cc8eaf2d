"""Play my turns, and the results in `/games`."""

from datetime import UTC, datetime, timedelta
from random import Random

import discord
import pytest
from msgspec.structs import replace
from simcord.backend.models import Overwrite

from bot.clock import DAY, HOUR
from bot.matches.inbox import QueueSpot
from bot.matches.model import Ending, Status
from bot.people.actor import Actor, Venue
from tests.support import shortcuts
from tests.support.desks import any_move, moves_on
from tests.support.talk import Person, Shown


class Club:
    """A second server, with ann and bob in it."""

    def __init__(self, world):
        self.guild = world.env.create_guild("Club")
        self.channel = self.guild.create_text_channel("boards")
        self.ann, self.bob = (
            Person(world, self.guild.add_member(each.user), each.user) for each in (world.ann, world.bob)
        )


@pytest.fixture
async def club(world):
    club = Club(world)
    await world.tick()
    return club


async def begin(world, channel, *players, moves=(), **options):
    ids = [getattr(player, "id", player) for player in players]
    where = {"guild": world.env.backend.get_channel(channel.id).guild_id, "channel": channel.id}
    match = await world.app.write(lambda tx: shortcuts.begin(tx, ids, **where, **options))
    await shortcuts.set_log(world, match, moves)
    return await latest(world, match)


async def latest(world, match):
    return (await world.look(match.id)).match


async def open_inbox(person):
    panel = (await person.slash_in_dm("games")).message
    await person.tap("turns", panel)
    return panel


def play_until(match, wanted):
    """The log of a random game that reaches such a position."""
    rng, play = Random(0), match.started
    while not wanted(play.state):
        play = play.after(play.rules.throw(rng.choice(play.state.legal_moves()), rng))
    return play.log


def shows(panel, match):
    return any(f":{match.id}" in route for _, route, _ in panel.controls)


async def test_one_tap_a_game_by_deadline_across_servers_and_a_restart(world, club):
    slow = await begin(world, world.channel, world.bob, world.ann, moves=["4x7"], clock="7d")
    quick = await begin(world, club.channel, world.bob, world.ann, moves=["4x7"], clock="1d")
    panel = await open_inbox(world.ann)
    assert shows(panel, quick)
    assert f"/{club.channel.id}/{quick.board}" in (await world.ann.tap("More…", panel)).text
    await world.ann.tap("Back to the board", panel)
    await any_move(world.ann, panel)
    assert shows(panel, slow)
    await world.restart()
    await any_move(world.ann, panel)
    assert "all caught up" in panel.text and f"<t:{int(world.now + DAY)}:" in panel.text
    for before in (slow, quick):
        match = await latest(world, before)
        assert len(match.log) == 2 and match.board == before.board
        assert "ann played" in world.board_of(match).text
    assert [each.id for each in world._all_messages() if each.is_ephemeral] == [panel.id]


async def test_skipped_games_stay_skipped_and_the_end_names_their_deadline(world, club):
    first = await begin(world, world.channel, world.bob, world.ann, moves=["4x7"], clock="1h")
    second = await begin(world, club.channel, world.bob, world.ann, moves=["4x7"], clock="1d")
    panel = await open_inbox(world.ann)
    await world.ann.tap("Skip", panel)
    assert shows(panel, second)
    await any_move(world.ann, panel)
    assert "skipped 1 game" in panel.text and f"<t:{int(world.now + HOUR)}:" in panel.text
    await world.ann.tap("Play my turns (1)", panel)
    assert shows(panel, first)


async def test_a_holiday_puts_slow_games_behind_a_quick_one(world, club):
    await begin(world, world.channel, world.ann, world.bob, clock="1d")
    await world.wait(DAY - HOUR / 2)
    await world.ann.slash("settings", away_until="in 5 days")
    quick = await begin(world, club.channel, world.ann, world.bob, clock="1h")
    step = await world.app.inbox.step(Actor(world.ann.id, Venue(None, 1)), QueueSpot())
    assert (step.current.match.id, step.waiting) == (quick.id, 2)


async def test_a_match_that_moved_on_meanwhile_takes_no_move(world, club):
    ended = await begin(world, world.channel, world.bob, world.ann, moves=["4x7"], clock="1d")
    other = await begin(world, club.channel, world.bob, world.ann, moves=["4x7"])
    panel = await open_inbox(world.ann)
    await world.bob.slash("lineoffour resign")
    await any_move(world.ann, panel)
    assert "moved on" in panel.text and "Won" in panel.text and shows(panel, other)
    assert [len((await latest(world, each)).log) for each in (ended, other)] == [1, 1]


def leave(world, club):
    club.guild.remove_member(club.ann.actor)


def shut_out(world, club):
    denied = discord.Permissions(view_channel=True).value
    world.env.backend.set_overwrite(club.channel.id, Overwrite(world.ann.id, 1, 0, denied))


def time_out(world, club):
    member = world.env.backend.get_member(club.guild.id, world.ann.id)
    member.timed_out_until = (datetime.now(UTC) + timedelta(days=7)).isoformat()


@pytest.mark.parametrize(
    ("fate", "why"), [(leave, "no longer in"), (shut_out, "no longer see"), (time_out, "timed out")]
)
async def test_a_move_is_refused_where_the_board_is_out_of_reach(world, club, fate, why):
    barred = await begin(world, club.channel, world.bob, world.ann, moves=["4x7"], clock="1d")
    other = await begin(world, world.channel, world.bob, world.ann, moves=["4x7"])
    panel = await open_inbox(world.ann)
    fate(world, club)
    await world.tick()
    await any_move(world.ann, panel)
    assert why in panel.text and shows(panel, other)
    assert (await latest(world, barred)).log == ("4x7",)


async def test_a_vote_goes_by_the_roles_held_in_the_matchs_own_server(world):
    red, blue = world.guild.create_role("red"), world.guild.create_role("blue")
    eve = world.person("eve", roles=[red])
    invitation = (await world.ann.slash("lineoffour teams", role1=red, role2=blue, first="me")).message
    await world.ann.tap("Start", invitation)
    await eve.tap("4")
    panel = await open_inbox(eve)
    await eve.tap("4", panel)
    await any_move(eve, panel)
    assert list((await world.match()).ballot.votes) == [eve.id] and "You voted" in panel.text


async def test_invitations_and_offers_are_answered_in_it(world, club):
    await club.bob.slash("lineoffour challenge", club.channel, opponent=club.ann, first="me")
    drawn = await begin(world, world.channel, world.bob, world.ann, clock="7d")
    await world.bob.slash("lineoffour draw")
    panel = await open_inbox(world.ann)
    await world.ann.tap("Accept", panel)
    assert world.board(club.channel).alt
    assert shows(panel, drawn) and not moves_on(panel)
    await world.ann.tap("Decline draw", panel)
    assert "all caught up" in panel.text and "Offer…" not in world.board_of(await latest(world, drawn)).labels


async def test_the_change_of_game_is_told_under_the_board(world, club):
    await begin(world, world.channel, world.bob, world.ann, moves=["4x7"], clock="1d")
    await begin(world, club.channel, world.cat, world.ann, moves=["5x6"], clock="7d")
    panel = await open_inbox(world.ann)
    await world.ann.tap("4x8", panel)
    under = panel._parts(10)[-1]["content"].replace("\xa0", " ")
    assert f"Done. Next: **<@{world.cat.id}>**" in under and "played **5 × 6 = 30**" in under


async def test_a_practice_question_is_asked_and_answered_in_it(world):
    match = await begin(world, world.channel, world.bob, world.ann, moves=["4x7"], practice=True)
    panel = await open_inbox(world.ann)
    await world.ann.fill(await world.ann.tap("4x8", panel), 30)
    assert "Not quite" in panel.text and "Rows of dots" in panel.alt
    await world.ann.fill(await world.ann.tap("Try again", panel), 32)
    assert "Yes" in panel.text and "all caught up" in panel.text
    assert (await latest(world, match)).log == ("4x7", "4x8")


async def test_a_whole_turn_of_clan_lines_stays_on_its_board_and_the_computer_answers(world):
    match = await begin(world, world.channel, world.ann, "easy", game="clanlines")
    panel = await open_inbox(world.ann)
    while (await latest(world, match)).state.turn < match.state.turn + 2:
        await any_move(world.ann, panel)
    assert shows(panel, match) and moves_on(panel)


async def test_games_keeps_results_and_a_rematch_goes_to_the_old_channel(world):
    await shortcuts.history(world, *[(world.cat, world.ann)] * 6)
    world.now += HOUR
    match = await begin(world, world.channel, world.ann, world.bob, moves=["4x7", "4x8"])
    await world.bob.slash("lineoffour resign")
    panel = (await world.ann.slash_in_dm("games")).message
    assert panel.text.index("Won") < panel.text.index("Lost") and f":{match.id}" in panel.route("Review")
    await world.ann.tap("Rematch", panel)
    again = await world.match()
    assert (again.status, again.channel) == (Status.WAITING, world.channel.id)
    assert list(world.board_of(again).pings) == [world.bob.id]
    assert (await latest(world, match)).result.reason is Ending.RESIGNED
    await world.ann.tap("More results", panel)
    counts = [panel.labels.count("Rematch")]
    while sum(counts) < 7:
        await world.ann.tap("▶️", panel)
        counts.append(panel.labels.count("Rematch"))
    assert sum(counts) == 7 and max(counts) <= 3


async def test_someone_who_has_gone_on_to_the_next_board_hears_that_the_computer_won(world, club):
    moves = ["1x1", "1x7", "1x2", "1x8", "1x3"]
    lost = await begin(world, world.channel, "medium", world.ann, moves=moves, clock="1d")
    other = await begin(world, club.channel, world.ann, world.bob)
    panel = await open_inbox(world.ann)
    await world.ann.tap("1x9", panel)
    assert (await latest(world, lost)).result.winner == 0 and shows(panel, other)
    assert "Lost" in Shown(world, max(world._all_messages(), key=lambda each: each.id)).text


async def test_a_hand_opens_under_the_board_and_leads_back_to_it(world):
    match = await begin(world, world.channel, world.ann, world.bob, game="clanlines")
    log = play_until(match, lambda state: state.to_move == 0 and state.hands[0])
    await shortcuts.set_log(world, match, log)
    panel = await open_inbox(world.ann)
    await world.ann.tap("My cards", panel)
    assert "🃏" in panel.text and "Skip" not in panel.labels
    await world.ann.tap("Back to the board", panel)
    assert shows(panel, match) and "Skip" in panel.labels


async def test_the_fullest_board_fits_a_message(world):
    match = await begin(world, world.channel, world.bob, world.ann, moves=["4x7"], opening="swap")
    panel = await open_inbox(world.ann)
    await world.bob.slash("lineoffour draw")
    await world.bob.slash("lineoffour takeback")
    await shortcuts.set_log(world, match, ["1x9"])
    await any_move(world.ann, panel)
    assert {"Swap", "Offers…", "Skip"} <= set(panel.labels) and "moved on" in panel.text


async def test_a_notice_by_dm_opens_it(world):
    await world.ann.slash("settings", notices="dm")
    match = await begin(world, world.channel, world.ann, world.bob)
    await world.wait(HOUR)
    (notice,) = world.messages(world.ann.user.dm_channel)
    panel = (await world.ann.tap("Play my turns", notice)).message
    assert panel.private and shows(panel, match)


async def test_a_server_that_another_process_holds_is_asked_about(world, club, monkeypatch):
    match = await begin(world, club.channel, world.ann, world.bob, moves=["4x7", "4x8"])
    panel = await open_inbox(world.ann)
    monkeypatch.setattr(world.bot, "get_guild", lambda guild: None)
    monkeypatch.setattr(world.bot, "holds", lambda guild: None)
    shut_out(world, club)
    await any_move(world.ann, panel)
    assert "no longer see" in panel.text
    world.env.backend.set_overwrite(club.channel.id, Overwrite(world.ann.id, 1, 0, 0))
    await world.ann.tap("turns", panel)
    await any_move(world.ann, panel)
    assert len((await latest(world, match)).log) == 3


async def test_a_private_thread_lets_only_its_members_move(world):
    thread = await world.bot.get_channel(world.channel.id).create_thread(name="secret")
    await world.tick()
    match = await begin(world, thread, world.ann, world.bob, moves=["4x7", "4x8"])
    await world.change(match.id, lambda tx, match: replace(match, parent=world.channel.id))
    panel = await open_inbox(world.ann)
    await any_move(world.ann, panel)
    assert "no longer see" in panel.text
    await thread.add_user(discord.Object(world.ann.id))
    await world.ann.tap("turns", panel)
    await any_move(world.ann, panel)
    assert len((await latest(world, match)).log) == 3
