"""Reads `DATABASE_URL`. SQLite would make a file of any name, so what only looks like a path is refused."""

import os
import re
from urllib.parse import urlsplit

from bot.settings.envfile import Entry

_IN_MEMORY = (
    "asks for a database in memory (:memory:), which would lose every game at a restart. "
    "Name a file, such as sqlite:///factorline.db, or try 'factorline demo'."
)
_A_FOLDER = "names a folder. Add the file's name, such as factorline.db."
_NOT_A_PATH = {
    r":memory:|mode=memory": _IN_MEMORY,
    r"\s(#|;|//)|#[^/\\]*$": (
        "seems to have a comment in the file's name. Put the comment on a line of its own, "
        "or choose a name without # or ;."
    ),
    r"\?(?![/\\])|[;&]\w+=": (
        "has options after the file's name, such as ?timeout=30. The bot sets SQLite's options itself, "
        "so end the value with the name."
    ),
    r"^(\s|file:|sqlite:)": "has a space or a second prefix, such as file:, before the path. Delete that.",
    r"""["`<>]|^'|'$|[,;]$""": "has a stray quote, bracket, comma or semicolon. Delete that.",
    r"(^|[/\\])(\$\w|%\w+%)": "refers to another variable, which is not filled in. Write it out in full.",
    r"^~": "starts with a ~ that names no home folder. Write ~/ for yours, as in sqlite:///~/factorline.db.",
    r"%20": "has %20 in the path. Write a plain space.",
    r"(^|[/\\])\.{0,2}$": _A_FOLDER,
}
"""Each pattern with its advice."""


def read_database_url(entry: Entry) -> str:
    """Plain `sqlite:///path` or `postgresql://…`. Raises `SettingsError`."""
    if path := _sqlite_path(entry.value):
        _check_path(entry, path)
        return f"sqlite:///{path}"
    scheme, separator, rest = entry.value.partition("://")
    if scheme.lower().partition("+")[0] not in ("postgres", "postgresql") or not separator:
        raise entry.error(
            _IN_MEMORY
            if ":memory:" in entry.value
            else "must look like sqlite:///factorline.db (three slashes, then the file's path) "
            "or postgresql://user:password@host/database."
        )
    try:
        return _server_url(rest)
    except ValueError:
        raise entry.error(
            "has a host or port that can't be read. Check them, and in the password write "
            "/ as %2F, # as %23, ? as %3F, [ as %5B and ] as %5D."
        ) from None


def may_be_whole_path(url: str, uncommented: str) -> bool:
    """Whether what looks like a comment may be part of a SQLite file's name, as in `games #2.db`."""
    path = _sqlite_path(url)
    return path is not None and (os.path.isfile(path) or not os.path.splitext(uncommented)[1])


def _sqlite_path(url: str) -> str | None:
    found = re.fullmatch(r"sqlite(?:\+\w*)?:///(/*[^/].*)", url, re.IGNORECASE)
    return os.path.expanduser(found[1]) if found else None


def _check_path(entry: Entry, path: str) -> None:
    try:
        os.fsencode(path)
    except UnicodeEncodeError:
        raise entry.error("has a letter that this locale can't write in a path. Set LANG=C.UTF-8.") from None
    # However odd its name, a file that is already there holds somebody's games.
    if os.path.isfile(path):
        return
    for pattern, advice in _NOT_A_PATH.items():
        if re.search(pattern, path, re.IGNORECASE):
            raise entry.error(advice)
    if os.path.isdir(path):
        raise entry.error(_A_FOLDER)


def _server_url(rest: str) -> str:
    """Part of a password must never be taken for the host or the database's name, since those are logged."""
    parts = urlsplit(f"postgresql://{rest}")
    _ = parts.port
    if "@" in (parts.path or parts.query) + parts.fragment:
        raise ValueError
    return "postgresql://" + rest.replace("@", "%40", max(0, parts.netloc.count("@") - 1))
