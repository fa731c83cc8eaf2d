"""The settings, from the environment and `.env`. No message quotes a value, since any may be a secret."""

import difflib
import ipaddress
import os
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from bot.settings.database_url import may_be_whole_path, read_database_url
from bot.settings.envfile import Entry, SettingsError, read_entries
from bot.settings.tokens import point_out_stray_token, read_token

__all__ = ["Settings", "SettingsError", "load_settings", "read_database_url"]

_MOST_SHARDS = 10_000
_MOST_WORKERS = 256
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_TOKEN_NAMES_OF_OTHER_BOTS = ("TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN")


@dataclass(frozen=True, slots=True)
class Settings:
    token: str | None = field(default=None, repr=False)
    database_url: str = field(default="sqlite:///factorline.db", repr=False)
    """Plain `sqlite:///path` or `postgresql://…`, which may hold a password."""
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    workers: int = 1
    """How many deep searches may run at once."""
    requests_per_second: float = 40
    """This process's share of Discord's global limit, for background messages."""
    monitor_port: int | None = None
    monitor_host: str = "127.0.0.1"
    log_level: str = "INFO"


def load_settings(
    path: Path = Path(".env"), environ: Mapping[str, str] = os.environ, *, with_token: bool = True
) -> Settings:
    """The environment wins over the file, and an empty value is unset. Raises `SettingsError`.

    A command that needs no token passes `with_token=False`, so that a wrong or stray one can't stop it.
    """
    from_environment = _filled([Entry(name, environ.get(name, ""), "The environment") for name in _FIELDS])
    from_file = _filled(read_entries(path))
    chosen = {entry.name: entry for entry in from_environment}
    for entry in from_file:
        if entry.name in _FIELDS and entry.name not in {overriding.name for overriding in from_environment}:
            earlier = chosen.setdefault(entry.name, entry)
            if earlier.value != entry.value:
                raise entry.error(f"already has another value ({earlier.place}). Delete one of the lines.")
    _check_spelling(from_file, unset=_FIELDS.keys() - chosen.keys())
    if "DISCORD_TOKEN" not in chosen and not path.exists() and Path(f"{path}.txt").exists():
        raise SettingsError(f"Your editor saved the settings as {path}.txt. Rename that file to {path}.")
    if with_token:
        point_out_stray_token(path, token_is_set="DISCORD_TOKEN" in chosen)
    else:
        chosen.pop("DISCORD_TOKEN", None)
    values = {}
    for name, entry in chosen.items():
        _check_characters(entry)
        attribute, read = _FIELDS[name]
        values[attribute] = read(entry)
    settings = Settings(**values)
    if settings.shard_ids:
        _check_shards(chosen["SHARD_IDS"], max(settings.shard_ids), settings.shard_count)
    return settings


def _filled(entries: Sequence[Entry]) -> list[Entry]:
    """The entries that have a value."""
    bare = (replace(entry, value=_bare(entry)) for entry in entries)
    return [entry for entry in bare if entry.value]


def _bare(entry: Entry) -> str:
    """The value, less the quotes and the comment that `docker --env-file`, systemd and `set` leave on it."""
    exact = entry.name in ("DISCORD_TOKEN", "DATABASE_URL")
    # East Asian keyboards type full-width letters and digits.
    value = (entry.value if exact else unicodedata.normalize("NFKC", entry.value)).strip()
    if quoted := re.fullmatch(r"""(["'`])(.*?)\1(\s*#.*)?""", value):
        return quoted[2].strip()
    # In a password or a path, a # that follows no space is part of the value.
    uncommented = re.sub(r"(^|\s)#.*" if exact else r"#.*", "", value).strip()
    return value if may_be_whole_path(value, uncommented) else uncommented


def _check_spelling(entries: Sequence[Entry], unset: Collection[str]) -> None:
    """Other programs may share the file, so only a near miss of a missing setting is an error."""
    for entry in entries:
        name = "DISCORD_TOKEN" if entry.name in _TOKEN_NAMES_OF_OTHER_BOTS else entry.name
        if meant := difflib.get_close_matches(name, unset, n=1, cutoff=0.9):
            raise entry.error(f"is not a setting. Did you mean {meant[0]}? Rename it, or delete the line.")


def _check_characters(entry: Entry) -> None:
    if "\N{REPLACEMENT CHARACTER}" in entry.value:
        raise entry.error("has a character that can't be read. Save the file again as UTF-8.")
    if re.search(r"[\x00-\x1f]", entry.value):
        raise entry.error("has a tab, a line break or a \\ escape in it. Remove that, and write / in paths.")
    if re.search(r"\$\{\w+", entry.value):
        raise entry.error("refers to another variable, which is not filled in. Write the value out in full.")
    if entry.name != "DATABASE_URL" and re.search(r"\s(;|//)", entry.value):
        raise entry.error("has a comment that doesn't start with #. Start it with #, or delete it.")


def _check_shards(entry: Entry, highest: int, count: int | None) -> None:
    if count is None:
        raise entry.error("needs SHARD_COUNT too. Set that to the number of shards in all processes.")
    if highest >= count:
        raise entry.error(f"must be from 0 to {count - 1}. Correct it, or raise SHARD_COUNT.")


def _whole_number(highest: int) -> Callable[[Entry], int]:
    def read(entry: Entry) -> int:
        if not re.fullmatch(r"\d{1,9}", entry.value) or not 1 <= int(entry.value) <= highest:
            raise entry.error(f"must be a whole number from 1 to {highest}. Correct it, or delete it.")
        return int(entry.value)

    return read


def _shard_ids(entry: Entry) -> tuple[int, ...]:
    ids: set[int] = set()
    for part in entry.value.strip("[](), ").split(","):
        found = re.fullmatch(r"(\d{1,4})(?:\s*[-–]\s*(\d{1,4}))?", part.strip())
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else None
        if not span:
            raise entry.error("must be a list such as 0,1 or a rising range such as 0-3.")
        ids.update(span)
    return tuple(sorted(ids))


def _rate(entry: Entry) -> float:
    if not re.fullmatch(r"\d{1,9}(\.\d*)?|\.\d+", entry.value) or not float(entry.value):
        raise entry.error("must be a number above 0, such as 40 or 12.5.")
    return float(entry.value)


def _host(entry: Entry) -> str:
    if re.fullmatch(r"[A-Za-z0-9_.-]+", entry.value):
        return entry.value
    try:
        return str(ipaddress.ip_address(entry.value.strip("[]")))
    except ValueError:
        raise entry.error("must be an address such as 127.0.0.1. The port goes in MONITOR_PORT.") from None


def _log_level(entry: Entry) -> str:
    typed = entry.value.upper().rstrip(".,;")
    level = "WARNING" if typed == "WARN" else typed
    if level not in _LOG_LEVELS:
        raise entry.error(f"must be one of {', '.join(_LOG_LEVELS)}.")
    return level


_FIELDS: dict[str, tuple[str, Callable[[Entry], Any]]] = {
    "DISCORD_TOKEN": ("token", read_token),
    "DATABASE_URL": ("database_url", read_database_url),
    "SHARD_COUNT": ("shard_count", _whole_number(_MOST_SHARDS)),
    "SHARD_IDS": ("shard_ids", _shard_ids),
    "WORKERS": ("workers", _whole_number(_MOST_WORKERS)),
    "REQUESTS_PER_SECOND": ("requests_per_second", _rate),
    "MONITOR_PORT": ("monitor_port", _whole_number(65535)),
    "MONITOR_HOST": ("monitor_host", _host),
    "LOG_LEVEL": ("log_level", _log_level),
}
