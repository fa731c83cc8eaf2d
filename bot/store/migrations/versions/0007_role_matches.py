"""Finds a server's open matches between roles without reading all its others."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("matches", sa.Column("role_guild_id", sa.BigInteger(), nullable=True))
    # A body has this key only where a team has a role.
    op.execute("""
        UPDATE matches SET role_guild_id = guild_id
        WHERE status IN ('waiting', 'active') AND body LIKE '%"role"%'
    """)
    by_role = sa.text("role_guild_id IS NOT NULL")
    op.create_index(
        "matches_by_role_guild", "matches", ["role_guild_id"], sqlite_where=by_role, postgresql_where=by_role
    )
