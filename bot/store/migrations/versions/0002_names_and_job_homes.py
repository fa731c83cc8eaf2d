"""Players' names, and which process has the first claim on a job."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("home", sa.Text(), nullable=True))
    op.create_table(
        "names",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "guild_id"),
    )
    # Those who played before names were kept are on leaderboards and brackets too.
    op.execute("""
        INSERT INTO jobs (kind, subject, due, attempts)
        SELECT 'learn-name', user_id, 0, 0
        FROM (SELECT user_id FROM seats UNION SELECT user_id FROM entrants) AS players
        WHERE user_id > 0
    """)
