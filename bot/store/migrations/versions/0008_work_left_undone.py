"""Schedules what earlier releases left undone: wrong ratings, and jobs that were dropped in an outage."""

from alembic import op

revision = "0008"
down_revision = "0007"

_SUBJECTS = {
    "rebuild-ratings": "SELECT DISTINCT guild_id AS id FROM results WHERE rating IS NOT NULL",
    "class-games": "SELECT id FROM class_games",
    "board": """SELECT id FROM matches WHERE status = 'active' AND body LIKE '%"wants_thread"%'""",
}


def upgrade() -> None:
    op.create_index("tournaments_by_guild", "tournaments", ["guild_id"])
    op.create_index("attendance_by_user", "attendance", ["user_id"])
    for kind, subjects in _SUBJECTS.items():
        op.execute(f"""
            INSERT INTO jobs (kind, subject, due, attempts)
            SELECT '{kind}', id, 0, 0 FROM ({subjects}) AS found WHERE true ON CONFLICT DO NOTHING
        """)
