"""The copy of our tables that an upgrade takes on PostgreSQL, as a schema in the same database."""

import re
from datetime import UTC, datetime

from sqlalchemy import Connection, MetaData, insert, select, text
from sqlalchemy.schema import CreateSchema, DropSchema

from bot.errors import DatabaseProblem
from bot.store.copies import UPGRADE_COPY_SECONDS
from bot.store.tables import metadata

_NAME = re.compile(r"before_upgrade_from_\d+_at_(\d{8}_\d{6})")
_MOMENT = "%Y%m%d_%H%M%S"
_DROPPED = ("sharers",)
"""Tables that a migration drops. The release that a host goes back to needs them."""

_RIGHTS = text("""
    SELECT has_database_privilege(current_database(), 'CREATE'),
           quote_ident(current_database()), quote_ident(current_user)
""")
_HOME = text("SELECT relnamespace::regnamespace::text FROM pg_class WHERE oid = 'alembic_version'::regclass")
_OURS_AND_NOT_IN_USE = text("""
    SELECT nspname FROM pg_namespace
    WHERE pg_has_role(nspowner, 'USAGE') AND nspname <> ALL (current_schemas(false))
""")


def take(db: Connection, revision: str) -> str:
    """Gives the schema's name. Its procedure `restore` puts the copy in the place of the upgraded tables."""
    require_right_to_copy(db)
    schema = f"before_upgrade_from_{revision}_at_{datetime.now(UTC):{_MOMENT}}"
    ours, stored, copies = {*metadata.tables, *_DROPPED, "alembic_version"}, MetaData(), MetaData()
    stored.reflect(db, only=lambda name, _: name in ours)
    # A process that was left running must not change one table after another has been copied.
    db.execute(text(f"LOCK TABLE {', '.join(sorted(stored.tables))} IN EXCLUSIVE MODE"))
    db.execute(CreateSchema(schema))
    for table in stored.tables.values():
        copy = table.to_metadata(copies, schema=schema)
        copy.create(db)
        db.execute(insert(copy).from_select(table.c.keys(), select(table)))
    home = db.scalar(_HOME)
    steps = [
        *(f"DROP TABLE IF EXISTS {home}.{name}" for name in sorted(ours)),
        *(f"ALTER TABLE {schema}.{name} SET SCHEMA {home}" for name in stored.tables),
        f"DROP SCHEMA {schema} CASCADE",
    ]
    db.exec_driver_sql(
        f"CREATE PROCEDURE {schema}.restore() LANGUAGE sql AS $steps${'; '.join(steps)}$steps$"
    )
    return schema


def require_right_to_copy(db: Connection) -> None:
    allowed, database, role = db.execute(_RIGHTS).one()
    if not allowed:
        raise DatabaseProblem(
            f"An upgrade first copies the data to a new schema, which the role {role} may not create. "
            "Nothing was changed, and the old release still runs on this database. As its owner, run "
            f"GRANT CREATE ON DATABASE {database} TO {role}; and start again."
        )


def drop_old(db: Connection, now: float) -> list[str]:
    """They keep what people erase later. Gives their names."""
    # In this form, text sorts as time does.
    limit = f"{datetime.fromtimestamp(now - UPGRADE_COPY_SECONDS, UTC):{_MOMENT}}"
    copies = filter(None, map(_NAME.fullmatch, db.scalars(_OURS_AND_NOT_IN_USE).all()))
    old = [copy[0] for copy in copies if copy[1] <= limit]
    for schema in old:
        db.execute(DropSchema(schema, cascade=True, if_exists=True))
    return old
