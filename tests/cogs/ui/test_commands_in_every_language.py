"""The commands as Discord is given them."""

import re
from dataclasses import replace

import pytest

from bot import client
from bot.locales.languages import languages

NAME = re.compile(r"[-_'\w]{1,32}")


@pytest.fixture
def bot_type():
    return client.Factorline


def registrations(world):
    return [request.json for request in world.env.http_requests if request.method == "PUT"]


def forms(node, field):
    """By locale, with English under None."""
    return {None: node[field], **(node.get(f"{field}_localizations") or {})}


def check_apart(siblings):
    """No two may share a name in any locale, nor take another's English one."""
    assert len(siblings) <= 25
    names = [forms(each, "name") for each in siblings]
    for locale in set().union(*names):
        taken = [name for each in names for name in {each[None], each.get(locale, each[None])}]
        assert len(set(taken)) == len(taken), (locale, taken)


def checked_length(node):
    """What counts towards a command's 8,000 characters: the longest form of each field."""
    names, descriptions = forms(node, "name").values(), forms(node, "description").values()
    assert all(NAME.fullmatch(name) and name == name.lower() for name in names), names
    assert all(0 < len(each) <= 100 and each != "…" for each in descriptions), descriptions
    choices, options = node.get("choices", []), node.get("options", [])
    check_apart(choices)
    check_apart(options)
    labels = [max(map(len, forms(choice, "name").values())) for choice in choices]
    assert all(length <= 100 for length in labels)
    own = max(map(len, names)) + max(map(len, descriptions)) + sum(labels)
    return own + sum(len(str(choice["value"])) for choice in choices) + sum(map(checked_length, options))


async def test_they_keep_within_discords_limits(world):
    (registered,) = registrations(world)
    typed = [command for command in registered if command["type"] == 1]
    assert any("de" in forms(command, "description") for command in typed)
    check_apart(typed)
    for command in typed:
        assert checked_length(command) <= 8000, command["name"]
    for command in registered:
        assert all(len(name) <= 32 for name in forms(command, "name").values())


async def test_they_are_registered_again_only_if_a_translation_has_changed(world, monkeypatch):
    await world.restart()
    assert len(registrations(world)) == 1
    corrected = {**languages(), "de": replace(languages()["de"], edition="corrected")}
    monkeypatch.setattr(client, "languages", lambda: corrected)
    await world.restart()
    assert len(registrations(world)) == 2


def channel_types(node):
    return {*node.get("channel_types", ())}.union(*map(channel_types, node.get("options", ())))


async def test_no_option_lists_a_channel_type_that_discords_spec_lacks(world):
    (registered,) = registrations(world)
    assert {0, 15} <= channel_types({"options": registered}) <= {0, 1, 2, 3, 4, 5, 10, 11, 12, 13, 14, 15}
