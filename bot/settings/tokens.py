"""Reads `DISCORD_TOKEN`, and notices one that was put in a file that the bot doesn't read."""

import logging
import os
import re
from pathlib import Path

from bot.settings.envfile import Entry, SettingsError, read_text

log = logging.getLogger(__name__)

_PLACEHOLDER = re.compile(
    r"(your|my|the|discord|bot|secret|token|goes|here|paste|put|insert|enter|add|replace|change|me|with|this"
    r"|example|placeholder|todo|none|null|x|[\W_])+",
    re.IGNORECASE,
)
_LIKELY_FILE = re.compile(r"(.*\.)?env([. _-].*)?|(discord.?|bot.?)?token(\.txt)?", re.IGNORECASE)
_ASSIGNED = re.compile(r"^[^#\n]*DISCORD_TOKEN[ \t]*=([^#\n]+)", re.IGNORECASE | re.MULTILINE)
_ALONE = re.compile(r"^[ \t]*([\w-]{20,}\.[\w-]{5,}\.[\w-]{20,})[ \t]*$", re.MULTILINE)
_LARGEST_FILE = 64 * 1024


def read_token(entry: Entry) -> str:
    token = re.sub(r"^bot\s+", "", entry.value, flags=re.IGNORECASE)
    if _PLACEHOLDER.fullmatch(token):
        raise entry.error(
            "is a placeholder, not a token. Put the one from the Bot page of Discord's Developer Portal "
            "in its place, or leave the value empty."
        )
    if not re.fullmatch(r"[!-~]+", token) or re.search(r"""["'`<>]""", token):
        raise entry.error(
            "has a space, a quote or another character that no token has. Copy it again from the Bot page "
            "of Discord's Developer Portal, and put nothing else after the = sign."
        )
    return token


def point_out_stray_token(settings_file: Path, *, token_is_set: bool) -> None:
    """Raises `SettingsError` if the only token is in a file beside the settings."""
    example = Path(f"{settings_file}.example")
    if _holds_token(example):
        advice = f"{example} has a token in it, and git would share that file."
        if not token_is_set:
            raise SettingsError(f"{advice} The bot doesn't read it. Move the token to {settings_file}.")
        log.warning("%s Delete the token there.", advice)
    if token_is_set:
        return
    for file in sorted(settings_file.parent.glob("*")):
        if file != settings_file and _LIKELY_FILE.fullmatch(file.name) and _holds_token(file):
            raise SettingsError(
                f"{file} has a token in it, but the bot reads only {settings_file}. "
                f"Move the token to a file of exactly that name, after DISCORD_TOKEN=."
            )


def _holds_token(file: Path) -> bool:
    if not os.path.isfile(file) or os.path.getsize(file) > _LARGEST_FILE:
        return False
    try:
        text = read_text(file)
    except SettingsError:
        return False
    return any(not _PLACEHOLDER.fullmatch(value) for value in _ASSIGNED.findall(text) + _ALONE.findall(text))
