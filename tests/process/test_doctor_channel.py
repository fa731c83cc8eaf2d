"""`factorline doctor --channel`, as a process, with a host who follows its instructions."""

import argparse
import asyncio
import json
import math
import os
import signal
from contextlib import suppress
from functools import partial

import pytest
import regex

from bot.cli.trial import channel_id
from bot.client import extensions
from bot.pictures.clans import CLANS
from bot.pictures.text.layout import TAKEABLE
from cogs.doctor.emoji import emoji_in, every_emoji
from cogs.ui.screen import pager
from tests.support.loopback import clock, payloads
from tests.support.loopback.process import BotProcess
from tests.support.loopback.refusals import Refusal
from tests.support.loopback.server import Fault, Kind, Loopback
from tests.support.loopback.world import User

HOST = User(payloads.OWNER_ID)
MODAL_SUBMIT = 5


class Discord(Loopback):
    """With the routes that only the doctor uses, forms, and refusals in any words."""

    def __init__(self):
        super().__init__(guilds=2, channels=1, shards=2, delay=0, deadline=20)
        self.channel_to_test = self.channels[1]
        self.may_delete_threads = True
        self.thread_notes = set()
        self.objection = lambda request: None
        routes, route = self._api.routes(), self._transport.route
        own = {
            "GET /guilds/{guild}/channels": self._get_channels,
            "POST /channels/{channel}/threads": self._start_bare_thread,
            "DELETE /channels/{channel}/messages/{message}": self._delete_message_or_note,
            "GET /channels/{channel}/thread-members/{user}": self._get_thread_member,
            "DELETE /channels/{channel}": self._delete_thread,
            "PATCH /channels/{channel}": self._edit_thread,
        }
        self._api.routes = lambda: routes | own
        self._transport.route = lambda line, handler: route(line, partial(self._unless_objected_to, handler))

    async def _unless_objected_to(self, handler, request):
        if refusal := self.objection(request):
            raise refusal
        return await handler(request)

    def lift_limits(self):
        headers = self._transport._limits.admit("GET /gateway/bot", {})
        self._transport._limits.admit = lambda route, ids: dict(headers)

    @property
    def threads(self):
        found = (each.payload.get("thread_metadata") for each in self._world.channels.values())
        return list(filter(None, found))

    async def _get_channels(self, request):
        return self._world.guild(request.ids["guild"])["channels"]

    async def _start_bare_thread(self, request):
        thread = await self._api._start_thread(request)
        self.thread_notes.add(int(thread["id"]))
        return thread

    async def _delete_message_or_note(self, request):
        if request.ids["message"] not in self.thread_notes:
            return await self._api._delete_message(request)
        return self.thread_notes.remove(request.ids["message"])

    async def _get_thread_member(self, request):
        return self._world.channel(request.ids["channel"]).payload["member"]

    async def _delete_thread(self, request):
        thread = self._world.channel(request.ids["channel"])
        if not self.may_delete_threads:
            raise Refusal.coded(50013)
        return self._world.channels.pop(thread.id).payload

    async def _edit_thread(self, request):
        thread = self._world.channel(request.ids["channel"])
        thread.payload["thread_metadata"] |= request.body
        return thread.payload

    async def start_doctor(self, folder, *arguments, channel=None, **settings):
        (folder / "tmp").mkdir()
        settings |= {
            "DISCORD_TOKEN": payloads.TOKEN,
            "TMPDIR": folder / "tmp",
            "WARM_UP": "no",
            clock.VARIABLE: self.clock.path,
        }
        words = [self.port, "doctor", "--channel", channel or f"<#{self.channel_to_test.id}>", *arguments]
        environment = {name: str(value) for name, value in settings.items()}
        doctor = await BotProcess.spawn("tests.support.loopback.launch", map(str, words), folder, environment)
        self._bots.append(doctor)
        return doctor

    async def showing(self, text):
        """The message with these words or this button's label, once there is one."""

        def find():
            assert self._bots[-1].exit_code is None, self._bots[-1].output
            return next(
                (each for each in self.messages.values() if text in json.dumps(each.components)), None
            )

        return await self.until(find)

    async def press(self, text, label=None):
        return await self.tap(HOST, await self.showing(text), label or text)

    async def take_first_steps(self):
        return [
            await self.press("Start"),
            await self.press("Step 2", "Next"),
            await self.press("Step 3", "Next"),
        ]

    async def take_last_steps(self):
        answers = [await self.press("Step 4", "Next"), await self.press("Step 5", "Form")]
        # The host dismisses the form, and opens it again.
        form = await self.press("Step 5", "Form")
        field = {"type": 18, "component": {"type": 4, "custom_id": "text", "value": "56"}}
        data = {"custom_id": form.data["custom_id"], "components": [field]}
        guide = await self.showing("Step 5")
        answers.append(await self._interactions.send(MODAL_SUBMIT, HOST, guide.channel, data, guide))
        menu = (guide := await self.showing("Step 6")).controls[0]
        answers.append(await self.tap(HOST, guide, menu["custom_id"], menu["options"][0]["value"]))
        guide = await self.showing("Step 7")
        return [*answers, await self.pick(HOST, guide, guide.controls[0]["custom_id"], self.user(2))]

    async def take_every_step(self):
        first = await self.take_first_steps()
        return [
            *first,
            await self.press("Tap me"),
            await self.press("Once more"),
            *await self.take_last_steps(),
        ]


@pytest.fixture
async def limited():
    async with Discord() as discord:
        yield discord


@pytest.fixture
def discord(limited):
    limited.lift_limits()
    return limited


def faults(doctor):
    assert "Traceback" not in doctor.output, doctor.output
    return [line.removeprefix("FAULT  ") for line in doctor.output.splitlines() if line.startswith("FAULT")]


async def test_a_clean_run_makes_every_kind_of_request_and_leaves_nothing(limited, tmp_path):
    discord, emoji = limited, set()
    discord.watch(
        discord.channel_to_test,
        lambda message: emoji.update(each["emoji"]["name"] for each in message.controls if "emoji" in each),
    )
    doctor = await discord.start_doctor(tmp_path)
    answers = await discord.take_every_step()
    assert await doctor.wait() == 0 and not faults(doctor), doctor.output
    assert {answer.kind for answer in answers} == set(Kind) - {Kind.AUTOCOMPLETE}
    assert emoji == set(every_emoji())
    for pattern in (
        "POST /channels/*",
        "PATCH /channels/*",
        "POST /webhooks/*",
        "PATCH /webhooks/*",
        "*/callback",
    ):
        assert any(request.uploads for request in discord.requests(pattern)), pattern
    assert discord.requests(f"POST /channels/{discord.dm(HOST).id}/messages")
    assert len(discord.requests("POST */threads")) == 2 and not discord.requests("*/commands")
    assert discord.requests("GET /guilds/*/channels") and "takes Manage Messages" in doctor.output
    assert not discord.messages and not discord.threads and not discord.thread_notes
    assert list(discord.gateway.sessions) == [1]
    assert {path.name for path in tmp_path.rglob("*") if path.suffix != ".log"} == {"tmp"}
    assert not regex.search(r"loopback\.token|player\d|Global\d|Nick\d|A server", doctor.output)


async def test_refused_pictures_are_faults_even_where_the_bot_would_get_round_them(discord, tmp_path):
    discord.refuse_uploads(discord.channel_to_test)
    doctor = await discord.start_doctor(tmp_path)
    for step, label in (("Start", "Start"), ("Step 2", "Next"), ("Step 3", "Next")):
        await tap_unheeded(discord, await discord.showing(step), label)
    await discord.showing("Step 4")
    assert await doctor.stop() == 130
    words = "Discord said: 403 Forbidden (error code: 400001): Access to file uploads has been limited"
    for check in ("Picture: posted", "Answer: the tapped message updated", "Answer: a private follow-up"):
        assert any(line.startswith(check) and words in line for line in faults(doctor)), doctor.output
    assert "not tried: replaced; removed; added by an edit" in doctor.output
    assert not discord.messages


async def tap_unheeded(discord, message, label):
    """Without waiting for an answer that may be refused."""
    before = len(discord.requests("*/callback"))
    tapping = asyncio.create_task(discord.tap(HOST, message, label))
    await discord.until(lambda: any(each.status for each in discord.requests("*/callback")[before:]))
    tapping.cancel()
    with suppress(asyncio.CancelledError):
        await tapping


async def test_refusals_are_quoted_without_tokens_or_names_and_the_rest_goes_on(discord, tmp_path):
    def objection(request):
        if request.matches("PATCH /channels/*") and json.dumps("🤝") in json.dumps(request.body):
            errors = {
                "components": {"0": {"emoji": {"_errors": [{"code": "X", "message": "Invalid emoji"}]}}}
            }
            return Refusal(400, 50035, "Invalid Form Body", errors=errors)
        if request.matches("PATCH /webhooks/*/@original") and not discord.requests("POST /webhooks/*"):
            names = f"{payloads.member(HOST)['nick']} of A server in games"
            return Refusal(401, 50027, f"Neither {request.ids['token']} nor {payloads.TOKEN} for {names}")
        return None

    discord.objection, discord.may_delete_threads = objection, False
    discord.refuse(f"POST /channels/{discord.dm(HOST).id}/messages", 50007)
    doctor = await discord.start_doctor(tmp_path)
    await discord.take_every_step()
    assert await doctor.wait() == 1
    dm, emoji, token = faults(doctor)
    assert "(error code: 50007): Cannot send messages to this user" in dm and "allow DMs" in dm
    assert emoji.startswith("Emoji: U+1F91D. ") and "In components.0.emoji: Invalid emoji" in emoji
    assert token.endswith("Neither [hidden] nor [hidden] for [hidden] of [hidden] in [hidden].")
    assert [thread["archived"] for thread in discord.threads] == [True, True]
    assert "The bot may not delete it, but you can: https://" in doctor.output
    assert not discord.messages


async def test_a_host_who_never_taps_is_told_and_lost_answers_leave_nothing(discord, tmp_path):
    discord.fail("POST /channels/*/messages", Fault.DROP_AFTER)
    discord.fail("POST */threads", Fault.DROP_AFTER)
    discord.fail("PATCH /channels/*", Fault.UNAVAILABLE)
    discord.fail("DELETE /channels/*", Fault.RATE_LIMITED)
    discord.let_manage_messages()
    doctor = await discord.start_doctor(tmp_path, "--wait", 1)
    assert await doctor.wait() == 1 and "two deleted at once." in doctor.output
    assert [line[:34] for line in faults(doctor)] == ["Taps: the next tap did not come wi"]
    assert not discord.messages and not discord.threads


async def test_what_cannot_be_deleted_is_listed_and_a_long_limit_is_not_waited_for(discord, tmp_path):
    discord.fail("POST */threads", Fault.RATE_LIMITED, seconds=280)
    discord.refuse("DELETE /channels/*/messages/*", 50001)
    doctor = await discord.start_doctor(tmp_path, "--wait", 1)
    assert await doctor.wait() == 1
    (left,), (thread, _taps, clearing) = discord.messages, faults(doctor)
    assert thread.startswith("Thread: opened.") and "You are being rate limited" in thread
    assert f"/{discord.channel_to_test.id}/{left} is left" in clearing and "Missing Access" in clearing


async def test_ctrl_c_waits_for_the_post_in_flight_and_deletes_it(discord, tmp_path):
    held = discord.hold("POST /channels/*/messages")
    doctor = await discord.start_doctor(tmp_path)
    await discord.until(lambda: held.struck)
    os.kill(doctor.pid, signal.SIGINT)
    held.end()
    assert await doctor.wait() == 130
    assert not faults(doctor) and "Stopped before the end" in doctor.output
    assert discord.requests("DELETE *") and not discord.messages
    assert not list((tmp_path / "tmp").iterdir())


async def test_ctrl_c_among_the_taps_deletes_private_messages_too(discord, tmp_path):
    doctor = await discord.start_doctor(tmp_path)
    await discord.take_first_steps()
    assert (await discord.showing("Tap me")).ephemeral
    assert await doctor.stop(signal.SIGINT) == 130
    assert not faults(doctor) and not discord.messages and not discord.threads


@pytest.mark.parametrize("code", [10003, 50013])
async def test_a_channel_that_cannot_be_used_ends_it_with_the_cure(discord, tmp_path, code):
    discord.refuse("POST /channels/*", code, times=math.inf)
    server = discord.channel_to_test.guild_id
    doctor = await discord.start_doctor(tmp_path, channel=server if code == 10003 else None)
    assert await doctor.wait() == 1
    assert {10003: "not of a server", 50013: "give the bot the permissions"}[code] in faults(doctor)[-1]
    assert not discord.gateway.sessions


async def test_beside_a_running_bot_each_answers_only_its_own(discord, start_bot, tmp_path):
    bot, shard = await start_bot(), discord.gateway.shard_of(discord.channel_to_test.guild_id)
    running, dispatch = discord.gateway.sessions[shard], discord.gateway.dispatch

    async def to_both(guild, event, data):
        await running.dispatch(event, data)
        if discord.gateway.sessions[shard] is not running:
            await dispatch(guild, event, data)

    discord.gateway.dispatch = to_both
    doctor = await discord.start_doctor(tmp_path)
    await discord.showing("Start")
    panel = await (await discord.command(discord.user(1), discord.channel_to_test, "play")).completed()
    await (await discord.tap(discord.user(1), panel.message, "My games")).completed()
    await discord.take_every_step()
    assert await doctor.wait() == 0, doctor.output
    assert {request.status for request in discord.requests("*/callback")} == {200}
    assert list(discord.messages) == [panel.message.id]
    assert len(discord.requests("PUT */commands")) == 1 and "ERROR" not in bot.output


def test_the_bot_itself_never_loads_the_checks():
    assert not [name for name in extensions() if "doctor" in name]


@pytest.mark.parametrize(
    "typed",
    [
        "{}",
        " {}\n",
        "<#{}>",
        "'<#{}>'",
        "#{}",
        "https://discord.com/channels/300000000000000000/{}",
        "<https://ptb.discord.com/channels/300000000000000000/{}/>",
        "discordapp.com/channels/300000000000000000/{}/400000000000000000",
    ],
)
def test_a_channel_is_taken_as_people_paste_it(typed):
    assert channel_id(typed.format(200000000000000001)) == 200000000000000001


@pytest.mark.parametrize(
    "typed",
    ["", "#general", "12", "<@200000000000000001>", "https://discord.com/channels/300000000000000000"],
)
def test_anything_else_is_refused_with_where_to_find_the_link(typed):
    with pytest.raises(argparse.ArgumentTypeError, match="Copy Link"):
        channel_id(typed)


def test_the_emoji_are_found_however_they_reach_a_control():
    found = every_emoji()
    arrows = [button.emoji for button in pager(1, 2, str, ends=True)]
    assert {*arrows, *(clan.emoji for clan in CLANS.values()), TAKEABLE, "↖️", "🏳️", "📝"} <= set(found)
    assert [each for each in found if not regex.fullmatch(r"(?=\p{Emoji})\X", each)] == []
    source = r'a = "\N{GAME DIE} 7×8 → █ 1️⃣ 🧑‍🏫 👍🏽 🇫🇷"; Button(emoji="→")  # 🐟'
    assert set(emoji_in(source)) == {"🎲", "1️⃣", "🧑‍🏫", "👍🏽", "🇫🇷", "→"}
