"""The tab of `/progress`, and the pieces of it that the markbook shares."""

import asyncio
from collections.abc import Iterable, Sequence

from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.features.practice.progress import Progress
from bot.learning.facts import Fact, Scores, Week
from bot.locales import N_, _, ngettext, pgettext, series, short_day
from bot.locales.signs import fact
from bot.pictures import heatmap
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.parts import Tab, TabPart
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Screen, Style, lines, route, small
from cogs.ui.tabs import show_tab

_BAR = 10


async def heat_map(interaction: Interaction, scores: Scores, focus: Sequence[Fact]) -> Block:
    if not place.abilities(interaction).attach:
        return small(_("For the map itself, I need the Attach Files permission here."))
    return await asyncio.to_thread(heatmap.draw, scores, focus=focus)


def named(facts: Iterable[Fact]) -> str:
    """Without spaces, so that no line breaks inside a fact."""
    return series(fact(*pair, conceal=True).replace(" ", "") for pair in facts)


def work_on(focus: Sequence[Fact]) -> str | None:
    return _("**Work on next:** {facts}", facts=named(focus)) if focus else None


def right_first_time(right: int, asked: int) -> str:
    return ngettext(
        "{right} of {count} answer right first time.",
        "{right} of {count} answers right first time.",
        asked,
        right=right,
    )


def read_off_the_board(practised: int) -> str | None:
    text = ngettext(
        "{count} answer read off a game's board counts as practice, apart from these.",
        "{count} answers read off a game's board count as practice, apart from these.",
        practised,
    )
    return small(text) if practised else None


def _week(week: Week, *, in_words: bool) -> str:
    filled = round(week.correct / week.asked * _BAR)
    figures = _(
        "{day}: **{right} of {asked}**", day=short_day(week.monday), right=week.correct, asked=week.asked
    )
    return figures if in_words else f"`{'█' * filled}{'░' * (_BAR - filled)}` {figures}"


def _today(progress: Progress) -> str:
    if not progress.scores:
        return _("Nothing here yet. Tap **Practise** for ten questions, and the map starts to fill in.")
    due = ngettext("**Due today:** {count} fact.", "**Due today:** {count} facts.", progress.due)
    return lines(due if progress.due else _("Nothing is due today."), work_on(progress.focus))


class ProgressCog(Cog, TabPart):
    def tab(self, user: int) -> Tab:
        return Tab(2, pgettext("a short tab", "Times tables"), route("progress"))

    @app_commands.command(description=N_("A private map of the facts that you know, and what is due today"))
    async def progress(self, interaction: Interaction) -> None:
        await self.own_progress(interaction)

    @action("progress")
    async def own_progress(self, interaction: Interaction) -> None:
        progress = await self.app.practice.progress(actor(interaction))
        row = [Button(_("Practise"), route("drill", 0, 0), ButtonStyle.primary)]
        if progress.asked or progress.practised:
            row.append(Button(_("Week by week"), route("progress-weeks")))
        picture = await heat_map(interaction, progress.scores, progress.focus)
        await show_tab(interaction, self, [_("### Your times tables"), picture, _today(progress), row])

    @action("progress-weeks")
    async def weeks(self, interaction: Interaction) -> None:
        progress = await self.app.practice.progress(actor(interaction))
        in_words = await place.own_style(interaction) is Style.WORDS
        weeks = [week for week in progress.weeks if week.asked]
        is_news = progress.asked and [week.asked for week in weeks] != [progress.asked]
        blocks: list[Block] = [
            lines(
                _("**Right first time, week by week**"), *(_week(week, in_words=in_words) for week in weeks)
            ),
            lines(
                right_first_time(progress.right, progress.asked) if is_news else None,
                read_off_the_board(progress.practised),
            ),
            [Button(_("Back"), route("progress"))],
        ]
        await replies.show(interaction, Screen(blocks))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(ProgressCog(bot))
