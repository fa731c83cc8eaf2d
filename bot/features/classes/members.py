"""Making and closing a class, and coming and going. Nothing is deleted until `limits.KEPT` has passed."""

import unicodedata

from msgspec.structs import replace

from bot.errors import Refusal
from bot.features.classes import access, limits, marks, rows, setting
from bot.features.classes.access import ClassRef, Purpose
from bot.features.classes.model import Class, Member, Post, Register, Role, is_set_for
from bot.features.classes.news import ClassClosed, NewTutor
from bot.locales import _
from bot.locales.languages import code_for
from bot.people import channels, news, preferences
from bot.people.actor import Actor
from bot.people.languages import public_code
from bot.people.person import FormerPlayer, mention
from bot.store import jobs, tables
from bot.store.jobs import Job, JobKind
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


def _is_full(groups: list[Class], most: int) -> bool:
    """As many again may be closed."""
    return sum(group.closed is None for group in groups) >= most or len(groups) >= 2 * most


def _check_may_teach(tx: Transaction, user: int, but_for: int | None = None) -> None:
    taught = [group for group in rows.of_user(tx.db, user, [Role.TUTOR]) if group.id != but_for]
    if _is_full(taught, limits.CLASSES_TAUGHT):
        raise Refusal(
            _(
                "One person can teach up to {most} classes. Close one with `/class close` first.",
                most=limits.CLASSES_TAUGHT,
            ),
            code="too-many-classes",
        )


def _check_room(tx: Transaction, guild: int, name: str, but_for: int | None = None) -> None:
    here = [group for group in rows.in_server(tx.db, guild) if group.id != but_for]
    if any(group.name.casefold() == name.casefold() and group.closed is None for group in here):
        raise Refusal(
            _("This server has a class of that name. Pick another, or find yours with `/class members`."),
            code="class-name-taken",
        )
    if _is_full(here, limits.CLASSES_IN_A_SERVER):
        raise Refusal(
            _(
                "A server can have up to {most} classes. "
                "Ask a manager to close an old one with `/class close`.",
                most=limits.CLASSES_IN_A_SERVER,
            ),
            code="server-full-of-classes",
        )


def create(tx: Transaction, actor: Actor, typed_name: str) -> Register:
    guild, name = access.server_of(actor), _read_name(typed_name)
    channels.require_allowed(tx, actor.venue)
    preferences.remember_server(tx.db, guild)
    _check_room(tx, guild, name)
    _check_may_teach(tx, actor.user)
    class_id = new_id(tx.db, tables.classes, tx.now, tx.rng)
    group = Class(
        class_id, guild, actor.venue.channel, name, public_code(tx, actor.venue), tells_of_pace=True
    )
    rows.save(tx.db, group)
    rows.set_member(tx.db, group, Member(actor.user, Role.TUTOR, tx.now))
    return rows.roll_of(tx.db, group)


def note_invitation(tx: Transaction, class_id: int, post: Post) -> None:
    if (group := rows.load(tx.db, class_id)) and post not in group.invitations:
        rows.save(tx.db, replace(group, invitations=(*group.invitations, post)[-limits.INVITATIONS :]))


def _changed(tx: Transaction, group: Class) -> Register:
    """Its public messages follow."""
    rows.save(tx.db, group)
    tx.schedule(JobKind.CLASS_INVITATIONS, group.id)
    for work in rows.homework_of(tx.db, group.id, tx.now):
        tx.schedule(JobKind.HOMEWORK_POSTS, work.id)
    return rows.roll_of(tx.db, group)


def rename(tx: Transaction, actor: Actor, class_id: int, typed_name: str) -> Register:
    group, name = access.find(tx, actor, class_id, Purpose.TEACH).group, _read_name(typed_name)
    _check_room(tx, group.guild, name, group.id)
    return _changed(tx, replace(group, name=name))


def set_language(tx: Transaction, actor: Actor, class_id: int, code: str) -> Register:
    return _changed(
        tx, replace(access.find(tx, actor, class_id, Purpose.TEACH).group, language=code_for(code))
    )


def _redraw_roll_calls(tx: Transaction, user: int) -> None:
    """Or a tutor would go on seeing as present someone who can't be dealt in."""
    for games_id in rows.roll_calls_answered(tx.db, user):
        tx.schedule(JobKind.CLASS_GAMES, games_id)


def _recast(tx: Transaction, group: Class, user: int, role: Role, since: float | None = None) -> Register:
    """For any role but a learner's, so their marks are hidden."""
    before = rows.member(tx.db, group.id, user) or Member(user, role, tx.now)
    hidden_since = tx.now if before.role is Role.LEARNER else before.hidden_since
    _redraw_roll_calls(tx, user)
    rows.withdraw_attendance(tx.db, group.id, user)
    marks.take_held(tx.db, group.id, user)
    if role is Role.LEFT and hidden_since is None:
        rows.drop_members(tx.db, group.id, [user])
    else:
        rows.set_member(
            tx.db, group, replace(before, role=role, joined=since or before.joined, hidden_since=hidden_since)
        )
    if hidden_since is not None:
        tx.schedule(JobKind.CLASS_TIDY, group.id, hidden_since + limits.KEPT)
    if Role.TUTOR in (role, before.role):
        tx.schedule(JobKind.CLASS_INVITATIONS, group.id)
    return rows.roll_of(tx.db, group)


def _check_may_join(tx: Transaction, roll: Register, user: int) -> None:
    if len(roll.having(Role.LEARNER)) >= limits.LEARNERS:
        raise Refusal(
            _("That class is full: it takes up to {most} learners. Tell its tutor.", most=limits.LEARNERS),
            code="class-full",
        )
    if len(rows.learning_in(tx.db, user)) >= limits.CLASSES_JOINED:
        raise Refusal(
            _(
                "You can be in up to {most} classes. Leave one with `/class leave` first.",
                most=limits.CLASSES_JOINED,
            ),
            code="too-many-classes",
        )


def _returning(tx: Transaction, group: Class, user: int) -> Member | None:
    """Someone whose marks are still kept. They owe nothing that fell due while they were out."""
    before = rows.member(tx.db, group.id, user)
    if before is None or before.hidden_since is None or tx.now >= before.hidden_since + limits.KEPT:
        marks.forget(tx.db, group.id, [user])
        return None
    hand_ins = marks.hand_ins_of(tx.db, group.id, user)
    for work in rows.homework_of(tx.db, group.id, before.hidden_since):
        if work.due < tx.now and is_set_for(work, before, hand_ins):
            marks.excuse(tx.db, group, work.id, user, True)
    return replace(before, role=Role.LEARNER, hidden_since=None)


def join(tx: Transaction, actor: Actor, class_id: int, handle: str | None = None) -> Register:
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
    _check_may_join(tx, roll, actor.user)
    group = replace(roll.group, channel=actor.venue.channel)
    newcomer = Member(actor.user, Role.LEARNER, tx.now, None, group.tells_of_pace or None, handle)
    rows.set_member(tx.db, group, _returning(tx, group, actor.user) or newcomer)
    rows.save(tx.db, group)
    return rows.roll_of(tx.db, group)


def share_pace(tx: Transaction, actor: Actor, class_id: int, shares: bool) -> None:
    group = access.load(tx, class_id)
    rows.set_member(tx.db, group, replace(access.require_learner(tx, group, actor), shares_pace=shares))
    if not shares:
        marks.forget_pace(tx.db, group, actor.user)


def leavable(tx: Transaction, actor: Actor, ref: ClassRef) -> Register:
    roll = access.find(tx, actor, ref, Purpose.LEAVE)
    if roll.having(Role.TUTOR) == [actor.user] and roll.group.closed is None:
        raise Refusal(
            _("You're its only tutor. Add another with `/class members`, or end it with `/class close`."),
            code="last-tutor",
        )
    return roll


def leave(tx: Transaction, actor: Actor, class_id: int) -> Class:
    return _recast(tx, leavable(tx, actor, class_id).group, actor.user, Role.LEFT).group


def lose(tx: Transaction, group: Class, learner: int) -> None:
    """They have left its server."""
    _recast(tx, group, learner, Role.LEFT)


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
    roll = _recast(tx, roll.group, user, Role.TUTOR, max(tx.now, latest + 1))
    news.post(tx, NewTutor(class_id), roll.having(Role.LEARNER), roll.group.guild, wait=0)
    return roll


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
    return _recast(tx, roll.group, user, Role.REMOVED)


def allow_back(tx: Transaction, actor: Actor, class_id: int, user: int) -> Register:
    """They have to join again themselves, since joining is their consent."""
    roll = access.find(tx, actor, class_id, Purpose.TEACH)
    return _recast(tx, roll.group, user, Role.LEFT) if roll.role_of(user) is Role.REMOVED else roll


def close(tx: Transaction, actor: Actor, class_id: int) -> Class:
    roll = access.find(tx, actor, class_id, Purpose.CLOSE)
    rows.drop_all_games(tx.db, class_id)
    tx.schedule(JobKind.CLASS_TIDY, class_id, tx.now + limits.KEPT)
    others = set(roll.having(Role.TUTOR)) - {actor.user}
    news.post(tx, ClassClosed(class_id), others, roll.group.guild, wait=0)
    return _changed(tx, replace(roll.group, closed=tx.now)).group


def reopen(tx: Transaction, actor: Actor, class_id: int) -> None:
    group = access.find(tx, actor, class_id, Purpose.READ).group
    if group.closed is not None:
        _check_room(tx, group.guild, group.name, class_id)
        _check_may_teach(tx, actor.user, class_id)
        for work in rows.homework_of(tx.db, class_id, group.closed):
            setting.schedule(tx, work)
        _changed(tx, replace(group, closed=None))


def tidy(tx: Transaction, job: Job) -> float | None:
    group = rows.load(tx.db, job.subject)
    if group is None:
        return None
    roll, expired = rows.roll_of(tx.db, group), tx.now - limits.KEPT
    if group.closed is not None and group.closed <= expired:
        rows.drop_class(tx.db, roll)
        return None
    for member in roll.members:
        if member.hidden_since is not None and member.hidden_since <= expired:
            rows.drop_members(tx.db, group.id, [member.user])
            if member.role is not Role.LEFT:
                rows.set_member(tx.db, group, replace(member, hidden_since=None, shares_pace=None))
    times = (group.closed, *(member.hidden_since for member in roll.members))
    return min((each + limits.KEPT for each in times if each is not None and each > expired), default=None)


def before_erasing(tx: Transaction, user: int, former: FormerPlayer) -> bool:
    """A class can't go on without a tutor. Erasing deletes the person's own rows anyway."""
    _redraw_roll_calls(tx, user)
    jobs.cancel(tx.db, JobKind.CLASS_HELD_WORK, user)
    for group in rows.of_user(tx.db, user, [Role.TUTOR]):
        roll = rows.roll_of(tx.db, group)
        if roll.having(Role.TUTOR) == [user]:
            rows.drop_class(tx.db, roll)
        else:
            tx.schedule(JobKind.CLASS_INVITATIONS, group.id)
    return True


def _exported_homework(tx: Transaction, group: Class, user: int) -> list[dict[str, object]]:
    """Work for chosen learners is known only to them and the tutors."""
    member, hand_ins = rows.member(tx.db, group.id, user), marks.hand_ins_of(tx.db, group.id, user)
    role = member.role if member else None
    return [
        {"id": str(work.id), "tables": work.tables, "facts": work.facts, "kind": work.kind}
        | {"questions": work.questions, "due": work.due}
        for work in rows.homework_of(tx.db, group.id)
        if role is Role.TUTOR or work.id in hand_ins or (role is Role.LEARNER and not work.for_some)
    ]


def export(tx: Transaction, user: int) -> dict[str, object]:
    """What their own rows refer to. Not even a tutor's has other people's marks."""
    theirs = [
        {"id": str(group.id), "name": group.name, "homework": _exported_homework(tx, group, user)}
        for group in rows.of_user(tx.db, user, list(Role))
    ]
    return {"classes": theirs}
