"""`/progress`, and the pieces of it that the markbook shares."""

import asyncio
from collections.abc import Iterable, Sequence

from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.features.practice.progress import Progress
from bot.learning.facts import Fact, Scores, Week, tables_in_words
from bot.locales import N_, _, ngettext, percent, series, short_day
from bot.locales.signs import fact
from bot.pictures import heatmap
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Screen, Style, lines, route, small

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


async def week_by_week(interaction: Interaction, weeks: Sequence[Week]) -> str | None:
    shown, in_words = [], await place.own_style(interaction) is Style.WORDS
    for week in (each for each in weeks if each.asked):
        share = week.correct / week.asked
        bar = "█" * round(share * _BAR) + "░" * (_BAR - round(share * _BAR))
        figures = _(
            "{share} of {asked} · {day}", share=percent(share), asked=week.asked, day=short_day(week.monday)
        )
        shown.append(figures if in_words else f"`{bar}` {figures}")
    return lines(_("**Right first time, week by week**"), *shown) if shown else None


def _today(progress: Progress) -> str:
    due = ngettext("**Due today:** {count} fact.", "**Due today:** {count} facts.", progress.due)
    new = _("New facts come from {tables}.", tables=tables_in_words(progress.learning))
    return lines(due if progress.due else _("Nothing is due today."), new if progress.learning else None)


async def _own_words(interaction: Interaction, progress: Progress) -> list[Block]:
    if not progress.asked:
        begin = _("Nothing here yet. Tap **Practise** for ten questions, and the map starts to fill in.")
        return [lines(begin, read_off_the_board(progress.practised))]
    total, weeks = (
        right_first_time(progress.right, progress.asked),
        await week_by_week(interaction, progress.weeks),
    )
    return [
        lines(_today(progress), work_on(progress.focus)),
        lines(weeks, small(total), read_off_the_board(progress.practised)),
    ]


class ProgressCog(Cog):
    @app_commands.command(description=N_("A private map of the facts that you know, and what is due today"))
    async def progress(self, interaction: Interaction) -> None:
        await self.own_progress(interaction)

    @action("progress")
    async def own_progress(self, interaction: Interaction) -> None:
        progress = await self.app.practice.progress(actor(interaction))
        picture = await heat_map(interaction, progress.scores, progress.focus)
        practise = [Button(_("Practise"), route("drill", 0, 0), ButtonStyle.primary)]
        await replies.show(
            interaction,
            Screen([_("### Your times tables"), picture, *await _own_words(interaction, progress), practise]),
        )


async def setup(bot: Factorline) -> None:
    await bot.add_cog(ProgressCog(bot))
