"""Plans and standing orders, kept apart from their match so that nothing that shows it can leak them."""

import msgspec
from sqlalchemy import Connection, bindparam, delete, select

from bot.matches.game.parts import Orders
from bot.matches.lines import Lines
from bot.matches.model import Match, Stored
from bot.store.sql import encode, guild_column, run, upsert
from bot.store.tables import plans

_OF_MATCH = plans.c.match_id == bindparam("match")
_IN_MATCH = select(plans.c.user_id, plans.c.body).where(_OF_MATCH)
_FORGET = delete(plans).where(_OF_MATCH, plans.c.user_id == bindparam("user"))


class Prepared(Stored, frozen=True):
    """What one player has left to be played for them."""

    lines: Lines = ()
    orders: Orders | None = None


NOTHING = Prepared()


def in_match(db: Connection, match_id: int) -> dict[int, Prepared]:
    """By user."""
    rows = run(db, _IN_MATCH, match=match_id)
    return {user: msgspec.json.decode(body, type=Prepared) for user, body in rows}


def of_player(db: Connection, match_id: int, user: int) -> Prepared:
    return in_match(db, match_id).get(user, NOTHING)


def save(db: Connection, match: Match, user: int, prepared: Prepared) -> None:
    if prepared == NOTHING:
        run(db, _FORGET, match=match.id, user=user)
    else:
        key = {"match_id": match.id, "user_id": user}
        upsert(db, plans, {**key, "guild_id": guild_column(match.guild), "body": encode(prepared)})
