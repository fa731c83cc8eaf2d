"""A class's invitation. Joining is the learner's consent, so it says all that a tutor will see."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import ButtonStyle

from bot.client import Interaction
from bot.features.classes.access import NotJoined
from bot.features.classes.model import Register, Role
from bot.locales import _, listing, ngettext
from bot.locales.languages import in_language
from bot.people.person import mention
from cogs.features.classes.words import title
from cogs.ui import replies
from cogs.ui.screen import Button, Screen, lines, route, small


def tutors_line(roll: Register) -> str:
    tutors = roll.having(Role.TUTOR)
    return ngettext("Tutor: {names}", "Tutors: {names}", len(tutors), names=listing(map(mention, tutors)))


def learners_count(learners: int) -> str:
    return ngettext("{count} learner", "{count} learners", learners)


def public_invitation(roll: Register) -> Screen:
    with in_language(roll.group.language):
        return invitation_screen(roll)


def invitation_screen(roll: Register, first: str | None = None) -> Screen:
    who = f"{tutors_line(roll)} · {learners_count(len(roll.having(Role.LEARNER)))}"
    seen = _(
        "**From when you join, the class's tutors will see:**\n"
        "- your name, and when you last answered\n"
        "- your homework: done, late or not done\n"
        "- how much you practise, in any server or DM\n"
        "- which facts you get right first time, in homework, practice and games"
    )
    unseen = _(
        "They won't see your earlier work, or what you typed. They can add other tutors, and save the marks. "
        "Other learners never see your marks, but a homework reminder mentions you in the channel unless "
        "you pick DMs in `/settings`. `/class leave` deletes your marks from the class."
    )
    join = Button(_("Join class"), route("class-join", roll.group.id), ButtonStyle.success)
    return Screen([first, lines(f"### 🎓 {title(roll.group)}", who), seen, small(unseen), [join]])


@asynccontextmanager
async def inviting_strangers(interaction: Interaction) -> AsyncIterator[None]:
    """Someone who has not joined gets the invitation, which may be far up the channel by now."""
    try:
        yield
    except NotJoined as refusal:
        await replies.show(interaction, invitation_screen(refusal.roll, str(refusal)))
