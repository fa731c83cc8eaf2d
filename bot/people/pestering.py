"""Whom someone has blocked, and how often others' invitations have pinged them.

The rows belong to whoever is protected, so the sender's export has none of them. Erasing the sender's data
must not lift a block either, so it leaves a hash of the two ids in place of theirs.
"""

import hashlib
from collections.abc import Collection

from sqlalchemy import Connection, delete, func, select, update

from bot.clock import DAY
from bot.people.person import FormerPlayer, Person, person_column, person_in
from bot.store.sql import upsert
from bot.store.tables import blocks, invitation_pings

_pings = invitation_pings.c


def _erased(user: int, sender: int) -> int:
    digest = hashlib.blake2b(f"{user} {sender}".encode(), digest_size=7).digest()
    return person_column(FormerPlayer(1 + int.from_bytes(digest)))


def _known_as(user: int, sender: int) -> tuple[int, int]:
    return sender, _erased(user, sender)


def blocked_by(db: Connection, user: int) -> list[Person]:
    theirs = select(blocks.c.sender_id).where(blocks.c.user_id == user).order_by(blocks.c.sender_id)
    return list(map(person_in, db.scalars(theirs)))


def block(db: Connection, user: int, sender: int) -> None:
    unblock(db, user, person_in(_erased(user, sender)))
    upsert(db, blocks, {"user_id": user, "sender_id": sender})


def unblock(db: Connection, user: int, sender: Person) -> None:
    db.execute(delete(blocks).where(blocks.c.user_id == user, blocks.c.sender_id == person_column(sender)))


def blocking(db: Connection, sender: int, among: Collection[int]) -> set[int]:
    """Those of these people who have blocked the sender."""
    names = {name for user in among for name in _known_as(user, sender)}
    found = select(blocks.c.user_id).where(blocks.c.user_id.in_(among), blocks.c.sender_id.in_(names))
    return set(db.scalars(found)) if among else set()


def kept_from(db: Connection, user: int, among: Collection[int]) -> set[int]:
    """Those of these people who have blocked the user, or whom the user has."""
    theirs = set(map(person_column, blocked_by(db, user))) if among else set()
    return blocking(db, user, among) | {other for other in among if theirs & {*_known_as(user, other)}}


def pings_today(db: Connection, user: int, sender: int, now: float) -> int:
    lately = select(func.sum(_pings.pings)).where(
        _pings.user_id == user, _pings.sender_id.in_(_known_as(user, sender)), _pings.sent > now - DAY
    )
    return db.scalar(lately) or 0


def note_ping(db: Connection, match_id: int, user: int, sender: int, now: float) -> None:
    row = {"match_id": match_id, "user_id": user, "sender_id": sender, "pings": 1, "sent": now}
    upsert(db, invitation_pings, row, replacing=["sent"], adding=["pings"])


def forget_pings(db: Connection, match_id: int, users: Collection[int] | None = None) -> None:
    theirs = [] if users is None else [_pings.user_id.in_(users)]
    db.execute(delete(invitation_pings).where(_pings.match_id == match_id, *theirs))


def erase_sender(db: Connection, sender: int) -> None:
    for table in (blocks, invitation_pings):
        from_them = table.c.sender_id == sender
        for user in set(db.scalars(select(table.c.user_id).where(from_them))):
            db.execute(
                update(table)
                .where(from_them, table.c.user_id == user)
                .values(sender_id=_erased(user, sender))
            )
