"""Alembic's scripts. A revision is a four-digit number, and its file is `versions/<number>_<what>.py`."""
