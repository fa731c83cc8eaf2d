"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "entrants",
        sa.Column("tournament_id", sa.BigInteger(), autoincrement=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False),
        sa.PrimaryKeyConstraint("tournament_id", "user_id"),
    )
    op.create_index("entrants_by_user", "entrants", ["user_id"], unique=False)
    op.create_table(
        "facts",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False),
        sa.Column("low", sa.Integer(), autoincrement=False),
        sa.Column("high", sa.Integer(), autoincrement=False),
        sa.Column("asked", sa.Integer(), nullable=False),
        sa.Column("correct", sa.Integer(), nullable=False),
        sa.Column("last_correct", sa.Boolean(), nullable=False),
        sa.Column("last_asked", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "low", "high"),
    )
    op.create_table(
        "jobs",
        sa.Column("kind", sa.Text(), autoincrement=False),
        sa.Column("subject", sa.BigInteger(), autoincrement=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("due", sa.Double(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=True),
        sa.Column("again", sa.Double(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("kind", "subject"),
    )
    op.create_index("jobs_by_due", "jobs", ["kind", "due"], unique=False)
    op.create_table(
        "matches",
        sa.Column("id", sa.BigInteger(), autoincrement=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("waits_on", sa.BigInteger(), nullable=True),
        sa.Column("updated", sa.Double(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("matches_by_channel", "matches", ["channel_id", "status"], unique=False)
    op.create_index("matches_by_guild", "matches", ["guild_id", "status"], unique=False)
    op.create_index("matches_by_update", "matches", ["updated"], unique=False)
    op.create_index(
        "matches_by_waiter",
        "matches",
        ["waits_on"],
        unique=False,
        sqlite_where=sa.text("waits_on IS NOT NULL"),
        postgresql_where=sa.text("waits_on IS NOT NULL"),
    )
    op.create_table(
        "memos",
        sa.Column("name", sa.Text(), autoincrement=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "outages",
        sa.Column("ended", sa.Double(), autoincrement=False),
        sa.Column("shard_count", sa.Integer(), autoincrement=False),
        sa.Column("shard", sa.Integer(), autoincrement=False),
        sa.Column("began", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("ended", "shard_count", "shard"),
    )
    op.create_table(
        "players",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("user_id"),
    )
    op.create_table(
        "presence",
        sa.Column("shard_count", sa.Integer(), autoincrement=False),
        sa.Column("shard", sa.Integer(), autoincrement=False),
        sa.Column("seen", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("shard_count", "shard"),
    )
    op.create_table(
        "records",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False),
        sa.Column("ladder", sa.Text(), autoincrement=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.Column("draws", sa.Integer(), nullable=False),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("best_streak", sa.Integer(), nullable=False),
        sa.Column("rated_games", sa.Integer(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "ladder", "user_id"),
    )
    op.create_index("records_by_user", "records", ["user_id"], unique=False)
    op.create_table(
        "results",
        sa.Column("match_id", sa.BigInteger(), autoincrement=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("sequence", sa.BigInteger(), nullable=False),
        sa.Column("ladder", sa.Text(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("match_id", "user_id"),
    )
    op.create_index(
        "results_by_ladder", "results", ["user_id", "guild_id", "ladder", "sequence"], unique=False
    )
    op.create_index("results_by_user", "results", ["user_id", "guild_id", "sequence"], unique=False)
    op.create_index("results_in_order", "results", ["guild_id", "sequence"], unique=False)
    op.create_table(
        "rivals",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False),
        sa.Column("opponent_id", sa.BigInteger(), autoincrement=False),
        sa.Column("computer", sa.Text(), autoincrement=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.Column("draws", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "opponent_id", "computer"),
    )
    op.create_index("rivals_by_opponent", "rivals", ["opponent_id"], unique=False)
    op.create_table(
        "seats",
        sa.Column("match_id", sa.BigInteger(), autoincrement=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("hosts", sa.Boolean(), nullable=False),
        sa.Column("held", sa.Boolean(), nullable=True),
        sa.PrimaryKeyConstraint("match_id", "user_id"),
    )
    op.create_index("seats_by_user", "seats", ["user_id", "status", "match_id"], unique=False)
    op.create_index("seats_held", "seats", ["user_id", "channel_id", "game", "held"], unique=True)
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False),
        sa.Column("removed", sa.Double(), nullable=True),
        sa.Column("matches_finished", sa.BigInteger(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id"),
    )
    op.create_table(
        "sharers",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id"),
    )
    op.create_table(
        "solo",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False),
        sa.Column("kind", sa.Text(), autoincrement=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "kind"),
    )
    op.create_table(
        "tournaments",
        sa.Column("id", sa.BigInteger(), autoincrement=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
