"""A class's invitation. Joining is the learner's consent, so it says all that a tutor will see."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import ButtonStyle

from bot.client import Interaction
from bot.features.classes import limits
from bot.features.classes.access import NotJoined
from bot.features.classes.model import Post, Register, Role
from bot.locales import _
from bot.locales.languages import in_language
from bot.locales.signs import separator
from cogs.features.classes.words import learners_count, title, tutors_line
from cogs.ui import replies
from cogs.ui.place import actor
from cogs.ui.screen import GREY, Button, Screen, lines, route, small


def public_invitation(roll: Register) -> Screen:
    with in_language(roll.group.language):
        if roll.group.closed is not None:
            return Screen([lines(f"### 🎓 {title(roll.group)}", _("This class is closed."))], GREY)
        return _invitation(roll, route("class-join", roll.group.id))


def _invitation(roll: Register, join: str, first: str | None = None) -> Screen:
    who = f"{tutors_line(roll)}{separator()}{learners_count(len(roll.having(Role.LEARNER)))}"
    seen = _(
        "**Once you join, its tutors will see:**\n"
        "- your name, and when you're away\n"
        "- your homework, and roughly how long it takes\n"
        "- when you practise, in any server or DM, and which facts you get right"
    )
    unseen = _(
        "Only tutors see this, and they can save it. You're told of a new tutor. "
        "`/class leave` hides your marks at once, and deletes them after {days} days.",
        days=limits.KEPT_DAYS,
    )
    button = Button(_("Join class"), join, ButtonStyle.success)
    return Screen([first, lines(f"### 🎓 {title(roll.group)}", who), seen, small(unseen), [button]])


async def post_invitation(interaction: Interaction, roll: Register) -> None:
    post = Post(actor(interaction).venue.channel, await replies.post(interaction, public_invitation(roll)))
    await interaction.client.app.classes.note_invitation(roll.group.id, post)


@asynccontextmanager
async def inviting_strangers(interaction: Interaction, roll_call: int | None = None) -> AsyncIterator[None]:
    """Someone who has not joined gets the invitation, which may be far up the channel by now."""
    try:
        yield
    except NotJoined as refusal:
        class_id = refusal.roll.group.id
        join = route("class-join-here", class_id, roll_call) if roll_call else route("class-join", class_id)
        await replies.show(interaction, _invitation(refusal.roll, join, str(refusal)))
