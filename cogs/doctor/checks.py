"""The requests that the bot makes with its own token, in the order in which they are tried."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

import discord

from bot.client.trial import GONE, Call, Failed, Problem, Trial
from cogs.delivery.courier import DiscordCourier
from cogs.doctor.bench import Bench, card, picture
from cogs.doctor.emoji import every_emoji
from cogs.doctor.tour import Tour
from cogs.ui.outgoing import Code
from cogs.ui.screen import MENU_OPTIONS, Menu, rows
from cogs.ui.sending import Sender

_WITH_THREADS = (discord.ChannelType.text.value, discord.ChannelType.news.value)
_THREAD: dict[str, Any] = {"name": "Factorline test", "auto_archive_duration": 10080}


async def examine(trial: Trial, channel: int, seconds: float) -> None:
    found: dict[str, Any] = {}

    async def look_up() -> None:
        found.update(await Sender(trial).look_up_channel(channel))
        trial.unsaid.add(found.get("name"))
        if not found.get("guild_id"):
            raise Failed("It is not in a server. Choose a server's text channel.")

    if not await trial.verify("Look-up", {"the channel": look_up}):
        return
    bench = Bench(trial, int(found["guild_id"]), channel)
    await _look_ups(bench)
    if not await _messages(bench):
        trial.report.note("Message", "every other check needs one, so none was tried.")
        return
    await _bulk_delete(bench)
    await _pictures(bench)
    if found["type"] in _WITH_THREADS:
        if await _thread(bench):
            await _bare_thread(bench)
    else:
        trial.report.note("Thread", "not tried, as this channel can have none. Choose a text channel.")
    await _dm(bench)
    await _emoji(bench)
    await Tour(bench, seconds).run()


def _own_id(trial: Trial) -> int:
    assert trial.user is not None
    return trial.user.id


async def _look_ups(bench: Bench) -> None:
    trial, request = bench.trial, bench.sender.request

    async def server() -> None:
        guild = await request("server", partial(trial.fetch_guild, bench.guild, with_counts=False))
        trial.unsaid.add(guild.name)

    member = partial(request, "member", partial(trial.http.get_member, bench.guild, _own_id(trial)))
    calls: dict[str, Call] = {
        "the server": server,
        "its channels": partial(request, "channels", partial(trial.http.get_all_guild_channels, bench.guild)),
        "a member": member,
        "a user": partial(DiscordCourier(trial).name_of, _own_id(trial)),
    }
    for what, call in calls.items():
        await trial.verify("Look-up", {what: call})


async def _messages(bench: Bench) -> bool:
    """Whether the bot can post at all."""
    verify, screen = bench.trial.verify, card(bench.idle_buttons(["✅"]))
    plain = partial(bench.post, "plain", screen, plain=True)

    async def again() -> None:
        first = bench.posted["plain"]
        if await plain() != first:
            raise Failed("Discord posted it twice, so a lost answer would leave two boards.")

    if await verify("Message", {"plain text with a button": plain}):
        await verify("Message", {"a repeat with the same nonce is dropped": again})
        await verify("Message", {"plain text edited into components": partial(bench.edit, "plain", screen)})
    await verify("Message", {"components": partial(bench.post, "components", screen)})
    return bool(bench.posted)


async def _bulk_delete(bench: Bench) -> None:
    """The bot uses it only where it has been given Manage Messages."""
    trial, what = bench.trial, "two deleted at once"

    async def delete_two() -> None:
        pile = [await bench.post(name, card(), plain=True) for name in ("first", "second")]
        await bench.sender.request("bulk delete", partial(trial.http.delete_messages, bench.channel, [*pile]))
        for message in pile:
            del trial.litter[message]

    if (problem := await trial.attempt(delete_two)) is None:
        trial.report.ok("Message", f"{what}.")
    elif problem.code == Code.MISSING_PERMISSIONS:
        trial.report.note("Message", f"{what} takes Manage Messages, which the bot can do without.")
    else:
        trial.report.fault("Message", f"{what}. {problem.text}")
    for name in ("first", "second"):
        bench.posted.pop(name, None)


async def _pictures(bench: Bench) -> None:
    edit = partial(bench.edit, "picture")
    calls: dict[str, Call] = {
        "posted": partial(bench.post, "picture", card(picture(0))),
        "replaced": partial(edit, card(picture(1))),
        "removed": partial(edit, card()),
        "added by an edit": partial(edit, card(picture(2))),
    }
    await bench.trial.verify("Picture", calls)


async def _thread(bench: Bench) -> bool:
    trial, request, http = bench.trial, bench.sender.request, bench.trial.http
    # A thread shares the id of the message that it hangs off.
    thread = max(bench.posted.values())

    async def start() -> None:
        trial.litter["thread"] = partial(_remove_thread, bench, thread)
        await request("thread", partial(http.start_thread_with_message, bench.channel, thread, **_THREAD))

    calls: dict[str, Call] = {
        "opened": start,
        "posted in": partial(bench.post, "in thread", card(), thread),
        "looked up": partial(bench.sender.look_up_channel, thread),
        "a member looked up": partial(
            request, "thread member", partial(http.get_thread_member, thread, _own_id(trial))
        ),
    }
    return await trial.verify("Thread", calls, tolerating=[Code.HAS_THREAD])


async def _bare_thread(bench: Bench) -> None:
    """As a tournament's games have."""
    trial, opened = bench.trial, []
    options: dict[str, Any] = _THREAD | {"type": discord.ChannelType.public_thread.value}

    async def start() -> None:
        call = partial(trial.http.start_thread_without_message, bench.channel, **options)
        opened.append(thread := int((await bench.sender.request("thread", call))["id"]))
        trial.litter["bare thread"] = partial(_remove_thread, bench, thread)

    calls: dict[str, Call] = {
        "opened without a message": start,
        "Discord's note of it deleted": lambda: bench.sender.delete(bench.channel, opened[0]),
    }
    await trial.verify("Thread", calls)


async def _remove_thread(bench: Bench, thread: int) -> None:
    """Deleting one takes Manage Threads, which the bot doesn't ask for. It may always close its own."""
    trial, link = bench.trial, bench.link(channel=thread)
    delete = partial(trial.http.delete_channel, thread)
    close = partial(trial.http.edit_channel, thread, archived=True)
    problem = await trial.attempt(partial(bench.sender.request, "deleting a thread", delete), GONE)
    if problem and problem.code == Code.MISSING_PERMISSIONS:
        problem = await trial.attempt(partial(bench.sender.request, "closing a thread", close), GONE)
        if problem is None:
            closed = f"the empty thread is closed. The bot may not delete it, but you can: {link}"
            trial.report.note("Clearing up", closed)
    if problem:
        trial.report.fault("Clearing up", f"the thread {link} is left. {problem.text}")


async def _dm(bench: Bench) -> None:
    trial, application = bench.trial, bench.trial.application
    assert application is not None
    owner = (application.team and application.team.owner_id) or application.owner.id
    opened: list[int] = []

    async def open_one() -> None:
        opened.append(await DiscordCourier(trial).open_dm(owner))

    async def send() -> None:
        await bench.post("DM", card(), opened[0], plain=True, in_dm=True)

    await trial.verify("DM", {"opened with the application's owner": open_one, "sent": send})


async def _emoji(bench: Bench) -> None:
    report, emoji = bench.trial.report, await asyncio.to_thread(every_emoji)
    name = "components" if "components" in bench.posted else "plain"
    passed = 0
    for start in range(0, len(emoji), MENU_OPTIONS):
        batch = emoji[start : start + MENU_OPTIONS]
        passed += len(batch)
        for culprits, problem in await _refused_among(bench, name, batch):
            passed -= len(culprits)
            # As code points, which any terminal can print.
            first = " ".join(f"U+{ord(sign):04X}" for sign in culprits[0])
            others = f" and {len(culprits) - 1} more" if culprits[1:] else ""
            report.fault("Emoji", f"{first}{others}. {problem.text}")
    if passed:
        report.ok("Emoji", f"{passed} of {len(emoji)}, each on a button and in a menu.")


async def _refused_among(
    bench: Bench, name: str, emoji: Sequence[str]
) -> list[tuple[Sequence[str], Problem]]:
    """Halves a refused batch until it knows which are at fault."""
    bench.trial.unless_stopped()
    buttons = bench.idle_buttons(emoji)
    problem = await bench.trial.attempt(
        partial(bench.edit, name, card(*rows(buttons, 5), Menu("Test", buttons)))
    )
    if problem is None:
        return []
    if len(emoji) == 1 or "emoji" not in problem.text.lower():
        return [(emoji, problem)]
    half = len(emoji) // 2
    return await _refused_among(bench, name, emoji[:half]) + await _refused_among(bench, name, emoji[half:])


async def setup(trial: Trial) -> None:
    trial.examine = examine
