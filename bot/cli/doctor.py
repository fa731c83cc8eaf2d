"""`factorline doctor`: finds what would keep the bot from running, and changes nothing.

It neither creates nor upgrades the database. It checks that it can be reached and written, that a SQLite file
is not damaged, and that the schema is not from a newer release. With `--channel` it runs `trial` instead.
"""

import argparse
import asyncio
import errno
import os
import socket
from pathlib import Path

import discord

from bot.cli import TOKEN_STEPS, trial
from bot.cli.connection import DISCORD_ERRORS, explain, quieten_discord, start_delay
from bot.client import PERMISSIONS, installs, invite_link
from bot.errors import DatabaseProblem
from bot.settings import Settings, SettingsError, load_settings
from bot.store.checkup import check_database
from rules.computer import lineoffour
from rules.computer.kernel import numba_installed

DISCORD_SECONDS = 20


class Report:
    def __init__(self) -> None:
        self.faults = 0

    def ok(self, subject: str, text: str) -> None:
        print(f"ok     {subject}: {text}", flush=True)

    def note(self, subject: str, text: str) -> None:
        print(f"note   {subject}: {text}", flush=True)

    def fault(self, subject: str, text: object) -> None:
        self.faults += 1
        print(f"FAULT  {subject}: {text}", flush=True)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Run it in the bot's folder, as the bot's user. It is safe while the bot runs."
    trial.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    report = Report()
    try:
        settings = load_settings()
    except SettingsError as error:
        report.fault("Settings", error)
    else:
        if arguments.channel is None:
            _check_env_file(report, Path(".env").absolute())
            _check_monitor(report, settings)
            _check_computer(report)
            asyncio.run(_check_database(report, settings))
            asyncio.run(_check_token(report, settings))
        else:
            trial.run(report, settings, arguments.channel, arguments.wait)
    print("Mend each FAULT, then run this again." if report.faults else "All is well.")
    return 1 if report.faults else 0


def _check_env_file(report: Report, path: Path) -> None:
    if not path.is_file():
        report.ok("Settings", f"read from the environment. There is no {path}.")
        return
    report.ok("Settings", f"read from the environment and {path}.")
    if os.name == "posix" and path.stat().st_mode & 0o004:
        report.note("Settings", "every user of this machine can read .env. Run: chmod 600 .env")


def _check_monitor(report: Report, settings: Settings) -> None:
    if settings.monitor_port is None:
        return
    host, port = settings.monitor_host, settings.monitor_port
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            report.note("Monitor", f"port {port} is in use. Unless the bot is running, change MONITOR_PORT.")
        else:
            report.fault("Monitor", f"can't listen: {error.strerror}. Change MONITOR_HOST or MONITOR_PORT.")
    else:
        report.ok("Monitor", f"port {port} is free on {host}.")


def _check_computer(report: Report) -> None:
    if numba_installed() and lineoffour.is_compiled():
        report.ok("Computer", "Numba is there, so every level plays at full strength.")
        return
    levels = " and ".join(filter(lineoffour.needs_kernel, lineoffour.LEVELS))
    if numba_installed():
        cause = f"Numba is installed but won't load, so the levels {levels} play weakly"
        cure = "To see why, run: python -c 'import numba'"
    else:
        cause = f"Numba is not installed, so the levels {levels} are not offered"
        cure = "Where Numba can be had, run: pip install '.[fast]'"
    report.note(
        "Computer",
        f"{cause} in Line of Four and Line of Six. Hints, reviews, puzzles and 'solve' run slowly in "
        f"plain Python, and see less far. {cure}",
    )


async def _check_database(report: Report, settings: Settings) -> None:
    try:
        report.ok("Database", await check_database(settings.database_url))
    except DatabaseProblem as error:
        report.fault("Database", error)


async def _check_token(report: Report, settings: Settings) -> None:
    """Never opens the gateway, so it uses none of the day's starts and disturbs no running bot."""
    if settings.token is None:
        report.fault("Token", f"DISCORD_TOKEN is not set. {TOKEN_STEPS}")
        return
    quieten_discord()
    try:
        async with (
            asyncio.timeout(DISCORD_SECONDS),
            discord.Client(intents=discord.Intents(guilds=True)) as client,
        ):
            await client.login(settings.token)
            report.ok("Token", f"Discord accepts it, for the bot {client.user}.")
            assert client.application is not None
            _check_application(report, client.application)
            if delay := await start_delay(client, settings):
                report.note("Token", delay.reason)
    except DISCORD_ERRORS as error:
        report.fault("Token", explain(error).text)


def _check_application(report: Report, application: discord.AppInfo) -> None:
    if application.interactions_endpoint_url:
        report.fault(
            "Application",
            "Discord sends its commands to a web address instead of the bot. In the Developer Portal, "
            "clear Interactions Endpoint URL on the General Information page.",
        )
    if application.bot_require_code_grant:
        report.fault(
            "Application",
            "the invite link won't work. In the Developer Portal, "
            "turn off Requires OAuth2 Code Grant on the Bot page.",
        )
    else:
        report.ok("Invite link", invite_link(application.id))
    _check_install_settings(report, application)
    _check_user_install(report, application)


def _check_user_install(report: Report, application: discord.AppInfo) -> None:
    if installs.takes_user_installs(application):
        link = installs.account_link(application.id)
        report.ok("User install", f"people can add the app to their account, and play in any chat: {link}")
    else:
        report.note(
            "User install",
            "it is off, so nobody can play in a group DM or in a server without the bot. To turn it on, "
            "tick User Install on the Developer Portal's Installation page, and restart the bot.",
        )


def _check_install_settings(report: Report, application: discord.AppInfo) -> None:
    """The Add App button on the bot's profile goes by these, and not by the invite link."""
    page, for_servers = "On the Developer Portal's Installation page", application.guild_integration_config
    if for_servers is None and application.user_integration_config:
        report.fault("Install settings", f"servers can't add the bot. {page}, tick Guild Install.")
        return
    defaults = (for_servers and for_servers.oauth2_install_params) or application.install_params
    if defaults is None or application.custom_install_url:
        return
    lacking = discord.Permissions(PERMISSIONS.value & ~defaults.permissions.value)
    names = ", ".join(_portal_name(name) for name, lacked in lacking if lacked)
    where = f"{page}, under Default Install Settings and Guild Install"
    if "bot" not in defaults.scopes:
        report.fault(
            "Install settings",
            "the Add App button adds the commands without the bot, so such a server gets no notices. "
            f"{where}, add the scope 'bot'" + (f" and the permissions {names}." if names else "."),
        )
    elif names and not defaults.permissions.administrator:
        report.note("Install settings", f"the Add App button asks for too little. {where}, add {names}.")
    else:
        report.ok("Install settings", "the Add App button adds the bot with the permissions that it needs.")


def _portal_name(permission: str) -> str:
    return "View Channels" if permission == "read_messages" else permission.replace("_", " ").title()
