"""Requests to be paired, blocks, and the count of invitations' pings."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "game_requests",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False),
        sa.Column("ladder", sa.Text()),
        sa.Column("clock", sa.Text()),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("heard", sa.Double(), nullable=False),
        sa.Column("free", sa.Boolean(), nullable=False),
        sa.Column("due", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "ladder", "clock"),
    )
    op.create_index(
        "game_requests_by_rating",
        "game_requests",
        ["guild_id", "free", "ladder", "clock", "rating", "heard", "user_id"],
    )
    op.create_index("game_requests_by_due", "game_requests", ["guild_id", "due"])
    op.create_table(
        "blocks",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False),
        sa.Column("sender_id", sa.BigInteger(), autoincrement=False),
        sa.PrimaryKeyConstraint("user_id", "sender_id"),
    )
    op.create_index("blocks_by_sender", "blocks", ["sender_id"])
    op.create_table(
        "invitation_pings",
        sa.Column("match_id", sa.BigInteger(), autoincrement=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False),
        sa.Column("sender_id", sa.BigInteger(), nullable=False),
        sa.Column("pings", sa.Integer(), nullable=False),
        sa.Column("sent", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("match_id", "user_id"),
    )
    op.create_index("invitation_pings_by_user", "invitation_pings", ["user_id", "sender_id"])
    op.create_index("invitation_pings_by_sender", "invitation_pings", ["sender_id"])
