"""What each release wrote still opens, and its buttons still work. Never change a fixture to pass this."""

import json
import shutil
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import discord
import pytest
from simcord.builders import ChannelHandle

from bot.clock import HOUR
from bot.features.pairing.model import Pool
from bot.features.tournaments.draw import standings
from bot.features.tournaments.rows import _decode
from bot.matches import ratings
from bot.matches.export import export
from bot.matches.model import Status
from bot.store import tables
from cogs.ui.actions import Route
from rules.strength import Fit
from tests.releases.support import label_for, make_guest_chat
from tests.support.classes import marks_of, sheet
from tests.support.games import FIRST_PLAYER_WINS, play_line, play_on, reload, type_move
from tests.support.seeking import ask, seek
from tests.support.shortcuts import totals
from tests.support.talk import Shown

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/showing.json"))
since_0_2, only_0_2, since_0_3 = (
    pytest.mark.parametrize("release", some, ids=lambda path: path.name)
    for some in (RELEASES[1:], RELEASES[1:2], RELEASES[2:])
)


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def database_url(release, tmp_path):
    return f"sqlite:///{shutil.copy(release / 'factorline.db', tmp_path)}"


@pytest.fixture
def record(release):
    return json.loads((release / "showing.json").read_text("utf-8"))


@pytest.fixture
def starts_at(record):
    return record["now"]


class Revived:
    """The server, people and channels that the release knew, under the same ids."""

    def __init__(self, world, record):
        self.world, self.record = world, record
        # New ids must not clash with the old ones.
        world.env.backend.advance_clock(HOUR)
        world.guild = world.env.create_guild("Revived", id=record["guild"])
        self.people = {user: self._with_id(user, world.person, f"user{user}") for user in record["people"]}
        for role, holders in record.get("roles", {}).items():
            self._with_id(int(role), world.guild.create_role, f"role{role}")
            for user in holders:
                world.env.backend.get_member(world.guild.id, user).role_ids.append(int(role))
        self.channels = {}
        for match in record["matches"]:
            if match["in_dm"]:
                host = self.people[record["people"][0]]
                self.channels[match["channel"]] = self._with_id(
                    match["channel"], getattr, host.user, "dm_channel"
                )
        for channel in {record["tournament_channel"], *(match["channel"] for match in record["matches"])}:
            if channel not in self.channels:
                self.channels[channel] = self._with_id(
                    channel, world.guild.create_text_channel, f"c{channel}"
                )
        for match in record["matches"]:
            if match.get("as_guest"):
                make_guest_chat(world, self.channels[match["channel"]])
        world.channel = self.channels[record["tournament_channel"]]

    def _with_id(self, wanted, create, *arguments):
        with patch.object(self.world.env.backend, "snowflake", return_value=wanted):
            return create(*arguments)

    async def old_message(self, channel: ChannelHandle, controls):
        """A message with the custom ids that the release sent."""
        view = discord.ui.LayoutView(timeout=None)
        buttons = [discord.ui.Button(label=label, custom_id=route) for label, route in controls.items()]
        for start in range(0, len(buttons), 5):
            view.add_item(discord.ui.ActionRow(*buttons[start : start + 5]))
        view.stop()
        sent = await self.world.bot.get_partial_messageable(channel.id).send(view=view)
        return Shown(self.world, self.world.env.backend.get_message(channel.id, sent.id))

    async def tap(self, user, label, channel, controls):
        message = await self.old_message(self.channels[channel], controls)
        return await self.people[user].tap(label, message)

    async def use(self, user, action, shown):
        """Taps a control of a match or a panel in the record."""
        channel, controls = shown.get("channel", self.record["tournament_channel"]), shown["controls"]
        return await self.tap(user, label_for(controls, action), channel, controls)

    def named(self, name):
        return next(each for each in self.record["matches"] if each["name"] == name)

    async def match(self, name):
        return (await self.world.look(self.named(name)["id"])).match


@pytest.fixture
async def old(world, record):
    world.ticks = False
    revived = Revived(world, record)
    # The database remembers registering the commands, but this simulator has never seen them.
    await world.bot.tree.sync()
    await world.env.settle()
    await world.app.beat([0], 1)
    return revived


async def test_every_match_is_as_it_was_and_every_control_is_known(world, old):
    assert [
        (match.id, match.status, " ".join(match.log), export(match, 0)["reason"])
        for match in await world.matches()
    ] == [(each["id"], each["status"], each["moves"], each["reason"]) for each in old.record["matches"]]
    shown = [each["controls"] for each in (*old.record["matches"], *old.record["panels"].values())]
    for controls in (*shown, *old.record["tournaments"].values()):
        for route in controls.values():
            assert Route.read(world.bot, route)


async def test_rebuilding_keeps_every_result_and_unrates_only_games_in_which_someone_never_moved(
    world, old, release
):
    rated = [match for match in await world.matches() if match.result and match.result.rated]
    fair = {match.id for match in rated if all(seat.moved for seat in match.seats)}
    assert fair and (len(fair) < len(rated)) == (release.name == "0.1.0")
    before = await world.app.database.read(totals)
    await world.app.database.write(lambda db: ratings.rebuild(db, old.record["guild"]))
    after = await world.app.database.read(totals)

    assert {match.id for match in await world.matches() if match.result and match.result.rated} == fair
    assert before["rivals"] == after["rivals"]
    scores = [[(row.wins, row.losses, row.draws) for row in each["records"]] for each in (before, after)]
    assert scores[0] == scores[1]


async def _jump_to(world, moment):
    """As `wait`, but without stopping for every other match's notices."""
    world.now, world.ticks = moment, True
    await world.app.beat([0], 1)
    await world.tick()


async def _events(world):
    return [_decode(row["body"]) for row in await world.rows(tables.tournaments)]


async def _take_one_step(old, match, controls):
    """Taps the first of these controls, as whoever the match waits for."""
    if match.status is Status.WAITING:
        invited = [seat.user for seat in match.seats if not seat.accepted]
        user, action = (invited[0], "accept") if invited else (match.host, "start")
        return await old.tap(user, label_for(controls, action), match.channel, controls)
    voted = match.ballot.votes if match.ballot else {}
    person = old.people[next(user for user in match.mover.people if user not in voted)]
    reply = await old.tap(person.id, next(iter(controls)), match.channel, controls)
    if not reply.result.modal and "Cancel" in reply.message.labels:
        reply = await person.tap(reply.message.labels[0], reply.message)
    if reply.result.modal:
        question = (await reload(old.world, match)).questions.get(person.id)
        reply = await person.fill(reply, question.a * question.b if question else "3 5")
    return reply


async def test_every_open_match_plays_on_from_its_old_buttons(world, old):
    world.ticks = True
    await world.tick()
    for each in old.record["matches"]:
        match = (await world.look(each["id"])).match
        # A vote by role runs its full time, and has a test of its own.
        if match.result or match.goes_by_role:
            continue
        if each["name"] == "computer to move":
            assert len(match.log) == 1
            continue
        reply = await _take_one_step(old, match, each["controls"])
        after = await reload(world, match)
        assert after.version > match.version and after.status is Status.ACTIVE, (each["name"], reply.text)

    # With nobody moving, the clocks bring every match and tournament to a proper end.
    for person in old.people.values():
        await person.slash("settings", notices="off")
    await world.wait(61 * 24 * HOUR)
    assert all(match.result for match in await world.matches())
    for event in await _events(world):
        assert event.seasons.paused if event.seasons else event.status is Status.FINISHED


async def test_finished_boards_and_private_panels_still_answer(world, old):
    ann, hall = old.record["people"][0], old.record["tournament_channel"]
    for action, proof in (("replay", "replay"), ("review", "Review: "), ("rematch", "Wins so far")):
        assert proof in (await old.use(ann, action, old.named("won"))).text
    sign_up = {"controls": old.record["tournaments"]["signing up"]}
    assert "Semi-finals" in (await old.use(ann, "cup-start", sign_up)).text

    for name, panel in old.record["panels"].items():
        reply = await old.tap(panel["user"], next(iter(panel["controls"])), hall, panel["controls"])
        assert reply.result.modal or reply.message.raw.components or reply.message.raw.attachments, (
            name,
            reply.text,
        )
    assert "Europe/London" in (await old.people[ann].slash("settings")).text


async def _check_markbook(spreadsheet, sent, learners):
    then, now = sheet(spreadsheet.encode()), sheet(await sent.message.file())
    assert len(then) == learners
    # The people have other names here, and a later release may add columns.
    for old_row, new_row in zip(then, now, strict=True):
        assert dict(list(old_row.items())[1:]).items() <= new_row.items()


@since_0_2
async def test_plans_markbooks_and_languages_are_kept(world, old):
    ann, bob, _cat, dan = old.record["people"]
    planned = old.named("planned")
    await old.tap(bob, "4x5", planned["channel"], planned["controls"])
    world.ticks = True
    await world.tick()
    assert (await world.look(planned["id"])).match.log == ("4x7", "4x5", "5x6")

    await _check_markbook(old.record["markbook"], await old.people[ann].slash("class marks"), learners=2)

    settings = await world.app.people.settings(dan)
    assert (settings.language, settings.digest) == ("de", 8 * 60)


@only_0_2
async def test_the_button_for_a_spreadsheet_still_gives_it(old):
    marks = old.record["panels"]["marks"]
    await _check_markbook(
        old.record["markbook"], await old.use(marks["user"], "marks-csv", marks), learners=2
    )


@only_0_2
async def test_what_older_marks_cannot_tell_is_blank(world, old):
    ann, bob, cat, _dan = old.record["people"]
    marks = await marks_of(world, ann)
    assert (marks[bob].secure, marks[bob].homework.correct, marks[bob].homework.first_tries) == (4, 4, 5)
    assert marks[bob].change is marks[bob].pace is marks[cat].secure is marks[cat].homework.share is None


@since_0_3
async def test_a_match_in_a_guest_chat_is_played_to_its_end(world, old):
    ann, chat = old.record["people"][0], old.named("guest chat")
    await old.use(ann, f"play:*:{FIRST_PLAYER_WINS[2]}", chat)
    world.ticks = True
    match = await play_line(world, await old.match("guest chat"), FIRST_PLAYER_WINS[3:], old.people.values())
    assert match.visit and (match.log, match.result.winner) == (FIRST_PLAYER_WINS, 0)
    assert any(":rematch:" in route for _label, route, _menu in world.board_of(match).controls)


@since_0_3
async def test_a_team_votes_by_role_and_its_earlier_vote_counts(world, old):
    ann, bob, cat, dan = old.record["people"]
    room = old.channels[old.named("by role")["channel"]]
    for user in (ann, dan, cat):
        await old.people[user].slash("lineoffour move", room, factors="4x7")
    assert (await old.match("by role")).ballot.votes == {bob: "4x7", cat: "4x7"}

    await _jump_to(world, (await old.match("by role")).ballot.closes)
    await old.people[dan].tap("4x5", world.board_of(await old.match("by role")))
    match = await old.match("by role")
    assert (match.log, match.ballot.votes) == (("4x7",), {dan: "4x5"})


@since_0_3
async def test_a_league_finishes_its_season_and_starts_the_next(world, old):
    world.ticks = True
    (league,) = [each for each in await _events(world) if each.seasons]
    (table,) = [each for each in await _events(world) if each.division]
    assert [bool(game.settled) for game in table.games].count(True) == 1
    winners = Counter(game.winner for game in table.games if game.settled)
    for match_id, game in table.in_play.items():
        match = (await world.look(match_id)).match
        await play_line(world, match, FIRST_PLAYER_WINS[2:], old.people.values())
        winners[game.players[0]] += 1
    await _jump_to(world, league.seasons.next_start)

    first, second = sorted((each for each in await _events(world) if each.division), key=lambda it: it.id)
    assert first.status is Status.FINISHED
    assert Counter({each.user: each.points for each in standings(first)}) == winners
    assert (second.division.season, len(second.in_play), {*second.entrants}) == (2, 3, {*first.entrants})


@since_0_3
async def test_standing_orders_are_carried_out(world, old):
    ann, bob, _cat, _dan = old.record["people"]
    await old.use(ann, "play:*:roll:low:low", old.named("standing orders"))
    while (match := await old.match("standing orders")).waits_on == ann:
        await play_on(world, match, type_move, moves=1, people=old.people.values())
    assert match.waits_on == bob and match.log[-1].startswith("roll:high:low:")


@since_0_3
async def test_a_closed_class_reopens_with_its_marks(world, old):
    ann, _bob, cat, _dan = old.record["people"]
    assert sum(bool(row["closed"]) for row in await world.rows(tables.classes)) == 1
    await old.use(cat, "class-reopen", old.record["panels"]["closed class"])
    assert not any(row["closed"] for row in await world.rows(tables.classes))
    await _check_markbook(
        old.record["closed_markbook"], await old.people[cat].slash("class marks"), learners=1
    )
    homework = (await marks_of(world, cat))[ann].homework
    assert (homework.correct, homework.first_tries) == (3, 5)


@since_0_3
async def test_a_request_is_paired_but_not_with_whom_its_owner_blocked(world, old):
    _ann, bob, cat, dan = old.record["people"]
    here = {"ladder": "lineofsix", "guild": world.guild.id, "channel": world.channel.id}
    assert await seek(world.app, dan, **here) == []
    await world.app.pairing.stop(dan, world.guild.id, Pool("lineofsix", "3d"))
    await ask(old.people[bob], ladder="lineofsix")
    (match,) = (each for each in await world.matches() if each.paired)
    assert set(match.people) == {bob, cat}

    await old.use(cat, "seek-stop", old.record["panels"]["seeking"])
    assert [row["user_id"] for row in await world.rows(tables.game_requests)] == [bob]


@since_0_3
async def test_auto_plays_at_the_level_that_it_had_reached(world, old):
    ann, level = old.people[old.record["people"][0]], old.record["level"]
    await ann.slash("lineoffour computer", level="auto", first="me")
    assert (await old.match("auto")).strength == (await world.match()).strength == level != Fit().strength
