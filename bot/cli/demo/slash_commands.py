"""Reads a command typed in one line, such as `/clanlines roll high low`, as Discord's own app would."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

Command = Mapping[str, Any]
"""An entry of the preview's catalogue of commands."""
Option = Mapping[str, Any]
Value = str | bool
Names = Mapping[str, Mapping[str, str]]
"""For each type of option that takes a user or a channel, the id of each name."""

_BOOLEANS: dict[str, Value] = {"true": True, "yes": True, "false": False, "no": False}


class Unreadable(Exception):
    """Its text tells the player what to type instead."""


def read_command(line: str, commands: Sequence[Command], names: Names) -> tuple[Command, dict[str, Value]]:
    """Options may come in their order, or as `name: value` after those that do."""
    words = line.strip().removeprefix("/").split()
    lowered = [word.lower() for word in words]
    command = next((each for each in commands if each["path"] == lowered[: len(each["path"])]), None)
    if command is None:
        raise Unreadable("That is no command here. Type / to see them all.")
    options = {option["name"]: option for option in command["options"]}
    rest = " ".join(words[len(command["path"]) :])
    labels = "|".join(map(re.escape, options))
    unnamed, *named = re.split(rf"(?:^| )({labels}):", rest, flags=re.IGNORECASE) if options else [rest]

    values: dict[str, Value] = {}
    for label, text in zip(named[::2], named[1::2], strict=True):
        option = options[label.lower()]
        if (value := _value(option, text.strip(), names)) is None:
            raise Unreadable(f"{option['name']} takes {_expected(option, names)}.")
        values[option["name"]] = value
    remaining = [option for name, option in options.items() if name not in values]
    return command, values | _in_order(command, remaining, unnamed.split(), names)


def _in_order(command: Command, options: list[Option], words: list[str], names: Names) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for index, option in enumerate(options):
        later = options[index + 1 :]
        # Free text could swallow everything, so it leaves words for an option that must or might want them.
        shares = _is_free(option) and any(each["required"] or _is_free(each) for each in later)
        for count in range(min(1, len(words)) if shares else len(words), 0, -1):
            if (value := _value(option, " ".join(words[:count]), names)) is not None:
                values[option["name"]], words = value, words[count:]
                break
        else:
            if option["required"]:
                needs = f"{option['name']}: {_expected(option, names)}"
                raise Unreadable(f"/{command['invocation']} needs {needs}.")
    if words:
        known = ", ".join(option["name"] for option in command["options"])
        advice = f"Its options are {known}. Type one as name: value." if known else "It has no options."
        raise Unreadable(f"/{command['invocation']} can't use “{' '.join(words)}”. {advice}")
    return values


def _is_free(option: Option) -> bool:
    return option["type"] == "string" and not option["choices"]


def _value(option: Option, text: str, names: Names) -> Value | None:
    if _is_free(option):
        return text or None
    if option["type"] in ("integer", "number") and not option["choices"]:
        return text if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text) else None
    offered = _offered(option, names)
    spellings = {str(value): value for value in offered.values()} | offered
    return next((value for name, value in spellings.items() if _plain(name) == _plain(text)), None)


def _offered(option: Option, names: Names) -> dict[str, Value]:
    if option["type"] == "boolean":
        return _BOOLEANS
    choices: dict[str, Value] = {choice["name"]: str(choice["value"]) for choice in option["choices"]}
    return choices or dict(names.get(option["type"], {}))


def _plain(text: str) -> str:
    return text.lstrip("@#").replace(" ", "").casefold()


def _expected(option: Option, names: Names) -> str:
    offered = _offered(option, names)
    return " or ".join(offered) if offered else str(option["description"]).rstrip(".")
