"""Making and closing a class, and coming and going."""

import unicodedata

from bot.errors import Refusal
from bot.features.classes import access, limits, rows
from bot.features.classes.access import ClassRef, Purpose
from bot.features.classes.model import Class, Member, Register, Role
from bot.locales import _
from bot.people import channels, preferences
from bot.people.actor import Actor
from bot.people.languages import public_code
from bot.people.person import FormerPlayer, mention
from bot.store import tables
from bot.store.jobs import JobKind
from bot.store.sql import new_id
from bot.store.transaction import Transaction


def _read_name(text: str) -> str:
    kept = (each for each in text if each.isspace() or unicodedata.category(each) not in ("Cc", "Cs"))
    name = " ".join("".join(kept).split())
    if len(name) > limits.NAME_LENGTH or not any(unicodedata.category(each)[0] in "LNS" for each in name):
        raise Refusal(
            _(
                "Give the class a name of up to {most} characters, like `Monday maths`.",
                most=limits.NAME_LENGTH,
            ),
            code="bad-class-name",
        )
    return name


def _check_may_teach(tx: Transaction, user: int) -> None:
    if len(rows.of_user(tx.db, user, [Role.TUTOR])) >= limits.CLASSES_TAUGHT:
        raise Refusal(
            _(
                "One person can teach up to {most} classes. Close one with `/class close` first.",
                most=limits.CLASSES_TAUGHT,
            ),
            code="too-many-classes",
        )


def create(tx: Transaction, actor: Actor, typed_name: str) -> Register:
    guild, name = access.server_of(actor), _read_name(typed_name)
    channels.require_allowed(tx, actor.venue)
    preferences.remember_server(tx.db, guild)
    here = rows.in_server(tx.db, guild)
    if any(group.name.casefold() == name.casefold() for group in here):
        raise Refusal(
            _("This server has a class of that name. Pick another, or find yours with `/class members`."),
            code="class-name-taken",
        )
    if len(here) >= limits.CLASSES_IN_A_SERVER:
        raise Refusal(
            _(
                "A server can have up to {most} classes. "
                "Ask a manager to close an old one with `/class close`.",
                most=limits.CLASSES_IN_A_SERVER,
            ),
            code="server-full-of-classes",
        )
    _check_may_teach(tx, actor.user)
    class_id = new_id(tx.db, tables.classes, tx.now, tx.rng)
    group = Class(class_id, guild, actor.venue.channel, name, public_code(tx, actor.venue))
    rows.create(tx.db, group)
    return _with(tx, group, actor.user, Role.TUTOR)


def _redraw_roll_calls(tx: Transaction, user: int) -> None:
    """Or a tutor would go on seeing as present someone who can't be dealt in."""
    for games_id in rows.roll_calls_answered(tx.db, user):
        tx.schedule(JobKind.CLASS_GAMES, games_id)


def _with(tx: Transaction, group: Class, user: int, role: Role, since: float | None = None) -> Register:
    """Whatever they were before is forgotten, with its marks."""
    _redraw_roll_calls(tx, user)
    rows.drop_members(tx.db, group.id, [user])
    rows.set_member(tx.db, group, Member(user, role, tx.now if since is None else since))
    return rows.roll_of(tx.db, group)


def join(tx: Transaction, actor: Actor, class_id: int) -> Register:
    roll = rows.roll_of(tx.db, access.load(tx, class_id))
    role = roll.role_of(actor.user)
    access.require_not_removed(role)
    if access.server_of(actor) != roll.group.guild:
        raise Refusal(_("That class is in another server. Join it there."), code="other-server")
    if role is Role.TUTOR:
        raise Refusal(
            _("You teach this class. Once learners have joined, set work with `/class homework`."),
            code="learners-only",
        )
    if role is Role.LEARNER:
        return roll
    if len(roll.having(Role.LEARNER)) >= limits.LEARNERS:
        raise Refusal(
            _("That class is full: it takes up to {most} learners. Tell its tutor.", most=limits.LEARNERS),
            code="class-full",
        )
    if len(rows.of_user(tx.db, actor.user, [Role.LEARNER])) >= limits.CLASSES_JOINED:
        raise Refusal(
            _(
                "You can be in up to {most} classes. Leave one with `/class leave` first.",
                most=limits.CLASSES_JOINED,
            ),
            code="too-many-classes",
        )
    return _with(tx, roll.group, actor.user, Role.LEARNER)


def leavable(tx: Transaction, actor: Actor, ref: ClassRef) -> Register:
    roll = access.find(tx, actor, ref, Purpose.LEAVE)
    if roll.having(Role.TUTOR) == [actor.user]:
        raise Refusal(
            _("You're its only tutor. Add another with `/class members`, or end it with `/class close`."),
            code="last-tutor",
        )
    return roll


def leave(tx: Transaction, actor: Actor, class_id: int) -> Class:
    group = leavable(tx, actor, class_id).group
    _redraw_roll_calls(tx, actor.user)
    rows.drop_members(tx.db, group.id, [actor.user])
    return group


def add_tutor(tx: Transaction, actor: Actor, class_id: int, user: int) -> Register:
    roll = access.find(tx, actor, class_id, Purpose.TEACH)
    if roll.role_of(user) is Role.TUTOR:
        raise Refusal(
            _("{person} is already a tutor of this class.", person=mention(user)), code="already-in"
        )
    if len(roll.having(Role.TUTOR)) >= limits.TUTORS:
        raise Refusal(
            _("A class can have up to {most} tutors. One has to leave first.", most=limits.TUTORS),
            code="too-many-tutors",
        )
    _check_may_teach(tx, user)
    # Who came first decides who may remove whom, so a clock that stands or goes back must not blur it.
    latest = max(member.joined for member in roll.members if member.role is Role.TUTOR)
    return _with(tx, roll.group, user, Role.TUTOR, max(tx.now, latest + 1))


def removable(roll: Register, tutor: int) -> list[int]:
    """Learners, and tutors who came later: so nobody can take a class from the one who let them in."""
    tutors = roll.having(Role.TUTOR)
    return [*tutors[tutors.index(tutor) + 1 :], *roll.having(Role.LEARNER)]


def remove(tx: Transaction, actor: Actor, class_id: int, user: int) -> Register:
    roll = access.find(tx, actor, class_id, Purpose.TEACH)
    if user not in removable(roll, actor.user):
        raise Refusal(
            _(
                "You can remove learners, and tutors who came after you. "
                "See who is left with `/class members`."
            ),
            code="cannot-remove",
        )
    return _with(tx, roll.group, user, Role.REMOVED)


def allow_back(tx: Transaction, actor: Actor, class_id: int, user: int) -> Register:
    """They have to join again themselves, since joining is their consent."""
    roll = access.find(tx, actor, class_id, Purpose.TEACH)
    if roll.role_of(user) is Role.REMOVED:
        rows.drop_members(tx.db, class_id, [user])
    return rows.roll_of(tx.db, roll.group)


def close(tx: Transaction, actor: Actor, class_id: int) -> Class:
    roll = access.find(tx, actor, class_id, Purpose.CLOSE)
    rows.close(tx.db, roll)
    return roll.group


def before_erasing(tx: Transaction, user: int, former: FormerPlayer) -> bool:
    """A class can't go on without a tutor. Erasing deletes the person's own rows anyway."""
    _redraw_roll_calls(tx, user)
    for group in rows.of_user(tx.db, user, [Role.TUTOR]):
        roll = rows.roll_of(tx.db, group)
        if roll.having(Role.TUTOR) == [user]:
            rows.close(tx.db, roll)
    return True


def export(tx: Transaction, user: int) -> dict[str, object]:
    """What their own rows refer to. Not even a tutor's has other people's marks."""
    theirs = [
        {
            "id": str(group.id),
            "name": group.name,
            "homework": [
                {
                    "id": str(work.id),
                    "tables": work.tables,
                    "kind": work.kind,
                    "questions": work.questions,
                    "due": work.due,
                }
                for work in rows.homework_of(tx.db, group.id)
            ],
        }
        for group in rows.of_user(tx.db, user, (Role.TUTOR, Role.LEARNER))
    ]
    return {"classes": theirs}
