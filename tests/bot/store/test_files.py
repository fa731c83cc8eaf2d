"""Who may read a SQLite database, and how long anything beside it keeps erased rows."""

import asyncio
import os
import sqlite3
import stat
import time
from contextlib import closing

import pytest
from filelock import FileLock

from bot.clock import DAY
from bot.errors import DatabaseProblem, Unavailable
from bot.store import sqlite
from bot.store.checkup import check_database
from bot.store.locks import hold_shards
from tests.support.databases import files_holding, note, noted, opened


@pytest.fixture(autouse=True)
def lax_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def shared(folder):
    return [path.name for path in folder.rglob("*") if stat.S_IMODE(path.stat().st_mode) & 0o077]


def half_copy(folder, name=".partial-abcd1234"):
    (folder / name).mkdir(parents=True)
    (folder / name / "copy.db").write_text("Zebedee")
    return folder / name


async def test_new_files_are_the_owners_alone(tmp_path, next_release):
    path = tmp_path / "data" / "games.db"
    await noted(f"sqlite:///{path}")
    next_release()
    with hold_shards(path):
        async with opened(f"sqlite:///{path}") as database:
            await note(database, "secret")
            for ending in ("-wal", "-shm", ".locks/*.lock", ".before-upgrade-*"):
                assert list(path.parent.glob(f"games.db{ending}"))
            assert shared(tmp_path) == []


async def test_existing_files_become_the_owners_alone(sqlite_url, tmp_path):
    (tmp_path / "factorline.db.before-upgrade-from-0003").touch()
    (tmp_path / "notes.txt").touch()
    async with opened(sqlite_url) as running:
        await note(running, "secret")
        for path in tmp_path.rglob("*"):
            path.chmod(0o777 if path.is_dir() else 0o666)
        assert await noted(sqlite_url) == "secret"
        assert shared(tmp_path) == ["notes.txt"]


async def test_an_upgrades_copy_goes_after_30_days_and_the_hosts_own_stay(sqlite_url, tmp_path, next_release):
    await noted(sqlite_url)
    next_release()
    async with opened(sqlite_url) as database:
        (ours,) = tmp_path.glob("*before-upgrade*")
        theirs = [tmp_path / name for name in (f"{ours.name}.keep", "other.db.before-upgrade-from-0003")]
        for path in theirs:
            path.touch()
        await database.tidy(time.time() + 29.9 * DAY)
        assert ours.exists()
        await database.tidy(time.time() + 30.1 * DAY)
    assert set(tmp_path.glob("*before-upgrade*")) == set(theirs)


async def test_a_start_removes_half_copies_but_none_that_is_being_made(sqlite_url, tmp_path):
    half_copy(tmp_path)
    half_copy(tmp_path / "backups")
    busy, foreign = half_copy(tmp_path, ".partial-busy1234"), half_copy(tmp_path, ".partial-download.d")
    with FileLock(busy / "running.lock"):
        await noted(sqlite_url)
    assert set(tmp_path.rglob(".partial-*")) == {busy, foreign}


async def test_a_long_read_puts_off_clearing_the_log_but_no_write(sqlite_url, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "CLEARING_PAUSE_SECONDS", 0)
    monkeypatch.setattr(sqlite, "CLEARING_WAIT_MS", 1)
    async with opened(sqlite_url) as database:
        await note(database, "Zebedee")
        with closing(sqlite3.connect(tmp_path / "factorline.db")) as backup:
            backup.execute("BEGIN")
            backup.execute("SELECT * FROM memos").fetchall()
            tidying = asyncio.create_task(database.tidy(0))
            await note(database, "erased")
            with pytest.raises(Unavailable):
                await tidying
        assert files_holding(tmp_path, "Zebedee") == {"factorline.db-wal"}
        await database.tidy(0)
        assert files_holding(tmp_path, "Zebedee") == set()


@pytest.mark.parametrize("exists", [False, True])
async def test_the_checkup_fails_where_a_start_would(sqlite_url, tmp_path, monkeypatch, exists):
    def refuse(self):
        raise TypeError("this Python takes no such argument")

    if exists:
        await noted(sqlite_url)
    before = set(tmp_path.rglob("*"))
    monkeypatch.setattr(sqlite.SQLite, "_connect", refuse)
    with pytest.raises(DatabaseProblem, match=r"can't start.*no such argument"):
        await check_database(sqlite_url)
    assert set(tmp_path.rglob("*")) == before


async def test_the_checkup_notices_locks_that_another_user_made(sqlite_url, monkeypatch):
    await noted(sqlite_url)
    monkeypatch.setattr(os, "access", lambda path, mode: path.suffix != ".locks")
    with pytest.raises(DatabaseProblem, match=r"can't write to .*factorline\.db\.locks"):
        await check_database(sqlite_url)
