"""What people have yet to be told."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "news",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False),
        sa.Column("about_id", sa.BigInteger(), autoincrement=False),
        sa.Column("topic", sa.Text()),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("noted", sa.Double(), nullable=False),
        sa.Column("due", sa.Double(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "about_id", "topic"),
    )
    op.create_index("news_by_subject", "news", ["about_id"])
