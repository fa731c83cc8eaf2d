"""What each release wrote still opens, and its buttons still work. Never change a fixture to pass this."""

import json
import shutil
from pathlib import Path
from unittest.mock import patch

import discord
import pytest
from simcord.builders import ChannelHandle

from bot.clock import HOUR
from bot.matches import ratings
from bot.matches.export import export
from bot.matches.model import Status
from bot.store import tables
from cogs.ui.actions import Route
from tests.support.classes import marks_of, sheet
from tests.support.games import reload
from tests.support.shortcuts import totals
from tests.support.talk import Shown

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/showing.json"))
since_0_2 = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda path: path.name)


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


async def _take_one_step(old, match, controls):
    """Taps the first of these controls, as whoever the match waits for."""
    if match.status is Status.WAITING:
        invited = [seat.user for seat in match.seats if not seat.accepted]
        return await old.tap(
            *((invited[0], "Accept") if invited else (match.host, "Start")), match.channel, controls
        )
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
        if match.result:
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
    assert all('"status":"finished"' in row["body"] for row in await world.rows(tables.tournaments))


async def test_finished_boards_and_private_panels_still_answer(world, old):
    ann, hall = old.record["people"][0], old.record["tournament_channel"]
    won = next(each for each in old.record["matches"] if each["name"] == "won")
    for label, proof in (("Replay", "replay"), ("Review", "Review: "), ("Rematch", "Wins so far")):
        assert proof in (await old.tap(ann, label, won["channel"], won["controls"])).text
    assert "Semi-finals" in (await old.tap(ann, "Start", hall, old.record["tournaments"]["signing up"])).text

    for name, panel in old.record["panels"].items():
        reply = await old.tap(panel["user"], next(iter(panel["controls"])), hall, panel["controls"])
        assert reply.result.modal or reply.message.raw.components or reply.message.raw.attachments, (
            name,
            reply.text,
        )
    assert "Europe/London" in (await old.people[ann].slash("settings")).text


@since_0_2
async def test_plans_markbooks_and_languages_are_kept(world, old):
    ann, bob, _cat, dan = old.record["people"]
    planned = next(each for each in old.record["matches"] if each["name"] == "planned")
    await old.tap(bob, "4x5", planned["channel"], planned["controls"])
    world.ticks = True
    await world.tick()
    assert (await world.look(planned["id"])).match.log == ("4x7", "4x5", "5x6")

    marks = old.record["panels"]["marks"]["controls"]
    sent = await old.tap(ann, "Spreadsheet", old.record["tournament_channel"], marks)
    then, now = sheet(old.record["markbook"].encode()), sheet(await sent.message.file())
    assert len(then) == 2
    # The people have other names here, and a later release may add columns.
    for old_row, new_row in zip(then, now, strict=True):
        assert dict(list(old_row.items())[1:]).items() <= new_row.items()

    settings = await world.app.people.settings(dan)
    assert (settings.language, settings.digest) == ("de", 8 * 60)


@since_0_2
async def test_what_older_marks_cannot_tell_is_blank(world, old):
    ann, bob, cat, _dan = old.record["people"]
    marks = await marks_of(world, ann)
    assert (marks[bob].secure, marks[bob].homework.correct, marks[bob].homework.first_tries) == (4, 4, 5)
    assert marks[bob].change is marks[bob].pace is marks[cat].secure is marks[cat].homework.share is None
