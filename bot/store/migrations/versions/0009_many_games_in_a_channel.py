"""A player may have several matches in a channel, so commands go by what they were last shown."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.drop_index("seats_held", "seats")
    op.execute("ALTER TABLE seats DROP COLUMN held")
    # The map that these members shared in let one person's answers be worked out.
    op.drop_table("sharers")
    op.create_table(
        "desks",
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("match_id", sa.BigInteger(), nullable=False),
        sa.Column("shown", sa.Double(), nullable=False),
    )
