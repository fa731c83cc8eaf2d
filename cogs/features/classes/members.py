"""The controls for joining, leaving, closing and looking after a class's members."""

from collections.abc import Mapping
from functools import partial

import discord
from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.features.classes import limits, members
from bot.features.classes.access import ClassRef
from bot.features.classes.model import Class, Post, Register, Role
from bot.locales import _, series
from bot.locales.languages import languages, own_name
from bot.people.names import Name
from bot.people.person import mention
from cogs.features.classes.homework import to_do_blocks
from cogs.features.classes.invitation import post_invitation, public_invitation
from cogs.features.classes.words import kept_until, label, learners_count, title, tutors_line
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, Button, Menu, PersonPicker, Screen, lines, pager, route, small

_A_PAGE = 15


def people_menu(placeholder: str, names: Mapping[int, str], action_name: str, class_id: int) -> Menu | None:
    options = [Button(name, route(action_name, class_id, user)) for user, name in names.items()]
    return Menu(placeholder, options) if options else None


async def show_members(
    interaction: Interaction, roll: Register, page: int = 0, news: str | None = None
) -> None:
    group, removable = roll.group, members.removable(roll, interaction.user.id)
    known = await interaction.client.app.classes.labels(roll)
    everyone = sorted([*removable, *roll.having(Role.REMOVED)], key=lambda user: known[user].casefold())
    last = max(0, len(everyone) - 1) // _A_PAGE
    page = min(page, last)
    shown = {user: known[user] for user in everyone[page * _A_PAGE :][:_A_PAGE]}
    learners = [name for user, name in shown.items() if roll.role_of(user) is Role.LEARNER]
    to_remove = {user: name for user, name in shown.items() if user in removable}
    removed = {user: name for user, name in shown.items() if user not in removable}
    blocks = [
        news,
        lines(f"### {title(group)}", tutors_line(roll)),
        lines(f"**{learners_count(len(roll.having(Role.LEARNER)))}**", small(series(map(label, learners)))),
        pager(page, last, lambda page: route("class-members", group.id, page)),
        people_menu(_("Remove someone…"), to_remove, "class-remove-ask", group.id),
        people_menu(_("Let someone back in…"), removed, "class-allow", group.id),
        PersonPicker(_("Add a tutor…"), route("class-tutor-ask", group.id)),
        [
            Button(_("Post the invitation here"), route("class-invite", group.id)),
            Button(_("Name and language"), route("class-settings", group.id)),
        ],
    ]
    await replies.show(interaction, Screen(blocks))


def _settings(group: Class) -> Screen:
    options = [Button(own_name(code), route("class-language", group.id, code)) for code in languages()]
    spoken = _("Its posts are in: {language}", language=own_name(group.language))
    buttons = [
        Button(_("Rename"), route("class-rename-ask", group.id)),
        Button(_("Members"), route("class-members", group.id, 0)),
    ]
    return Screen([lines(f"### {title(group)}", spoken), Menu(_("Another language…"), options), buttons])


async def confirm(interaction: Interaction, question: str, yes: Button, no: str | None = None) -> None:
    """`no` is the route back."""
    await replies.show(
        interaction, Screen([question, [yes, Button(_("Cancel"), no or route("class-cancel"))]])
    )


async def ask_leaving(interaction: Interaction, ref: ClassRef) -> None:
    roll = await interaction.client.app.classes.leavable(actor(interaction), ref)
    if roll.role_of(interaction.user.id) is Role.TUTOR:
        question = _("Stop teaching **{name}**? You won't see its marks any more.", name=title(roll.group))
    else:
        question = _(
            "Leave **{name}**? Your marks in it are hidden at once, and deleted unless you come back within "
            "{days} days. You keep your own `/progress`.",
            name=title(roll.group),
            days=limits.KEPT_DAYS,
        )
    await confirm(
        interaction,
        question,
        Button(_("Yes, leave"), route("class-leave", roll.group.id), ButtonStyle.danger),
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
        "🎓 {person} closed **{name}**. Everyone keeps their own `/progress`.",
        person=mention(user),
        name=title(group),
    )
    return Screen([news])


class Members(Cog):
    @action("class-join")
    async def join(self, interaction: Interaction, class_id: int) -> None:
        roll = await self.app.classes.join(actor(interaction), class_id, interaction.user.name)
        if interaction.message and not place.from_private_panel(interaction):
            await replies.update(interaction, public_invitation(roll))
            post = Post(actor(interaction).venue.channel, interaction.message.id)
            await self.app.classes.note_invitation(class_id, post)
        await self._welcome(interaction, roll)

    @action("class-join-here")
    async def join_at_roll_call(self, interaction: Interaction, class_id: int, games_id: int) -> None:
        roll, has_place = await self.app.classes.join_and_attend(
            actor(interaction), games_id, class_id, interaction.user.name
        )
        news = (
            _("You're marked as here for the games.")
            if has_place
            else _("I couldn't get you a place in this round.")
        )
        await self._welcome(interaction, roll, news)

    async def _welcome(self, interaction: Interaction, roll: Register, news: str | None = None) -> None:
        group = roll.group
        tasks = [
            each for each in await self.app.classes.to_do(actor(interaction)) if each.group.id == group.id
        ]
        welcome = lines(_("✅ You're in **{name}**.", name=title(group)), news, small(tutors_line(roll)))
        none_yet = _("No homework is waiting. It will be posted in the channel, and listed in `/play`.")
        await replies.show(interaction, Screen([welcome, *(to_do_blocks(tasks) or [none_yet])], GREEN))

    @action("class-invite")
    async def invite(self, interaction: Interaction, class_id: int) -> None:
        roll = await self.app.classes.roll(actor(interaction), class_id)
        if await self.app.people.allows_games(actor(interaction).venue):
            await post_invitation(interaction, roll)
        else:
            await replies.show(interaction, public_invitation(roll), new=True)

    @action("class-settings")
    async def settings(self, interaction: Interaction, class_id: int) -> None:
        await replies.show(
            interaction, _settings((await self.app.classes.roll(actor(interaction), class_id)).group)
        )

    @action("class-language")
    async def set_language(self, interaction: Interaction, class_id: int, code: str) -> None:
        roll = await self.app.classes.set_language(actor(interaction), class_id, code)
        await replies.show(interaction, _settings(roll.group))

    @action("class-rename-ask")
    async def ask_name(self, interaction: Interaction, class_id: int) -> None:
        await self.app.classes.roll(actor(interaction), class_id)
        await replies.ask(
            interaction,
            route("class-rename", class_id),
            _("Rename"),
            _("The class's new name"),
            _("What to call it, like Monday maths"),
            again=route("class-rename-ask", class_id),
            length=limits.NAME_LENGTH,
        )

    @action("class-rename")
    async def rename(self, interaction: Interaction, class_id: int) -> None:
        roll = await self.app.classes.rename(actor(interaction), class_id, replies.typed(interaction))
        await replies.show(interaction, _settings(roll.group))

    async def _named(self, roll: Register, user: int) -> str:
        known = await self.app.classes.labels(roll)
        return label(known[user]) if user in known else mention(user)

    @action("class-members")
    async def page(self, interaction: Interaction, class_id: int, page: int) -> None:
        await show_members(interaction, await self.app.classes.roll(actor(interaction), class_id), page)

    @action("class-remove-ask")
    async def ask_removal(self, interaction: Interaction, class_id: int, user: int) -> None:
        roll = await self.app.classes.roll(actor(interaction), class_id)
        question = _(
            "Remove {person}? They can't join again unless you let them. Their marks are hidden, and deleted "
            "after {days} days.",
            person=await self._named(roll, user),
            days=limits.KEPT_DAYS,
        )
        yes = Button(_("Yes, remove"), route("class-remove", class_id, user), ButtonStyle.danger)
        await confirm(interaction, question, yes, route("class-members", class_id, 0))

    @action("class-remove")
    async def remove(self, interaction: Interaction, class_id: int, user: int) -> None:
        roll = await self.app.classes.remove(actor(interaction), class_id, user)
        await show_members(
            interaction,
            roll,
            news=_("✅ {person} is out of the class.", person=await self._named(roll, user)),
        )

    @action("class-allow")
    async def allow_back(self, interaction: Interaction, class_id: int, user: int) -> None:
        roll = await self.app.classes.allow_back(actor(interaction), class_id, user)
        news = _("✅ {person} can tap **Join class** again.", person=await self._named(roll, user))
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
            "Make {person} a tutor? They will see every learner's marks, and I'll tell the learners.",
            person=mention(person.id),
        )
        if roll.role_of(person.id) is Role.LEARNER:
            question = lines(question, _("They stop being a learner in it."))
        yes = Button(_("Yes, add them"), route("class-tutor", class_id, person.id), ButtonStyle.primary)
        await confirm(interaction, question, yes, route("class-members", class_id, 0))

    @action("class-tutor")
    async def add_tutor(self, interaction: Interaction, class_id: int, user: int) -> None:
        roll = await self.app.classes.add_tutor(actor(interaction), class_id, user)
        # Their name was heard when they were picked, but is stored only for a member.
        heard = await self.app.names.of(roll.group.guild, [user])
        await self.app.names.keep([Name(roll.group.guild, *each) for each in heard.items()])
        await show_members(interaction, roll)
        await replies.share(interaction, partial(_new_tutor, roll.group, user), ping=[user])

    @action("class-leave-ask")
    async def ask_leaving(self, interaction: Interaction, class_id: int) -> None:
        await ask_leaving(interaction, class_id)

    @action("class-leave")
    async def leave(self, interaction: Interaction, class_id: int) -> None:
        group = await self.app.classes.leave(actor(interaction), class_id)
        news = _("✅ You've left **{name}**. Its tutors see nothing more of you.", name=title(group))
        await replies.show(interaction, Screen([news], GREEN))

    @action("class-close")
    async def close(self, interaction: Interaction, class_id: int) -> None:
        group = await self.app.classes.close(actor(interaction), class_id)
        await replies.show(interaction, Screen([kept_until(group)], GREEN))
        await replies.share_where_allowed(interaction, partial(_closed, group, interaction.user.id))

    @action("class-cancel")
    async def cancel(self, interaction: Interaction) -> None:
        await replies.show(interaction, Screen([_("Nothing changed.")]))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Members(bot))
