"""Classes that can be reopened, marks that can be hidden, progress, pace, and summaries of homework."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("classes", sa.Column("closed", sa.Double()))
    for table in ("classes", "class_members", "class_facts"):
        op.add_column(table, sa.Column("body", sa.Text(), nullable=False, server_default="{}"))
    op.add_column("class_weeks", sa.Column("secure", sa.Integer()))
    for name in ("repeats", "excused"):
        op.add_column("hand_ins", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    op.create_table(
        "class_held_work",
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("class_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("serial", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
    )
    op.execute(
        "INSERT INTO jobs (kind, subject, due, attempts) SELECT 'homework-due', id, due, 0 FROM homework"
    )
