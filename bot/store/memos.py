"""The bot's own few notes."""

from sqlalchemy import Connection, select

from bot.store.sql import upsert
from bot.store.tables import memos


def memo(db: Connection, name: str) -> str | None:
    value: str | None = db.scalar(select(memos.c.value).where(memos.c.name == name))
    return value


def save_memo(db: Connection, name: str, value: str) -> None:
    upsert(db, memos, {"name": name, "value": value})
