"""Reads a `.env` file as people save it. No message quotes a line, since any line may hold a secret."""

import io
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

import webencodings
from dotenv.parser import parse_stream

NOT_TEXT = (
    "has zero bytes in it, as UTF-32 does, or UTF-16 without its mark, which PowerShell's >> adds to a file. "
    "Save it as UTF-8."
)
_PLAIN_PUNCTUATION = str.maketrans("“”„‘’＝", '"""\'\'=', "\x1a")
_WINDOWS_SHELL_PREFIX = re.compile(r"^(?:set\s+(?=\w)|\$env:)", re.IGNORECASE)
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")


class SettingsError(Exception):
    """A setting can't be used. The message says where it is and how to mend it."""


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    value: str = field(repr=False)
    place: str
    """Where it was set, such as `.env, line 3`."""

    def error(self, advice: str) -> SettingsError:
        return SettingsError(f"{self.place}: {self.name} {advice}")


def read_entries(path: Path) -> list[Entry]:
    """The file's assignments in order, with names in upper case. A missing file has none."""
    lines = read_text(path).split("\n")
    entries = (_read_line(line, f"{path}, line {number}") for number, line in enumerate(lines, 1))
    return [entry for entry in entries if entry]


def read_text(path: Path) -> str:
    """With plain line ends. A missing file is empty."""
    # A folder of this name is a virtualenv, or what Docker leaves when it mounts a missing file.
    try:
        data = b"" if path.is_dir() else path.read_bytes()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise SettingsError(
            f"{path} can't be read ({error.strerror}). Let the user who runs the bot read it."
        ) from None
    text, _encoding = webencodings.decode(data, "utf-8")
    return re.sub(r"\r*\n|\r", "\n", text)


def visible(text: str) -> str:
    """The text without byte-order marks, zero-width spaces and the like."""
    return "".join(character for character in text if unicodedata.category(character) != "Cf")


def _read_line(line: str, place: str) -> Entry | None:
    """Each line is parsed alone, so that an unclosed quote can't swallow the lines after it."""
    if "\0" in line:
        raise SettingsError(f"{place}: this {NOT_TEXT}")
    text = _WINDOWS_SHELL_PREFIX.sub("", visible(line).translate(_PLAIN_PUNCTUATION).strip())
    if not text or text.startswith(("#", ";")):
        return None
    binding = next(parse_stream(io.StringIO(text)))
    if binding.error and re.search(r"=\s*['\"]", text):
        raise SettingsError(f"{place}: the quotes don't enclose the whole value. Close them, or remove them.")
    if binding.key is None or binding.value is None or not _NAME.fullmatch(binding.key):
        raise SettingsError(
            f"{place}: this is not a setting. Write it on one line as NAME=value, such as "
            "LOG_LEVEL=INFO, or put # in front if it is a note."
        )
    return Entry(binding.key.upper(), binding.value, place)
