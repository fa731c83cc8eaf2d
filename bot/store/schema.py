"""Brings a database up to this release's schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from bot.errors import DatabaseProblem

MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x464C


def known_revisions() -> list[str]:
    """Read from the file names, so that an up-to-date bot never has to load Alembic."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def latest_revision() -> str:
    return known_revisions()[-1]


def stored_revision(db: Connection) -> str | None:
    """None for an empty database. Raises `DatabaseProblem` for one from a newer release."""
    if not inspect(db).has_table("alembic_version"):
        return None
    revision: str | None = db.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision not in known_revisions():
        raise DatabaseProblem(
            f"This database was written by a newer Factorline (schema {revision}), so it was left untouched. "
            "Upgrade Factorline, or restore a backup made by this version."
        )
    return revision


def take_turn(db: Connection) -> None:
    """Processes that start together on PostgreSQL take turns, however long the first one's work lasts."""
    db.execute(text("SET LOCAL lock_timeout = 0"))
    db.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})


def migrate(db: Connection) -> None:
    if stored_revision(db) == latest_revision():
        return
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
