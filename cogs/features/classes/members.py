"""The controls for joining, leaving, closing and looking after a class's members."""

from collections.abc import Sequence
from functools import partial

import discord
from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.features.classes import limits, members
from bot.features.classes.model import Class, Register, Role
from bot.locales import _, series
from bot.people.person import mention
from cogs.features.classes.homework import to_do_blocks
from cogs.features.classes.invitation import learners_count, public_invitation, tutors_line
from cogs.features.classes.words import title
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, MENU_OPTIONS, Button, Menu, PersonPicker, Screen, lines, pager, route, small


async def people_menu(
    interaction: Interaction, placeholder: str, users: Sequence[int], action_name: str, class_id: int
) -> Menu | None:
    known = await interaction.client.app.names.of(interaction.guild_id, users)
    options = [Button(known.get(user, str(user)), route(action_name, class_id, user)) for user in users]
    return Menu(placeholder, options) if options else None


async def show_members(
    interaction: Interaction, roll: Register, page: int = 0, news: str | None = None
) -> None:
    group, removable = roll.group, members.removable(roll, interaction.user.id)
    known = await interaction.client.app.names.of(group.guild, [each.user for each in roll.members])
    everyone = sorted(
        [*removable, *roll.having(Role.REMOVED)], key=lambda user: known.get(user, "").casefold()
    )
    last = max(0, len(everyone) - 1) // MENU_OPTIONS
    page = min(page, last)
    shown = everyone[page * MENU_OPTIONS :][:MENU_OPTIONS]
    learners, removed = (
        [user for user in shown if roll.role_of(user) is role] for role in (Role.LEARNER, Role.REMOVED)
    )
    count = learners_count(len(roll.having(Role.LEARNER)))
    room = _(
        "A class takes up to {learners} learners and {tutors} tutors.",
        learners=limits.LEARNERS,
        tutors=limits.TUTORS,
    )
    to_remove = [user for user in shown if user in removable]
    blocks = [
        news,
        lines(f"### {title(group)}", tutors_line(roll)),
        lines(f"**{count}**", series(map(mention, learners)), small(room)),
        pager(page, last, lambda page: route("class-members", group.id, page)),
        await people_menu(interaction, _("Remove someone…"), to_remove, "class-remove-ask", group.id),
        await people_menu(interaction, _("Let someone back in…"), removed, "class-allow", group.id),
        PersonPicker(_("Add a tutor…"), route("class-tutor-ask", group.id)),
        [Button(_("Post the invitation here"), route("class-invite", group.id))],
    ]
    await replies.show(interaction, Screen(blocks))


async def confirm(interaction: Interaction, question: str, yes: Button, no: str | None = None) -> None:
    """`no` is the route back."""
    await replies.show(
        interaction, Screen([question, [yes, Button(_("Cancel"), no or route("class-cancel"))]])
    )


def _new_tutor(group: Class, user: int) -> Screen:
    news = _(
        "🎓 {person} is now a tutor of **{name}**, and can see its marks with `/class marks`.",
        person=mention(user),
        name=title(group),
    )
    return Screen([news])


def _closed(group: Class, user: int) -> Screen:
    news = _(
        "🎓 {person} closed **{name}**. Its homework and marks are deleted. "
        "Everyone keeps their own `/progress`.",
        person=mention(user),
        name=title(group),
    )
    return Screen([news])


class Members(Cog):
    @action("class-join")
    async def join(self, interaction: Interaction, class_id: int) -> None:
        roll = await self.app.classes.join(actor(interaction), class_id)
        tasks = [
            each for each in await self.app.classes.to_do(actor(interaction)) if each.group == roll.group
        ]
        welcome = lines(_("✅ You're in **{name}**.", name=title(roll.group)), small(tutors_line(roll)))
        none_yet = _("No homework is waiting. It will be posted in the channel, and listed in `/play`.")
        if not place.from_private_panel(interaction):
            await replies.update(interaction, public_invitation(roll))
        await replies.show(interaction, Screen([welcome, *(to_do_blocks(tasks) or [none_yet])], GREEN))

    @action("class-invite")
    async def invite(self, interaction: Interaction, class_id: int) -> None:
        roll = await self.app.classes.roll(actor(interaction), class_id)
        await replies.share_where_allowed(interaction, partial(public_invitation, roll))

    @action("class-members")
    async def page(self, interaction: Interaction, class_id: int, page: int) -> None:
        await show_members(interaction, await self.app.classes.roll(actor(interaction), class_id), page)

    @action("class-remove-ask")
    async def ask_removal(self, interaction: Interaction, class_id: int, user: int) -> None:
        await self.app.classes.roll(actor(interaction), class_id)
        question = _(
            "Remove {person}? Their marks in this class are deleted, and they can't join again "
            "unless you let them.",
            person=mention(user),
        )
        yes = Button(_("Yes, remove"), route("class-remove", class_id, user), ButtonStyle.danger)
        await confirm(interaction, question, yes, route("class-members", class_id, 0))

    @action("class-remove")
    async def remove(self, interaction: Interaction, class_id: int, user: int) -> None:
        roll = await self.app.classes.remove(actor(interaction), class_id, user)
        await show_members(
            interaction, roll, news=_("✅ {person} is out of the class.", person=mention(user))
        )

    @action("class-allow")
    async def allow_back(self, interaction: Interaction, class_id: int, user: int) -> None:
        roll = await self.app.classes.allow_back(actor(interaction), class_id, user)
        news = _("✅ {person} can tap **Join class** again.", person=mention(user))
        await show_members(interaction, roll, news=news)

    @action("class-tutor-ask")
    async def ask_tutor(self, interaction: Interaction, class_id: int) -> None:
        roll = await self.app.classes.roll(actor(interaction), class_id)
        person = next(iter(place.picked(interaction)), None)
        if not isinstance(person, discord.Member) or person.bot:
            raise Refusal(
                _("A tutor has to be a person in this server. Pick someone else."), code="not-a-member"
            )
        question = _(
            "Make {person} a tutor? They will see every learner's marks, and I'll say so in this channel.",
            person=mention(person.id),
        )
        if roll.role_of(person.id) is Role.LEARNER:
            question = lines(question, _("Their own marks in this class are deleted."))
        yes = Button(_("Yes, add them"), route("class-tutor", class_id, person.id), ButtonStyle.primary)
        await confirm(interaction, question, yes, route("class-members", class_id, 0))

    @action("class-tutor")
    async def add_tutor(self, interaction: Interaction, class_id: int, user: int) -> None:
        roll = await self.app.classes.add_tutor(actor(interaction), class_id, user)
        await show_members(interaction, roll)
        await replies.share(interaction, partial(_new_tutor, roll.group, user), ping=[user])

    @action("class-leave")
    async def leave(self, interaction: Interaction, class_id: int) -> None:
        group = await self.app.classes.leave(actor(interaction), class_id)
        news = _("✅ You've left **{name}**. Its tutors see nothing more of you.", name=title(group))
        await replies.show(interaction, Screen([news], GREEN))

    @action("class-close")
    async def close(self, interaction: Interaction, class_id: int) -> None:
        group = await self.app.classes.close(actor(interaction), class_id)
        await replies.show(interaction, Screen([_("✅ Done.")], GREEN))
        await replies.share_where_allowed(interaction, partial(_closed, group, interaction.user.id))

    @action("class-cancel")
    async def cancel(self, interaction: Interaction) -> None:
        await replies.show(interaction, Screen([_("Nothing changed.")]))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Members(bot))
