"""Which of a learner's work reaches a class. Sharing ends when they leave its server.

Discord does not tell the bot of that. So what they do elsewhere is held back until they have acted in that
server again, or Discord has said that they are still in it.
"""

from dataclasses import replace

from bot.features.classes import limits, marks, members, rows
from bot.features.classes.model import Class, Role
from bot.learning.answers import Work
from bot.people import preferences
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction


def count(tx: Transaction, user: int, work: Work) -> None:
    for group in rows.learning_in(tx.db, user):
        if work.guild == group.guild:
            _release(tx, group, user, work)
        else:
            marks.hold(tx.db, group, user, replace(work, guild=None, pace=None))
            tx.schedule(JobKind.CLASS_HELD_WORK, user, tx.now + limits.HELD)


def settings_changed(tx: Transaction, user: int) -> None:
    """Tutors see a learner's holiday, which can be set from anywhere."""
    if preferences.player(tx.db, user).away_until(tx.now) and rows.learning_in(tx.db, user):
        tx.schedule(JobKind.CLASS_HELD_WORK, user)


def servers_to_ask(tx: Transaction, user: int) -> set[int]:
    is_away = preferences.player(tx.db, user).away_until(tx.now)
    showing_holiday = [group.guild for group in rows.learning_in(tx.db, user)] if is_away else []
    return {*marks.servers_holding(tx.db, user), *showing_holiday}


def _release(tx: Transaction, group: Class, user: int, *more: Work) -> None:
    member = rows.member(tx.db, group.id, user)
    for work in (*marks.take_held(tx.db, group.id, user), *more):
        marks.add(tx.db, group, user, work if member and member.shares_pace else replace(work, pace=None))


def settle(tx: Transaction, user: int, guild: int, is_in_server: bool | None) -> None:
    """With Discord's answer. If it gives none, the work stays theirs alone."""
    for group in (each for each in rows.of_user(tx.db, user, [Role.LEARNER]) if each.guild == guild):
        if is_in_server is None:
            marks.take_held(tx.db, group.id, user)
        elif is_in_server:
            _release(tx, group, user)
        else:
            members.lose(tx, group, user)
