"""Each fact's schedule, learners' weekly totals, and classes with their homework, marks and games."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _columns(kind: type[sa.types.TypeEngine[Any]], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind(), nullable=False, autoincrement=False) for name in names]


def upgrade() -> None:
    op.add_column("facts", sa.Column("recent", sa.Text()))
    op.add_column("facts", sa.Column("stability", sa.Double()))
    op.add_column("facts", sa.Column("difficulty", sa.Double()))
    op.add_column("facts", sa.Column("due", sa.Text()))
    op.create_table(
        "weeks",
        *_columns(sa.BigInteger, "user_id"),
        *_columns(sa.Text, "monday"),
        *_columns(sa.Integer, "asked", "correct", "practised"),
        sa.PrimaryKeyConstraint("user_id", "monday"),
    )
    op.create_table(
        "classes",
        *_columns(sa.BigInteger, "id", "guild_id", "channel_id"),
        *_columns(sa.Text, "name", "language"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("classes_by_guild", "classes", ["guild_id"])
    op.create_table(
        "class_members",
        *_columns(sa.BigInteger, "class_id", "user_id", "guild_id"),
        *_columns(sa.Text, "role"),
        *_columns(sa.Double, "joined"),
        sa.PrimaryKeyConstraint("class_id", "user_id"),
    )
    op.create_index("class_members_by_user", "class_members", ["user_id"])
    op.create_table(
        "class_facts",
        *_columns(sa.BigInteger, "user_id", "class_id"),
        *_columns(sa.Integer, "low", "high"),
        *_columns(sa.BigInteger, "guild_id"),
        *_columns(sa.Text, "recent"),
        sa.PrimaryKeyConstraint("user_id", "class_id", "low", "high"),
    )
    op.create_table(
        "class_weeks",
        *_columns(sa.BigInteger, "user_id", "class_id"),
        *_columns(sa.Text, "monday"),
        *_columns(sa.BigInteger, "guild_id"),
        *_columns(sa.Integer, "asked", "correct", "practised"),
        *_columns(sa.Double, "last_answered"),
        sa.PrimaryKeyConstraint("user_id", "class_id", "monday"),
    )
    op.create_table(
        "homework",
        *_columns(sa.BigInteger, "id", "class_id", "guild_id"),
        *_columns(sa.Double, "due"),
        *_columns(sa.Text, "body"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("homework_by_class", "homework", ["class_id", "due"])
    op.create_table(
        "hand_ins",
        *_columns(sa.BigInteger, "user_id", "class_id", "homework_id", "guild_id"),
        *_columns(sa.Integer, "asked", "correct"),
        sa.Column("finished", sa.Double()),
        *_columns(sa.Text, "body"),
        sa.PrimaryKeyConstraint("user_id", "class_id", "homework_id"),
    )
    op.create_table(
        "class_games",
        *_columns(sa.BigInteger, "id", "class_id", "guild_id"),
        *_columns(sa.Text, "body"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("class_games_by_class", "class_games", ["class_id"])
    op.create_table(
        "attendance",
        *_columns(sa.BigInteger, "games_id", "user_id", "class_id", "guild_id"),
        sa.PrimaryKeyConstraint("games_id", "user_id"),
    )
