"""`factorline doctor --channel`: tries each kind of request on Discord itself. `cogs.doctor` has them."""

import argparse
import asyncio
import logging
import re
import tempfile
from dataclasses import replace

from bot.app import App
from bot.cli import TOKEN_STEPS
from bot.cli.connection import DISCORD_ERRORS, explain, quieten_discord, start_delay, stop_signal
from bot.client.trial import Findings, Stopped, Trial
from bot.settings import Settings

_LOGIN_SECONDS = 20
_USUAL_WAIT, _LONGEST_WAIT = 600, 840
"""Only a tap's token can delete its private answers, and that lasts 15 minutes."""
_CHANNEL = re.compile(
    r"<?(?:#|(?:https?://)?(?:\w+\.)?discord(?:app)?\.com/channels/(?:\d+|@me)/)?(\d{15,20})(?:/\d*)?>?",
    re.ASCII | re.IGNORECASE,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--channel",
        type=channel_id,
        metavar="ID",
        help="instead, send each kind of request to this test channel (its id, link or mention), "
        "and a DM to the application's owner, and delete them afterwards",
    )
    parser.add_argument(
        "--wait",
        type=_seconds,
        default=_USUAL_WAIT,
        metavar="SECONDS",
        help=f"with --channel, the time for all of your taps (default: {_USUAL_WAIT})",
    )


def channel_id(typed: str) -> int:
    if found := _CHANNEL.fullmatch(typed.strip(" \t\r\n'\"")):
        return int(found[1])
    raise argparse.ArgumentTypeError(
        "give a channel's id or link. In Discord, right-click the channel or hold it, and choose Copy Link."
    )


def _seconds(typed: str) -> int:
    if typed.isdecimal() and 1 <= int(typed) <= _LONGEST_WAIT:
        return int(typed)
    raise argparse.ArgumentTypeError(f"give a number of seconds from 1 to {_LONGEST_WAIT}.")


def run(report: Findings, settings: Settings, channel: int, seconds: int) -> None:
    """After Ctrl+C or SIGTERM it clears up, and then raises `KeyboardInterrupt`."""
    if settings.token is None:
        report.fault("Token", f"DISCORD_TOKEN is not set. {TOKEN_STEPS}")
        return
    quieten_discord()
    # The report says all that went wrong, and unlike a log it is cleared of tokens and names.
    logging.disable()
    # The sending code reads people's settings and names, so it needs a database. This one stays empty.
    with tempfile.TemporaryDirectory(prefix="factorline-doctor-") as folder:
        apart = replace(settings, database_url=f"sqlite:///{folder}/empty.db")
        try:
            asyncio.run(_try(report, apart, settings.token, channel, seconds))
        except Stopped:
            print("Stopped before the end.")
            raise KeyboardInterrupt from None


async def _try(report: Findings, settings: Settings, token: str, channel: int, seconds: int) -> None:
    stop, app = stop_signal(), await App.open(settings)
    try:
        async with Trial(app, report, stop) as trial:
            if await _log_in(trial, token):
                try:
                    await trial.examine(trial, channel, seconds)
                finally:
                    await trial.clear_up()
    finally:
        await app.close()


async def _log_in(trial: Trial, token: str) -> bool:
    """Whether to go on."""
    report = trial.report
    try:
        async with asyncio.timeout(_LOGIN_SECONDS):
            await trial.login(token)
            delay = await start_delay(trial, trial.app.settings)
    except DISCORD_ERRORS as error:
        report.fault("Token", explain(error).text)
        return False
    assert trial.user is not None and trial.application is not None
    trial.keep_quiet_about(trial.user)
    trial.keep_quiet_about(trial.application.owner)
    if delay:
        report.fault("Token", "this test takes one of the day's starts, and few are left. Try tomorrow.")
    elif trial.application.interactions_endpoint_url:
        report.fault("Application", "taps would not reach the bot. Run 'factorline doctor' to see why.")
    else:
        report.ok("Token", "Discord accepts it.")
        report.note(
            "Bot", "it may be running: it ignores this test's taps, and this test ignores its players."
        )
        return True
    return False
