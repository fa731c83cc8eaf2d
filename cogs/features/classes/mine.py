"""A learner's own view of their class: who sees their marks, and how far they have come."""

import asyncio
from collections.abc import Mapping
from datetime import date

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.features.classes.markbook import OwnPage
from bot.locales import _
from bot.pictures import secure_facts
from cogs.features.classes.words import my_class, my_homework, title, tutors_line
from cogs.match.wording import story_in_words
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.parts import PlayPart
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Menu, Screen, lines, route, small


async def chart(interaction: Interaction, weeks: Mapping[date, float], caption: str) -> Block:
    if not weeks:
        return None
    picture = await asyncio.to_thread(secure_facts.draw, weeks, caption)
    return picture if place.abilities(interaction).attach else picture.alt


def what_secure_means() -> str:
    return _("A fact is secure when most of its last three first tries were right.")


def pace_choice(class_id: int, shares: bool | None) -> tuple[str | None, Button]:
    if shares:
        return (
            small(_("Your tutors see roughly how long your homework takes.")),
            Button(_("Hide my pace"), route("class-pace", class_id, 0)),
        )
    return (
        small(_("If you agree, your tutors can also see roughly how long your homework takes from now on.")),
        Button(_("Share my pace"), route("class-pace", class_id, 1)),
    )


async def show_own(interaction: Interaction, page: OwnPage) -> None:
    group, weeks = page.roll.group, page.marks.secure_by_week
    pace, change_pace = pace_choice(group.id, page.member.shares_pace)
    others = [Button(each.name, route("class-mine", each.id)) for each in page.others]
    blocks = [
        lines(f"### 🎓 {title(group)}", tutors_line(page.roll)),
        await chart(interaction, weeks, _("facts secure, of 78")),
        lines(small(what_secure_means()) if weeks else None, pace),
        [
            Button(_("Practise"), route("drill", 0, 0), ButtonStyle.primary),
            Button(_("Map"), route("progress")),
        ],
        [change_pace, Button(_("Leave…"), route("class-leave-ask", group.id))],
        Menu(_("Another class…"), others) if others else None,
    ]
    await replies.show(interaction, Screen(blocks))


def _news_button(count: int) -> Button:
    return Button(_("Class news ({number})", number=count), route("class-news"), emoji="📬")


class MyClass(Cog, PlayPart):
    async def waiting(self, interaction: Interaction) -> list[Block]:
        classes, me = self.app.classes, actor(interaction)
        learning, news = await classes.learning_in(me), await classes.news_waiting(me)
        tasks = await classes.to_do(me) if learning else []
        buttons = [
            my_homework(len(tasks)) if tasks else None,
            _news_button(news) if news else my_class() if learning else None,
        ]
        return [list(filter(None, buttons))]

    @action("class-news")
    async def news(self, interaction: Interaction) -> None:
        stories, more = await self.app.classes.read_news(actor(interaction))
        told = [story_in_words(story, interaction.user.id) for story in stories] or [_("Nothing new.")]
        await replies.show(interaction, Screen([*told, [_news_button(more)] if more else None], None))

    @action("class-mine")
    async def own_page(self, interaction: Interaction, class_id: int) -> None:
        await show_own(interaction, await self.app.classes.own_page(actor(interaction), class_id or None))

    @action("class-pace")
    async def share_pace(self, interaction: Interaction, class_id: int, shares: int) -> None:
        await self.app.classes.share_pace(actor(interaction), class_id, shares=bool(shares))
        await self.own_page(interaction, class_id)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(MyClass(bot))
