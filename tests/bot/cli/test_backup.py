import asyncio
import shutil
from pathlib import Path

import pytest

from bot.errors import DatabaseProblem
from bot.store.memos import save_memo
from tests.support.databases import contents, fill, note, noted, opened


def names(folder):
    return {path.name for path in folder.iterdir()}


async def test_a_backup_during_writes_holds_whole_transactions(factorline, sqlite_url, tmp_path):
    async with opened(sqlite_url) as database:
        await database.write(lambda db: fill(db, 100))
        backing_up, count = None, 0
        while not (backing_up and backing_up.done()):
            count += 1
            await database.write(lambda db, n=count: [save_memo(db, key, str(n)) for key in "ab"])
            backing_up = backing_up or asyncio.create_task(factorline("backup", "copy.db"))
        original = await database.read(contents)
    assert backing_up.result().code == 0
    assert [name for name in names(tmp_path) if name.startswith("copy")] == ["copy.db"]
    async with opened(f"sqlite:///{tmp_path}/copy.db") as copy:
        copied = await copy.read(contents)
    memos = dict(copied["memos"])
    assert memos["a"] == memos["b"]
    assert copied | {"memos": None} == original | {"memos": None}


async def test_restoring_needs_the_old_log_moved_away(factorline, sqlite_url, tmp_path):
    async with opened(sqlite_url) as database:
        await note(database, "Monday")
        await factorline("backup", "monday.db")
        await note(database, "Tuesday")
        left_by_a_crash = (tmp_path / "factorline.db-wal").read_bytes()
    (tmp_path / "factorline.db-wal").write_bytes(left_by_a_crash)
    shutil.copy("monday.db", "factorline.db")

    with pytest.raises(DatabaseProblem, match=r"Move factorline\.db-wal"):
        await noted(sqlite_url)
    (tmp_path / "factorline.db-wal").unlink()
    assert await noted(sqlite_url) == "Monday"


async def test_an_existing_file_is_replaced_only_on_request(factorline, sqlite_url, tmp_path):
    async with opened(sqlite_url) as database:
        await note(database, "saved")
    (tmp_path / "copy.db").write_text("precious")
    refused = await factorline("backup", "copy.db")
    assert refused.code and "--overwrite" in refused.text
    assert (tmp_path / "copy.db").read_text() == "precious"
    assert (await factorline("backup", "copy.db", "--overwrite")).code == 0
    assert await noted(f"sqlite:///{tmp_path}/copy.db") == "saved"


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("factorline.db", "in use"),
        ("factorline.db-wal", "in use"),
        (".", "Name a file"),
        ("backups/", "Name a file"),
        ("unmounted/disk/copy.db", "folder exists"),
    ],
)
async def test_a_bad_target_is_refused(factorline, sqlite_url, tmp_path, target, words):
    await noted(sqlite_url)
    before = names(tmp_path)
    refused = await factorline("backup", target, "--overwrite")
    assert refused.code and words in refused.text
    assert names(tmp_path) == before


async def test_a_damaged_database_leaves_the_last_backup_and_no_half_file(factorline, sqlite_url, tmp_path):
    await noted(sqlite_url)
    await factorline("backup", "copy.db")
    good, before = (tmp_path / "copy.db").read_bytes(), names(tmp_path)
    with (tmp_path / "factorline.db").open("r+b") as file:
        file.seek(4096 * 3)
        file.write(b"\xff" * 4096)
    refused = await factorline("backup", "copy.db", "--overwrite")
    assert refused.code and "damaged" in refused.text and ".partial" not in refused.text
    assert (names(tmp_path), (tmp_path / "copy.db").read_bytes()) == (before, good)


async def test_there_must_be_a_sqlite_database(factorline, tmp_path, monkeypatch):
    assert "There is no database" in (await factorline("backup", "copy.db")).text
    monkeypatch.setenv("DATABASE_URL", f"postgresql:///games?host={tmp_path}")
    assert "pg_dump" in (await factorline("backup", "copy.db")).text
    assert not names(Path())


async def test_the_docs_command_works_the_first_time_and_whatever_the_token(factorline, sqlite_url, tmp_path):
    async with opened(sqlite_url) as database:
        await note(database, "saved")
    (tmp_path / ".env").write_text("DISCORD_TOKEN=your-token")
    copy = tmp_path / "backups/factorline-2026-01-31.db"
    assert (await factorline("backup", copy.relative_to(tmp_path))).code == 0
    assert [path.stat().st_mode & 0o777 for path in (copy.parent, copy)] == [0o700, 0o600]
    assert await noted(f"sqlite:///{copy}") == "saved"


@pytest.mark.parametrize(
    "words", [["doctor"], ["backup", "copy.db"], ["rebuild-ratings"], ["copy-database", "~games.db", "x"]]
)
async def test_a_tilde_that_names_nobody_is_explained(factorline, tmp_path, monkeypatch, words):
    monkeypatch.setenv("DATABASE_URL", "sqlite:///~factorline.db")
    refused = await factorline(*words)
    assert refused.code and "Write ~/" in refused.text and not names(tmp_path)
