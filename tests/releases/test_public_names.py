"""Each release's public Python names are still there. Never change a release's list to pass this."""

import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from bot.forwarding.table import MOVED, THE_REST
from tests.releases.public_names import is_promised, look_up

HERE = Path(__file__).parent
RELEASED = [
    re.fullmatch(r"(.+?):([\w.]+)(?:\((.*)\))?", line).groups()
    for path in sorted(HERE.glob("*-names.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()
]
RETIRED = {
    (module, name)
    for module, *names in map(str.split, (HERE / "retired.txt").read_text(encoding="utf-8").splitlines())
    for name in names
    if module != "#"
}


def exists(module, name):
    try:
        look_up(module, name)
    except (ImportError, AttributeError):
        return False
    return True


def takes(thing, released):
    """Whether the shortest and the longest call that the release took still fit, with the same meaning."""
    old = inspect.signature(eval(f"lambda {released.replace('?', '=None')}: None")).parameters.values()
    new = inspect.signature(thing)
    positional = [each.name for each in old if each.kind <= each.POSITIONAL_OR_KEYWORD]
    keywords = {each.name: each.name for each in old if each.kind is each.KEYWORD_ONLY}
    required = {each.name for each in old if each.default is each.empty}
    try:
        new.bind(
            *(name for name in positional if name in required),
            **{name: name for name in keywords if name in required},
        )
        bound = new.bind(*positional, **keywords).arguments
    except TypeError:
        return False
    kinds = {each.kind for each in new.parameters.values()}
    return all(
        each.kind in kinds
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        else each.kind is each.POSITIONAL_ONLY or bound.get(each.name) == each.name
        for each in old
    )


@pytest.mark.parametrize(
    ("today", "fits"),
    [
        (lambda a, b=1, *, c=2: None, True),
        (lambda a, b=1, more=3, *, c=2, extra=4: None, True),
        (lambda renamed, b=1, *, c=2: None, False),
        (lambda a, between=0, b=1, *, c=2: None, False),
        (lambda a, b, *, c=2: None, False),
        (lambda a, b=1: None, False),
        (lambda a, b=1, *, c=2, needed: None, False),
    ],
)
def test_parameters_may_only_be_added_and_with_a_default(today, fits):
    assert takes(today, "a, b?, *, c?") == fits


def test_promised_names_keep_their_parameters():
    broken = [
        f"{module}:{name}({parameters or ''})"
        for module, name, parameters in RELEASED
        if is_promised(module)
        and not (exists(module, name) and (parameters is None or takes(look_up(module, name), parameters)))
    ]
    assert not broken


def test_other_names_import_from_their_old_place_unless_they_were_retired():
    lost = sorted({(module, name) for module, name, _ in RELEASED if not exists(module, name)} - RETIRED)
    assert not lost, f"Add what moved to bot/forwarding/table.py, and what is gone to retired.txt: {lost}"


def test_a_forwarded_name_is_the_very_thing_in_its_new_place():
    for old, places in MOVED.items():
        for name, place in places.items():
            module, _, new_name = place.partition(":")
            new = import_module(module)
            if name != THE_REST:
                assert look_up(old, name) is getattr(new, new_name or name), (old, name)
        assert not hasattr(import_module(old), "no_such_name")


def test_an_old_import_works_as_a_programs_first_line():
    program = "from cogs.router import Router; from bot.games import GAMES; print(Router.__module__, *GAMES)"
    ran = subprocess.run([sys.executable, "-c", program], cwd=HERE.parents[1], capture_output=True, text=True)
    assert ran.stdout.split() == ["cogs.ui.router", "lineoffour", "clanlines"], ran.stderr
