"""Which class a command or a control means, and who may do what in it."""

from enum import Enum, auto

from bot.errors import Refusal
from bot.features.classes import rows
from bot.features.classes.model import Class, Member, Register, Role
from bot.locales import _
from bot.locales.typed_words import folded
from bot.people.actor import Actor
from bot.store.transaction import Transaction

ClassRef = int | str | None
"""A control's id, what was typed or picked for the option `class`, or nothing."""


class Purpose(Enum):
    TEACH = auto()
    READ = auto()
    """As a tutor, who can still do that once it is closed."""
    LEAVE = auto()
    CLOSE = auto()


class NotJoined(Refusal):
    """Carries the class, so that its invitation can be shown instead."""

    def __init__(self, roll: Register) -> None:
        super().__init__(_("That is for the class's learners. Tap **Join class** first."), code="not-joined")
        self.roll = roll


def server_of(actor: Actor) -> int:
    return actor.venue.require_server(_("Classes live in a server, not in a DM. Try it in a channel there."))


def _closed() -> Refusal:
    return Refusal(_("That class has been closed. Ask its tutor if there is a new one."), code="class-closed")


def load(tx: Transaction, class_id: int) -> Class:
    group = rows.load(tx.db, class_id)
    if group is None or group.closed is not None:
        raise _closed()
    return group


def candidates(tx: Transaction, actor: Actor, purpose: Purpose) -> list[Class]:
    """The classes in which the actor may do it, the open ones first. Only leaving works from anywhere."""
    guild = actor.venue.guild
    if purpose is Purpose.LEAVE:
        found = rows.of_user(tx.db, actor.user, (Role.TUTOR, Role.LEARNER))
    elif purpose is Purpose.CLOSE and actor.manages_server and guild:
        found = rows.in_server(tx.db, guild)
    else:
        found = [group for group in rows.of_user(tx.db, actor.user, [Role.TUTOR]) if group.guild == guild]
    return sorted(found, key=lambda group: group.closed is not None)


def _not_yours(purpose: Purpose) -> Refusal:
    if purpose is Purpose.LEAVE:
        return Refusal(_("You're not in a class, so there is nothing to leave."), code="not-in-class")
    if purpose is Purpose.CLOSE:
        why = _(
            "Only a class's tutors, and those with Manage Server, can close it. You have none to close here."
        )
        return Refusal(why, code="tutors-only")
    return Refusal(
        _(
            "That is only for a class's tutors. Learners find their homework in `/play`, and their own "
            "marks in `/progress`. To teach a class of your own, use `/class create`."
        ),
        code="tutors-only",
    )


def _named(mine: list[Class], text: str) -> list[Class]:
    wanted = " ".join(text.split()).casefold()
    exact = [group for group in mine if wanted in (str(group.id), group.name.casefold())]
    part = folded(text) or wanted
    return exact or [group for group in mine if wanted in group.name.casefold() or part in folded(group.name)]


def find(tx: Transaction, actor: Actor, ref: ClassRef, purpose: Purpose) -> Register:
    """The one gate to a class's marks and controls. It looks at who is a member now, whatever was shown."""
    if purpose is not Purpose.LEAVE:
        server_of(actor)
    if isinstance(ref, int) and rows.load(tx.db, ref) is None:
        raise _closed()
    mine = [group for group in candidates(tx, actor, purpose) if not isinstance(ref, int) or group.id == ref]
    if not mine:
        raise _not_yours(purpose)
    found = _named(mine, ref) if isinstance(ref, str) else mine
    if not found:
        raise Refusal(
            _("You have no class of that name here. Pick one from the list under `class`."),
            code="no-such-class",
        )
    found = [group for group in found if group.closed is None] or found
    found = [group for group in found if group.guild == actor.venue.guild] or found
    if len(found) > 1:
        raise Refusal(
            _("You have several classes here. Say which, with the option `class`."), code="which-class"
        )
    if found[0].closed is not None and purpose in (Purpose.TEACH, Purpose.CLOSE):
        raise Refusal(
            _("That class is closed. A tutor can reopen it from `/class marks`."), code="class-closed"
        )
    return rows.roll_of(tx.db, found[0])


def require_not_removed(role: Role | None) -> None:
    if role is Role.REMOVED:
        raise Refusal(_("A tutor took you out of that class. Ask them to let you back in."), code="removed")


def require_learner(tx: Transaction, group: Class, actor: Actor) -> Member:
    member = rows.member(tx.db, group.id, actor.user)
    if member is None or member.role is Role.LEFT:
        if actor.venue.guild == group.guild:
            raise NotJoined(rows.roll_of(tx.db, group))
        raise not_in_class()
    require_not_removed(member.role)
    if member.role is Role.TUTOR:
        raise Refusal(
            _("That button is for your learners. See how they do with `/class marks`, or try `/practice`."),
            code="learners-only",
        )
    return member


def not_in_class() -> Refusal:
    return Refusal(_("You're not in that class now. Ask its tutor for the invitation."), code="not-in-class")


def not_a_learner() -> Refusal:
    return Refusal(
        _("That person isn't a learner in this class now. See who is with `/class members`."),
        code="not-a-learner",
    )
