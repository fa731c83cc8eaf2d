"""Servers' daily puzzle posts, and who has solved them."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "puzzle_feeds",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id"),
    )
    op.create_table(
        "puzzle_solvers",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False),
        sa.Column("day", sa.Integer(), autoincrement=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("solved", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "day", "user_id"),
    )
    op.create_index("puzzle_solvers_by_user", "puzzle_solvers", ["user_id"])
