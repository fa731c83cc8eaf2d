"""What a plain install asks for on each kind of machine, and what git leaves out."""

import runpy
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
SPEED_UPS = {"isal", "numba", "numpy"}


@pytest.mark.parametrize(
    ("system", "machine", "python", "wanted"),
    [
        ("linux", "x86_64", "3.11", SPEED_UPS),
        ("linux", "aarch64", "3.15", SPEED_UPS),
        ("darwin", "arm64", "3.14", SPEED_UPS),
        ("win32", "AMD64", "3.13", SPEED_UPS),
        ("darwin", "x86_64", "3.13", SPEED_UPS),
        ("darwin", "x86_64", "3.14", {"isal"}),
        ("linux", "armv7l", "3.11", set()),
        ("win32", "ARM64", "3.12", set()),
        ("freebsd14", "amd64", "3.11", set()),
        ("linux", "x86_64", "3.99", set()),
    ],
)
def test_markers_ask_for_the_speed_ups_only_where_they_have_wheels(system, machine, python, wanted):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    needs = map(Requirement, PROJECT["dependencies"])
    assert {
        need.name for need in needs if not need.marker or need.marker.evaluate(where)
    } & SPEED_UPS == wanted


@pytest.mark.parametrize(
    ("host", "bits", "wanted"),
    [
        ("x86_64-pc-linux-gnu", 64, SPEED_UPS),
        ("x86_64-alpine-linux-musl", 64, {"isal"}),
        ("arm-unknown-linux-gnueabihf", 32, set()),
    ],
)
def test_the_build_leaves_out_what_markers_cannot(monkeypatch, host, bits, wanted):
    setuptools = pytest.importorskip("setuptools")
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(setuptools, "setup", lambda **options: None)
    monkeypatch.setattr(sys, "maxsize", 2 ** (bits - 1) - 1)
    monkeypatch.setitem(sysconfig.get_config_vars(), "HOST_GNU_TYPE", host)
    kept = runpy.run_path("setup.py")["with_wheels"](PROJECT["dependencies"])
    names = {Requirement(line).name for line in kept}
    assert names & SPEED_UPS == wanted and "discord.py" in names


def test_the_demo_does_not_bring_av():
    needs = {need.name: need for need in map(Requirement, PROJECT["optional-dependencies"]["demo"])}
    assert "av" not in needs and not needs["simcord"].extras


def test_git_ignores_tokens_and_players_data(tmp_path):
    private = [
        *(".env", ".env.txt", "env.txt", "token.txt", "factorline.db", "data/games.db-wal"),
        *("factorline.db.before-upgrade-from-0003", "backups/monday", "replaced/old", ".partial-a/copy"),
    ]
    shared = [".env.example", "bot/settings/tokens.py", "tests/releases/0.3.0/factorline.db"]
    (tmp_path / ".gitignore").write_bytes((ROOT / ".gitignore").read_bytes())
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    ignored = subprocess.check_output(["git", "check-ignore", *private, *shared], cwd=tmp_path, text=True)
    assert ignored.split() == private
