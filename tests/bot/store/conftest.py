import shutil
from contextlib import nullcontext

import pytest

from bot.app import App
from bot.settings import Settings
from bot.store import schema
from tests.bot.store.servers import pgbouncer
from tests.support.databases import opened

LATER_REVISION = """
import sqlalchemy as sa
from alembic import op

revision = "9000"
down_revision = "{previous}"


def upgrade():
    op.add_column("memos", sa.Column("colour", sa.Text()))
    {then}
"""


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(params=["direct", "pgbouncer"])
async def server_url(request, postgres_url):
    async with pgbouncer(postgres_url) if request.param == "pgbouncer" else nullcontext(postgres_url) as url:
        yield url


@pytest.fixture
async def database(url):
    async with opened(url) as database:
        yield database


@pytest.fixture
async def apps(url):
    """Two applications on one database, each with its own connections, as two processes would be."""
    both = [await App.open(Settings(database_url=url, shard_count=2, shard_ids=(shard,))) for shard in (0, 1)]
    yield both
    for app in both:
        await app.close()


@pytest.fixture
def next_release(tmp_path_factory, monkeypatch):
    """Call it to add a throwaway migration, which ends with the statement given."""

    def install(then=""):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path_factory.mktemp("release") / "migrations")
        script = LATER_REVISION.format(previous=schema.latest_revision(), then=then)
        (folder / "versions" / "9000_later.py").write_text(script)
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return install
