"""The `factorline` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from bot.errors import DatabaseProblem
from bot.settings import SettingsError, load_settings

SUBCOMMANDS = {
    "run": ("run", "connect to Discord and serve the games"),
    "demo": ("demo", "play in a browser on this machine, without Discord"),
    "solve": ("solve", "solve Line of Four or Six positions from standard input"),
    "print": ("print_kit", "write a printable PDF kit"),
    "doctor": ("doctor", "check the settings, the database and the token, or try the bot in a channel"),
    "backup": ("backup", "copy the SQLite database to a file, even while the bot runs"),
    "copy-database": ("copy_database", "copy a SQLite database to an empty PostgreSQL one"),
    "rebuild-ratings": ("rebuild_ratings", "work all ratings out again from the match history"),
}

TOKEN_STEPS = """\
To play in Discord you need a bot token:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page choose Reset Token, and copy the token.
  3. In this folder, save a file named .env with the line DISCORD_TOKEN=<your token>.
  4. Start Factorline again, and open the invite link that it logs."""


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="factorline",
        description="Line of Four and Clan Lines for Discord.",
        epilog="With no command it is 'run' if a token is set, and otherwise 'demo'.",
    )
    parser.add_argument("--version", action="version", version=f"factorline {version('factorline')}")
    subparsers = parser.add_subparsers(metavar="command", required=True)
    for name, (module_name, summary) in SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        # Only the chosen one is imported, so that `solve` never loads Discord, nor the bot Numba.
        if name == chosen:
            module = import_module(f"bot.cli.{module_name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    return parser


def _default_command() -> str:
    if load_settings().token:
        return "run"
    print(f"{TOKEN_STEPS}\nUntil then, here is the demo.\n", flush=True)
    return "demo"


def main(argv: Sequence[str] | None = None) -> int:
    try:
        words = list(sys.argv[1:] if argv is None else argv) or [_default_command()]
        arguments = _parser(words[0]).parse_args(words)
        return int(arguments.run(arguments))
    except (SettingsError, DatabaseProblem) as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
