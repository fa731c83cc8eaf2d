"""The database. Its queries are plain functions of a connection, the same on SQLite and PostgreSQL."""

from bot.store.database import Database, open_database

__all__ = ["Database", "open_database"]
