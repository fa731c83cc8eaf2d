import pytest
from sqlalchemy import inspect, text

from bot.store import transfer
from bot.store.database import connect
from bot.store.locks import hold_shards
from tests.support.databases import contents, fill, note, opened


@pytest.fixture
async def original(sqlite_url):
    async with opened(sqlite_url) as database:
        await database.write(lambda db: fill(db, 25))
        return await database.read(contents)


@pytest.fixture
async def target(postgres_url):
    """A connection that, unlike the bot's, sets nothing up."""
    server = connect(postgres_url)
    yield server.write_patiently
    await server.close()


def table_names(db):
    return inspect(db).get_table_names()


async def test_every_row_arrives(factorline, postgres_url, original, target, monkeypatch):
    monkeypatch.setattr(transfer, "BATCH_ROWS", 10)
    outcome = await factorline("copy-database", "factorline.db", postgres_url)
    assert outcome.code == 0
    assert "Copying matches: 25 of 25 rows" in outcome.text and "Checking matches" in outcome.text
    assert await target(contents) == original


async def test_a_target_with_rows_is_refused(factorline, postgres_url, sqlite_url, original, target):
    async with opened(postgres_url) as database:
        await note(database, "taken")
    before = await target(contents)
    outcome = await factorline("copy-database", sqlite_url, postgres_url)
    assert outcome.code and "isn't empty" in outcome.text
    assert await target(contents) == before


async def test_another_programs_database_is_refused(factorline, postgres_url, original, target):
    await target(lambda db: db.execute(text("CREATE TABLE invoices (id int)")))
    assert "invoices" in (await factorline("copy-database", "factorline.db", postgres_url)).text
    assert await target(table_names) == ["invoices"]


async def test_a_copy_that_differs_is_not_kept(factorline, postgres_url, original, target, monkeypatch):
    def migrate_and_lose_precision(db, migrate=transfer.migrate):
        migrate(db)
        db.execute(text("ALTER TABLE records ALTER mu TYPE real"))

    monkeypatch.setattr(transfer, "migrate", migrate_and_lose_precision)
    outcome = await factorline("copy-database", "factorline.db", postgres_url)
    assert outcome.code and "records differs" in outcome.text
    assert await target(table_names) == []


async def test_a_source_that_cannot_be_copied_is_explained(factorline, original, tmp_path):
    nowhere = f"postgresql://ann:secret@/games?host={tmp_path}"
    (tmp_path / "empty.db").touch()
    for words, advice in [
        (("missing.db", nowhere), "There is no database"),
        (("empty.db", nowhere), "not a Factorline database"),
        ((nowhere, "factorline.db"), "from SQLite to PostgreSQL"),
        (("factorline.db", nowhere), "server is running"),
    ]:
        outcome = await factorline("copy-database", *words)
        assert outcome.code and advice in outcome.text and "secret" not in outcome.text
    with hold_shards(tmp_path / "factorline.db", 2, [1]):
        assert "Stop it first" in (await factorline("copy-database", "factorline.db", nowhere)).text
